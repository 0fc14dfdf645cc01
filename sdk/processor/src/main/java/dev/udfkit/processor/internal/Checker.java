package dev.udfkit.processor.internal;

import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.udfkit.processor.internal.bodies.AnalysedClass;
import dev.udfkit.processor.internal.bodies.BodyCheck;
import dev.udfkit.processor.internal.bodies.ConstructorCheck;
import dev.udfkit.processor.internal.bodies.DeterminismCheck;
import dev.udfkit.processor.internal.bodies.FunctionBodies;
import dev.udfkit.processor.internal.bodies.ThreadSafetyCheck;
import dev.udfkit.processor.internal.checks.Check;
import dev.udfkit.processor.internal.checks.ClassCheck;
import dev.udfkit.processor.internal.model.FunctionClass;
import dev.udfkit.processor.internal.model.FunctionMethod;
import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.Names;
import dev.udfkit.processor.internal.model.Sources;
import dev.udfkit.processor.internal.model.UnresolvedException;
import dev.udfkit.processor.internal.report.Mode;
import dev.udfkit.processor.internal.report.Reporter;
import dev.udfkit.processor.internal.types.Inference;
import dev.udfkit.processor.internal.types.KnownTypes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/** Applies every check to the classes of one compilation. No exception leaves it. */
final class Checker {
    private final Sources sources;
    private final Mirrors mirrors;
    private final Reporter reporter;
    private final boolean enabled;
    private final Checks checks = new Checks();
    private final KnownTypes knownTypes;
    private final Set<Element> extended = new HashSet<>();

    private final Map<TypeElement, Inference> inferences = new HashMap<>();

    Checker(Elements elements, Types types, Sources sources, Mode mode) {
        this.sources = sources;
        this.mirrors = new Mirrors(elements, types);
        this.knownTypes = new KnownTypes(mirrors);
        this.reporter = new Reporter(sources, mode);
        this.enabled = mode != Mode.OFF && mirrors.find(Names.USER_DEFINED_FUNCTION) != null;
    }

    /** The classes and all their member classes, for a compiler whose classes are not triaged. */
    List<TypeElement> withMembers(List<TypeElement> topLevelClasses) {
        List<TypeElement> classes = new ArrayList<>(topLevelClasses);
        for (int i = 0; enabled && i < classes.size(); i++) {
            TypeElement type = classes.get(i);
            guarded(type, () -> classes.addAll(ElementFilter.typesIn(type.getEnclosedElements())));
        }
        return classes;
    }

    /** Checks the declarations of top-level and member classes. */
    void checkDeclarations(List<TypeElement> classes) {
        if (!enabled) {
            return;
        }
        for (TypeElement type : classes) {
            guarded(type, () -> noteSuperclass(type));
        }
        for (TypeElement type : classes) {
            guarded(type, () -> checkDeclaration(type));
        }
    }

    private void noteSuperclass(TypeElement type) {
        TypeMirror superclass = type.getSuperclass();
        if (superclass.getKind() == TypeKind.DECLARED) {
            extended.add(Mirrors.elementOf(superclass));
        }
    }

    private void checkDeclaration(TypeElement type) {
        for (ClassCheck check : checks.ofEveryClass) {
            check.check(type, sources, mirrors, reporter);
        }
        FunctionClass function = FunctionClass.read(type, mirrors, sources);
        if (function != null && !isBase(type)) {
            Inference inference = Inference.of(function, knownTypes);
            inferences.put(type, inference);
            for (Check check : checks.ofDeclarations) {
                check.check(function, inference, reporter);
            }
        }
    }

    /** A base class may leave things to its subclasses, and is checked through them. */
    private boolean isBase(TypeElement type) {
        return type.getModifiers().contains(Modifier.ABSTRACT) || extended.contains(type);
    }

    /** Checks what only an analysed class shows: bodies, and local and anonymous classes. */
    void checkBodies(TypeElement topLevelClass, TreePath path) {
        Trees trees = sources.trees();
        if (!enabled || trees == null) {
            return;
        }
        guarded(
                topLevelClass,
                () -> {
                    AnalysedClass source = new AnalysedClass(trees, path);
                    for (TypeElement type : source.classes()) {
                        if (Mirrors.isLocal(type)) {
                            guarded(type, () -> checkDeclaration(type));
                        }
                        guarded(type, () -> checkBody(type, source));
                    }
                    ConstructorCheck.checkRegistrations(source, mirrors, reporter);
                });
    }

    private void checkBody(TypeElement type, AnalysedClass source) {
        List<FunctionMethod> methods = FunctionMethod.in(type);
        if (!methods.isEmpty()) {
            DeterminismCheck.checkMethods(methods, source, reporter);
            ThreadSafetyCheck.checkMethods(methods, source, mirrors, reporter);
        }
        Inference inference = inferences.remove(type);
        boolean isBase = inference == null;
        if (inference == null) {
            FunctionClass base = isBase(type) ? FunctionClass.read(type, mirrors, sources) : null;
            if (base == null) {
                return;
            }
            inference = Inference.of(base, knownTypes);
        }
        FunctionBodies code = new FunctionBodies(inference, source, isBase);
        for (BodyCheck check : checks.ofBodies) {
            check.check(code, reporter);
        }
    }

    private void guarded(TypeElement type, Runnable checks) {
        try {
            checks.run();
            reporter.flush(type);
        } catch (UnresolvedException compilerReportsIt) {
            reporter.discard();
        } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError failure) {
            reporter.discard();
            reporter.skipped(type, failure);
        }
    }
}

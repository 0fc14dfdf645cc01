package dev.udfkit.processor.internal;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.udfkit.processor.internal.report.Mode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/**
 * Runs the checks inside javac.
 *
 * <p>Declarations are checked as analysis starts: annotation processors such as Lombok have
 * finished, every source still has its tree, and no class file has been written that could make a
 * failed build look up to date. Bodies are checked as each top-level class has been analysed.
 */
public final class JavacListener implements TaskListener {
    private final JavacTask task;
    private final Handover handover;
    private final @Nullable String pluginMode;
    private final Set<CompilationUnitTree> entered = new LinkedHashSet<>();
    private final Map<Element, TreePath> unanalysed = new HashMap<>();

    /** The top-level classes in which a declaration has been checked. */
    private final Set<Element> withCandidates = new HashSet<>();

    private @Nullable Triage triage;
    private @Nullable Checker checker;

    private JavacListener(JavacTask task, Handover handover, @Nullable String pluginMode) {
        this.task = task;
        this.handover = handover;
        this.pluginMode = pluginMode;
    }

    /** Installs the listener from the plugin, which starts before any annotation processor. */
    public static void install(JavacTask task, @Nullable String mode) {
        Handover handover = new Handover(task.getElements());
        if (!handover.isOpen()) {
            handover.open();
            task.addTaskListener(new JavacListener(task, handover, mode));
        }
    }

    /**
     * Installs the listener from an annotation processor, unless the compilation has one.
     *
     * @return false if it has none, and the build tool hides javac's task
     */
    public static boolean install(ProcessingEnvironment environment, @Nullable String mode) {
        Handover handover = new Handover(environment.getElementUtils());
        if (!handover.isOpen()) {
            try {
                install(JavacTask.instance(environment), null);
            } catch (IllegalArgumentException wrappedByBuildTool) {
                return false;
            }
        }
        if (mode != null) {
            handover.pass(mode);
        }
        return true;
    }

    @Override
    public void started(TaskEvent event) {
        if (event.getKind() != TaskEvent.Kind.ANALYZE || entered.isEmpty()) {
            return;
        }
        List<TypeElement> candidates = new ArrayList<>();
        List<CompilationUnitTree> units = new ArrayList<>(entered);
        entered.clear();
        Trees trees = Trees.instance(task);
        for (CompilationUnitTree unit : units) {
            addCandidates(unit, trees, candidates);
        }
        // A misspelt mode is an error even where there is nothing to check.
        if (!candidates.isEmpty() || pluginMode != null || handover.option() != null) {
            checker(event).checkDeclarations(candidates);
        }
    }

    private void addCandidates(
            CompilationUnitTree unit, Trees trees, List<TypeElement> candidates) {
        for (Tree declaration : unit.getTypeDecls()) {
            TreePath path = new TreePath(new TreePath(unit), declaration);
            Element type = declaration instanceof ClassTree ? trees.getElement(path) : null;
            if (type instanceof TypeElement) {
                unanalysed.put(type, path);
                if (triage().addCandidates(path, candidates)) {
                    withCandidates.add(type);
                }
            }
        }
    }

    @Override
    public void finished(TaskEvent event) {
        if (event.getKind() == TaskEvent.Kind.ENTER) {
            entered.add(event.getCompilationUnit());
        } else if (event.getKind() == TaskEvent.Kind.COMPILATION) {
            handover.close();
        } else if (event.getKind() == TaskEvent.Kind.ANALYZE) {
            TypeElement type = event.getTypeElement();
            TreePath path = unanalysed.remove(type);
            if (path != null && (withCandidates.remove(type) || triage().hasSuspiciousCode(path))) {
                checker(event).checkBodies(type, path);
            }
        }
    }

    private Triage triage() {
        if (triage == null) {
            triage = new Triage(Trees.instance(task), task.getElements());
        }
        return triage;
    }

    private Checker checker(TaskEvent event) {
        if (checker == null) {
            Trees trees = Trees.instance(task);
            CompilationUnitTree unit = event.getCompilationUnit();
            Mode chosen =
                    Mode.parse(
                            pluginMode,
                            handover.option(),
                            error -> trees.printMessage(Diagnostic.Kind.ERROR, error, unit, unit));
            checker =
                    new Checker(
                            task.getElements(), task.getTypes(), new JavacSources(trees), chosen);
        }
        return checker;
    }
}

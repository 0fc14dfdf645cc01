package dev.udfkit.processor.internal.bodies;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.VariableTree;
import dev.udfkit.processor.internal.checks.Syntax;
import dev.udfkit.processor.internal.model.FunctionClass;
import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.Names;
import dev.udfkit.processor.internal.report.FindingKind;
import dev.udfkit.processor.internal.report.Reporter;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/**
 * Flink ships a function by Java serialization. What counts is the value in a field at that moment,
 * so a field that only {@code open} sets is fine whatever its type.
 */
public final class SerializationCheck implements BodyCheck {
    private static final int MAX_DEPTH = 3;

    /** Types that are open to subclasses, but whose instances from the JDK never serialize. */
    private static final Set<String> NEVER_SERIALIZABLE =
            Set.of(
                    "java.lang.ThreadLocal",
                    "java.net.http.HttpClient",
                    "java.nio.ByteBuffer",
                    "java.nio.charset.Charset",
                    "java.nio.charset.CharsetDecoder",
                    "java.nio.charset.CharsetEncoder",
                    "java.nio.file.Path",
                    "java.security.MessageDigest",
                    "java.sql.Connection",
                    "java.util.Base64.Decoder",
                    "java.util.Base64.Encoder",
                    "java.util.concurrent.ExecutorService",
                    "java.util.concurrent.ScheduledExecutorService",
                    "java.util.logging.Logger",
                    "javax.crypto.Cipher",
                    "javax.crypto.Mac");

    @Override
    public void check(FunctionBodies code, Reporter reporter) {
        FunctionClass function = code.function;
        if (function.isSpecialized()
                || function.declares("writeObject")
                || function.declares("writeReplace")
                || function.declares("writeExternal")) {
            return;
        }
        for (VariableElement field : code.function.fields()) {
            if (alwaysHoldsUnserializable(code, field, 0)) {
                reporter.report(
                        FindingKind.NOT_SERIALIZABLE.at(
                                field,
                                "The value of '"
                                        + field.getSimpleName()
                                        + "' is not serializable, so Flink refuses to register the function.",
                                "Make the field static, or make it transient and set it in open(FunctionContext)."));
            }
        }
        Node outerUse = useOfUnserializableOuter(code);
        if (outerUse != null) {
            reporter.report(
                    FindingKind.NOT_SERIALIZABLE.at(
                            code.at(outerUse),
                            function.name()
                                    + " is an inner class and uses its outer object here, which is not serializable. Flink refuses to register the function.",
                            "Make the class static and pass it what it needs."));
        }
    }

    private static boolean alwaysHoldsUnserializable(
            FunctionBodies code, VariableElement field, int depth) {
        if (!Mirrors.isStored(field) || field.asType().getKind().isPrimitive()) {
            return false;
        }
        List<ExecutableElement> unset =
                ElementFilter.constructorsIn(Mirrors.ownerOf(field).getEnclosedElements());
        boolean assigned = false;
        for (Node mention : code.source.mentions(field)) {
            Node value = mention.assignedValue();
            Element scope = value == null ? null : mention.scope().element();
            if (value == null || scope == null || scope.getKind() == ElementKind.METHOD) {
                continue;
            }
            if (!isUnserializable(code, value, depth)) {
                return false;
            }
            assigned = true;
            if (mention.tree() instanceof VariableTree) {
                unset.clear();
            } else if (isUnconditional(mention.parent())) {
                unset.remove(scope);
            }
        }
        if (!assigned) {
            return false;
        }
        unset.removeIf(
                constructor ->
                        code.source.body(constructor).stream()
                                .anyMatch(node -> node.callName().equals("this")));
        return unset.isEmpty();
    }

    private static boolean isUnconditional(Node node) {
        Tree outer = node.parent().tree();
        return outer instanceof MethodTree
                || ((outer instanceof ExpressionStatementTree
                                || outer instanceof BlockTree
                                || outer instanceof TryTree)
                        && isUnconditional(node.parent()));
    }

    /** Whether a new object of a serializable class in sight holds something that is not. */
    private static boolean wrapsUnserializable(FunctionBodies code, TypeElement type, int depth) {
        for (Element member : type.getEnclosedElements()) {
            if (member.getSimpleName()
                    .toString()
                    .matches("write(Object|Replace|External)|serialPersistentFields")) {
                return false;
            }
        }
        return depth < MAX_DEPTH
                && Mirrors.superclasses(type).size() == 1
                && ElementFilter.fieldsIn(type.getEnclosedElements()).stream()
                        .anyMatch(field -> alwaysHoldsUnserializable(code, field, depth + 1));
    }

    private static boolean isUnserializable(FunctionBodies code, Node value, int depth) {
        Mirrors mirrors = code.function.mirrors();
        TypeMirror type = value.type();
        if (type == null || type.getKind() != TypeKind.DECLARED) {
            return false;
        }
        Tree tree = value.tree();
        if (mirrors.isSubclass(mirrors.erase(type), Names.SERIALIZABLE)) {
            TypeElement created = Mirrors.elementOf(type);
            return tree instanceof NewClassTree
                    && code.source.classes().contains(created)
                    && wrapsUnserializable(code, created, depth);
        }
        if (tree instanceof NewClassTree
                || tree instanceof LambdaExpressionTree
                || tree instanceof MemberReferenceTree) {
            return true;
        }

        Element source = value.element();
        boolean neverNull =
                source != null
                        && (source.getModifiers().contains(Modifier.STATIC)
                                || source.getKind() == ElementKind.METHOD);
        boolean required =
                source != null
                        && source.getKind() == ElementKind.PARAMETER
                        && isOnlyConstructor(source);
        return (neverNull || required)
                && (Mirrors.elementOf(type).getModifiers().contains(Modifier.FINAL)
                        || NEVER_SERIALIZABLE.contains(mirrors.erase(type)));
    }

    /** With a second constructor, that one may well pass null. */
    private static boolean isOnlyConstructor(Element parameter) {
        Element constructor = Objects.requireNonNull(parameter.getEnclosingElement());
        return ElementFilter.constructorsIn(Mirrors.ownerOf(constructor).getEnclosedElements())
                        .size()
                == 1;
    }

    /** Flink clears the reference to the outer object unless a method uses it. */
    private static @Nullable Node useOfUnserializableOuter(FunctionBodies code) {
        TypeElement type = code.function.element();
        if (type.getNestingKind() != NestingKind.MEMBER
                || type.getModifiers().contains(Modifier.STATIC)) {
            return null;
        }
        Mirrors mirrors = code.function.mirrors();
        TypeElement outer = Mirrors.ownerOf(type);
        if (outer.getModifiers().contains(Modifier.ABSTRACT)
                || mirrors.isSubclass(mirrors.erase(outer.asType()), Names.SERIALIZABLE)) {
            return null;
        }
        Set<TypeElement> outerOnly = Mirrors.supertypes(outer);
        outerOnly.removeAll(Mirrors.supertypes(type));
        for (ExecutableElement method : ElementFilter.methodsIn(type.getEnclosedElements())) {
            for (Node node : code.source.body(method)) {
                Element member =
                        node.tree() instanceof IdentifierTree
                                        || Syntax.lastName(node.tree()).equals("this")
                                ? node.element()
                                : null;
                boolean instanceMember =
                        member != null
                                && !member.getModifiers().contains(Modifier.STATIC)
                                && (member.getKind() == ElementKind.METHOD
                                        || (member.getKind() == ElementKind.FIELD
                                                && ((VariableElement) member).getConstantValue()
                                                        == null));
                if (instanceMember
                        && outerOnly.contains(Mirrors.ownerOf(Objects.requireNonNull(member)))) {
                    return node;
                }
            }
        }
        return null;
    }
}

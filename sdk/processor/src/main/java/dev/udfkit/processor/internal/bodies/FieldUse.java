package dev.udfkit.processor.internal.bodies;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.Names;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** What some methods, and the helpers they call, do with the fields of an object. */
final class FieldUse {
    private static final Set<String> MUTATORS =
            Set.of(
                    "add",
                    "addAll",
                    "addFirst",
                    "addLast",
                    "append",
                    "clear",
                    "compute",
                    "computeIfAbsent",
                    "computeIfPresent",
                    "merge",
                    "offer",
                    "poll",
                    "pollFirst",
                    "pollLast",
                    "pollFirstEntry",
                    "pollLastEntry",
                    "pop",
                    "push",
                    "put",
                    "putAll",
                    "putIfAbsent",
                    "remove",
                    "removeAll",
                    "removeIf",
                    "retainAll",
                    "set",
                    "setLength",
                    "increment",
                    "incrementAndGet",
                    "getAndIncrement",
                    "addAndGet",
                    "getAndAdd",
                    "decrementAndGet");

    /** Fields whose value is looked at. */
    final Set<Element> read = new HashSet<>();

    /** Fields that are set or changed, each with the first place where that happens. */
    final Map<Element, Node> written = new LinkedHashMap<>();

    /** Written fields whose new value builds on the old one. */
    final Set<Element> updated = new HashSet<>();

    /** Fields that are set to something that does not depend on their old value. */
    final Set<Element> replaced = new HashSet<>();

    /** Fields that are written, or hold a mutable object that something may change. */
    final Set<Element> touched = new HashSet<>();

    /** Whether the object reaches code that cannot be seen, which may do anything to it. */
    boolean escapes;

    private final FunctionBodies code;
    private final Set<Element> visited = new HashSet<>();

    private FieldUse(FunctionBodies code) {
        this.code = code;
    }

    /** The use of the accumulator, which is the first parameter of each method. */
    static FieldUse ofAccumulator(FunctionBodies code, List<ExecutableElement> methods) {
        FieldUse use = new FieldUse(code);
        use.escapes = methods.isEmpty();
        for (ExecutableElement method : methods) {
            if (!method.getParameters().isEmpty()) {
                use.follow(method.getParameters().get(0));
            }
        }
        return use;
    }

    /** The use of the object in a parameter or a local variable. */
    static FieldUse ofVariable(FunctionBodies code, Element variable) {
        FieldUse use = new FieldUse(code);
        use.follow(variable);
        return use;
    }

    /** The use of fields that all keys share: static ones, and those of the function. */
    static FieldUse ofSharedFields(FunctionBodies code, List<ExecutableElement> methods) {
        return ofSharedFields(code, methods, FieldUse::fieldNamedBy);
    }

    /** The same, where {@code fieldOf} tells which field a node stands for. */
    static FieldUse ofSharedFields(
            FunctionBodies code,
            List<ExecutableElement> methods,
            Function<Node, @Nullable Element> fieldOf) {
        FieldUse use = new FieldUse(code);
        for (ExecutableElement method : code.source.reachableFrom(methods)) {
            for (Node node : code.source.body(method)) {
                Element field = fieldOf.apply(node);
                if (field != null
                        && (field.getModifiers().contains(Modifier.STATIC)
                                || code.function.classes().contains(Mirrors.ownerOf(field)))) {
                    use.record(field, node);
                }
            }
        }
        return use;
    }

    /** The field that a node names, itself or through an alias, or null. */
    static @Nullable Element fieldBehind(FunctionBodies code, Node node) {
        Node value = node.isName() ? aliasedBy(code, node.element()) : null;
        return value != null && value.precedes(node)
                ? fieldBehind(code, value)
                : fieldNamedBy(node);
    }

    /** The name of the mutable object that a local variable holds all its life, or null. */
    static @Nullable Node aliasedBy(FunctionBodies code, @Nullable Element variable) {
        if (variable == null || variable.getKind() != ElementKind.LOCAL_VARIABLE) {
            return null;
        }
        List<Node> mentions = code.source.mentions(variable);
        Node value = mentions.isEmpty() ? null : mentions.get(0).assignedValue();
        return value != null
                        && value.isName()
                        && !Names.isImmutable(code.classOf(value))
                        && mentions.stream()
                                .skip(1)
                                .noneMatch(use -> use.assignedValue() != null || use.isUpdated())
                ? value
                : null;
    }

    private static @Nullable Element fieldNamedBy(Node node) {
        Element element = node.isName() ? node.element() : null;
        return element instanceof VariableElement
                        && element.getKind() == ElementKind.FIELD
                        && !node.isThis()
                ? element
                : null;
    }

    private void follow(Element variable) {
        if (visited.add(variable)) {
            for (Node mention : code.source.mentions(variable)) {
                if (mention.kind() != Tree.Kind.VARIABLE) {
                    followObject(mention);
                }
            }
        }
    }

    private void followObject(Node object) {
        Node parent = object.parent();
        Node call = object.callOnIt();
        Element field = fieldNamedBy(parent);
        int position = object.argumentPosition();
        Element callee = position < 0 ? null : parent.element();
        if (call != null) {
            followCall(call);
        } else if (field != null) {
            record(field, parent);
        } else if (callee != null
                && !code.source.body(callee).isEmpty()
                && !((ExecutableElement) callee).isVarArgs()) {
            follow(((ExecutableElement) callee).getParameters().get(position));
        } else if (!(parent.tree() instanceof BinaryTree)
                || parent.tree().getKind() == Tree.Kind.PLUS) {
            escapes = true;
        }
    }

    /** Follows a call of one of the object's own methods. */
    private void followCall(Node call) {
        Element method = call.element();
        List<Node> body = code.source.body(method);
        Element property =
                method instanceof ExecutableElement
                        ? propertyOf((ExecutableElement) method, body)
                        : null;
        if (property != null && call.arguments().isEmpty()) {
            record(property, call);
        } else if (property != null) {
            assign(property, call, call.arguments().get(0));
        } else if (method == null || body.isEmpty()) {
            escapes = true;
        } else if (visited.add(method)) {
            for (Node node : body) {
                Element member = node.tree() instanceof IdentifierTree ? node.element() : null;
                if (node.isThis()) {
                    followObject(node);
                } else if (member != null && !member.getModifiers().contains(Modifier.STATIC)) {
                    if (member.getKind() == ElementKind.FIELD) {
                        record(member, node);
                    } else if (member.getKind() == ElementKind.METHOD) {
                        followCall(node.parent());
                    }
                }
            }
        }
    }

    /** The field of a plain getter or setter, or null. */
    static @Nullable Element propertyOf(ExecutableElement method, List<Node> body) {
        if (method.getParameters().size() > 1
                || body.stream()
                        .anyMatch(
                                node ->
                                        node.tree() instanceof MethodInvocationTree
                                                || node.tree() instanceof BinaryTree
                                                || node.tree() instanceof CompoundAssignmentTree
                                                || node.tree() instanceof UnaryTree)) {
            return null;
        }
        String name =
                method.getSimpleName()
                        .toString()
                        .replaceFirst(method.getParameters().isEmpty() ? "^(get|is)" : "^set", "");
        for (VariableElement field :
                ElementFilter.fieldsIn(Mirrors.ownerOf(method).getEnclosedElements())) {
            if (field.getSimpleName().toString().equalsIgnoreCase(name)
                    && body.stream()
                            .map(FieldUse::fieldNamedBy)
                            .allMatch(named -> named == null || named.equals(field))) {
                return field;
            }
        }
        return null;
    }

    private void record(Element field, Node access) {
        Node value = access.assignedValue();
        if (value != null) {
            assign(field, access, value);
            return;
        }
        // A change to an element or an inner field is a change to the field that holds it.
        Node part = access;
        while (fieldNamedBy(part.parent()) != null
                || (part.parent().tree() instanceof ArrayAccessTree
                        && part.is(((ArrayAccessTree) part.parent().tree()).getExpression()))) {
            part = part.parent();
        }
        Node call = part.callOnIt();
        boolean mutated =
                call != null
                        && MUTATORS.contains(call.callName())
                        && Mirrors.isLibraryClass(call.calledClass())
                        && !Names.isImmutable(code.classOf(part));
        if (mutated || part.isUpdated() || part.assignedValue() != null) {
            written.putIfAbsent(field, access);
            updated.add(field);
            touched.add(field);
        } else if (!Names.isImmutable(code.classOf(access))) {
            touched.add(field);
        }
        read.add(field);
    }

    private void assign(Element field, Node access, Node value) {
        String name = field.getSimpleName().toString();
        boolean buildsOnOld = false;
        for (Node node : value.descendants()) {
            String called = node.callName();
            buildsOnOld |=
                    called.isEmpty()
                            ? node.refersTo(field)
                            : called.equals(name) || called.equalsIgnoreCase("get" + name);
        }
        written.putIfAbsent(field, access);
        touched.add(field);
        (buildsOnOld ? updated : replaced).add(field);
    }
}

package dev.udfkit.processor.internal.bodies;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.Tree;
import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** The places that a number from a row reaches unchanged, through variables and helpers. */
final class NumericArgument {
    private static final Set<String> TESTS_OF_ABSENCE =
            Set.of("isNaN", "isFinite", "isInfinite", "isNull", "nonNull");

    /** The primitive type of the argument, or one that any number can hold. */
    final String type;

    private final FunctionBodies code;
    private final Set<Element> variables = new HashSet<>();
    private final List<Node> places = new ArrayList<>();
    private boolean mayBeLimited;

    NumericArgument(FunctionBodies code, Element parameter) {
        this.code = code;
        String declared = code.function.classOf(parameter.asType());
        boolean anyNumber =
                declared.equals(Names.BIG_DECIMAL) || declared.equals("java.lang.Number");
        this.type = anyNumber ? "byte" : Names.unboxed(declared);
        follow(parameter);
    }

    /** Whether the expression can have every value of the argument's type. */
    boolean reachesUnlimited(Node expression) {
        return !mayBeLimited && places.contains(expression);
    }

    private void follow(Element variable) {
        if (variables.add(variable)) {
            for (Node mention : code.source.mentions(variable)) {
                if (mention.kind() != Tree.Kind.VARIABLE) {
                    follow(mention);
                }
            }
        }
    }

    private void follow(Node place) {
        places.add(place);
        Node parent = place.parent();
        Node call = place.callOnIt();
        Node conversion = call != null && call.callName().endsWith("Value") ? call : parent;
        Element next = parent.element();
        if (place.assignedValue() != null || place.isUpdated()) {
            mayBeLimited = true;
        } else if ((conversion.equals(call) || parent.kind() == Tree.Kind.TYPE_CAST)
                && List.of(type, "double").contains(Names.unboxed(code.classOf(conversion)))) {
            follow(conversion);
        } else if (parent.kind() == Tree.Kind.VARIABLE && next != null) {
            follow(next);
        } else if (place.argumentPosition() >= 0
                && next instanceof ExecutableElement
                && !Mirrors.isLibraryClass(parent.calledClass())) {
            followInto((ExecutableElement) next, place.argumentPosition());
        } else {
            mayBeLimited |= isTested(place);
        }
    }

    private void followInto(ExecutableElement method, int position) {
        if (!code.source.body(method).isEmpty() && !method.isVarArgs()) {
            follow(method.getParameters().get(position));
        } else if (FieldUse.propertyOf(method, List.of()) == null) {
            mayBeLimited = true;
        }
    }

    /** Whether the value decides anything but whether it is absent, or beats a stored one. */
    private boolean isTested(Node place) {
        for (Node outer = place.parent();
                outer.tree() instanceof ExpressionTree;
                outer = outer.parent()) {
            TypeMirror result = outer.type();
            if (result != null && result.getKind() == TypeKind.BOOLEAN) {
                return Extreme.isComparison(outer)
                        ? Extreme.sidesOf(outer).stream().noneMatch(this::isInAccumulator)
                        : !TESTS_OF_ABSENCE.contains(outer.callName())
                                && outer.children().stream().noneMatch(Node::isNull);
            }
        }
        return false;
    }

    private boolean isInAccumulator(Node side) {
        Element member = side.element();
        if (member instanceof ExecutableElement) {
            member = FieldUse.propertyOf((ExecutableElement) member, List.of());
        }
        return member != null && code.accumulating().written.containsKey(member);
    }
}

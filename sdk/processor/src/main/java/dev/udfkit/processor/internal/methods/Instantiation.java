package dev.udfkit.processor.internal.methods;

import dev.udfkit.processor.internal.model.FunctionMethod;
import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.Names;
import dev.udfkit.processor.internal.report.FindingKind;
import dev.udfkit.processor.internal.report.Problem;
import java.util.List;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/** How a generated function gets the object that it calls its methods on. */
public enum Instantiation {
    /** All methods are static. */
    NONE,
    WITHOUT_ARGUMENTS,
    WITH_CONTEXT;

    /** Chooses the constructor for an instance method, or notes why there is none. */
    static Instantiation of(FunctionMethod method, Mirrors mirrors, List<Problem> problems) {
        TypeElement owner = method.owner();
        String fault;
        String fix = "Make the method static";
        if (owner.getModifiers().contains(Modifier.ABSTRACT)
                || owner.getKind().isInterface()
                || owner.getKind() == ElementKind.ENUM) {
            fault = "is no concrete class";
            fix += ", or move it to one.";
        } else if (owner.getNestingKind().isNested()
                && !owner.getModifiers().contains(Modifier.STATIC)
                && owner.getKind() == ElementKind.CLASS) {
            fault = "needs an instance of the class around it";
            fix += ", or the class.";
        } else if (!owner.getTypeParameters().isEmpty()) {
            fault = "has type parameters";
            fix = "Declare them on the method instead.";
        } else if (hasConstructor(owner, List.of(Names.FUNCTION_CONTEXT), mirrors)) {
            return WITH_CONTEXT;
        } else if (hasConstructor(owner, List.of(), mirrors)) {
            return WITHOUT_ARGUMENTS;
        } else {
            fault = "has no constructor that takes nothing or a FunctionContext and is not private";
            fix += ", or add such a constructor. It can read settings from job parameters.";
        }
        problems.add(
                FindingKind.NOT_CREATABLE.at(
                        method.element(),
                        method
                                + " is an instance method, but "
                                + owner.getSimpleName()
                                + " "
                                + fault
                                + ", so the function cannot create it.",
                        fix));
        return NONE;
    }

    private static boolean hasConstructor(
            TypeElement owner, List<String> parameters, Mirrors mirrors) {
        for (ExecutableElement constructor :
                ElementFilter.constructorsIn(owner.getEnclosedElements())) {
            if (mirrors.isVisible(constructor, owner)
                    && constructor.getParameters().size() == parameters.size()
                    && constructor.getParameters().stream()
                            .allMatch(
                                    parameter ->
                                            parameters.contains(
                                                    mirrors.erase(parameter.asType())))) {
                return true;
            }
        }
        return false;
    }
}

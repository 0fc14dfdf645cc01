package dev.udfkit.testkit.internal.jar;

import dev.udfkit.testkit.internal.code.ClassFile;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.flink.table.factories.Factory;
import org.apache.flink.table.functions.SpecializedFunction;

/** Leaves out the functions that Flink never asks for their types. */
final class CallableFunctions {
    private CallableFunctions() {}

    /** Those are base classes, a connector's functions, and what a function specializes into. */
    static List<String> among(List<String> functions, Jar jar, Packages trusted) {
        Set<String> exempt = new HashSet<>();
        List<String> makers = new ArrayList<>(jar.providers(Factory.class.getName()));
        for (String function : functions) {
            ClassFile file = jar.classFile(function);
            exempt.add(file.superclass());
            if (file.supertypes().contains(SpecializedFunction.class.getName())) {
                makers.add(function);
            }
        }
        jar.reachableFrom(makers).stream()
                .filter(made -> !makers.contains(made))
                .forEach(exempt::add);
        return functions.stream()
                .filter(function -> !exempt.contains(function))
                .filter(function -> !Packages.FLINK.contain(function) && !trusted.contain(function))
                .collect(Collectors.toList());
    }
}

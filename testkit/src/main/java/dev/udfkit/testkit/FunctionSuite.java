package dev.udfkit.testkit;

import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.check.FunctionCheck;
import dev.udfkit.testkit.internal.check.Listeners;
import dev.udfkit.testkit.internal.code.Reach;
import dev.udfkit.testkit.internal.core.function.Definition;
import dev.udfkit.testkit.internal.core.function.FunctionKind;
import dev.udfkit.testkit.internal.core.function.Lookup;
import dev.udfkit.testkit.internal.core.function.Options;
import java.lang.reflect.Modifier;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.assertj.core.annotation.CheckReturnValue;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.DynamicTest;
import org.junit.platform.commons.support.ReflectionSupport;

/**
 * Checks all the functions of a package, so that a new one is tested from the moment it exists:
 *
 * <pre>{@code
 * @TestFactory
 * Stream<DynamicTest> laws() {
 *     return allFunctionsIn("com.example")
 *         .with(JoinedText.class, assertThatAggregate(JoinedText.class).orderSensitive())
 *         .obeyLaws();
 * }
 * }</pre>
 *
 * <p>It finds the concrete SQL functions and DataStream aggregates, nested ones too. Classes of the
 * test's own source folder are left out if there are others, since they are usually fixtures. A
 * function whose code reaches the network, a database or a process is skipped until {@link #with}
 * names it.
 */
@CheckReturnValue
public final class FunctionSuite {
    private final String packageName;
    private final Map<Class<?>, Runnable> custom = new LinkedHashMap<>();
    private boolean onCluster;

    FunctionSuite(String packageName) {
        this.packageName = packageName;
    }

    /** Checks one function with settings of its own, or with constructor arguments. */
    public FunctionSuite with(Class<?> function, FunctionAssert<?> assertion) {
        custom.put(function, () -> checkNamed(function, assertion));
        return this;
    }

    /** Leaves one function out. Its test shows as skipped, with the reason. */
    public FunctionSuite except(Class<?> function, String reason) {
        if (reason.isBlank()) {
            throw new IllegalArgumentException(
                    "Say why " + function.getSimpleName() + " is not checked.");
        }
        custom.put(function, () -> Assumptions.abort(reason));
        return this;
    }

    /** Also sends every function through the plans of a MiniCluster. */
    public FunctionSuite onCluster() {
        onCluster = true;
        return this;
    }

    /**
     * One test for each function, which validates it with Flink and checks its laws. Fails if there
     * is none.
     */
    public Stream<DynamicTest> obeyLaws() {
        Set<Class<?>> functions = new TreeSet<>(Comparator.comparing(Class::getName));
        functions.addAll(find());
        if (functions.isEmpty()) {
            throw new AssertionError(
                    "There is no Flink function in the package "
                            + packageName
                            + " or below it. Check the package's name.");
        }
        functions.addAll(custom.keySet());
        return functions.stream().map(this::test);
    }

    private DynamicTest test(Class<?> function) {
        Runnable check = custom.getOrDefault(function, () -> checkByDefault(function));
        return DynamicTest.dynamicTest(
                function.getName().replaceFirst("^" + Pattern.quote(packageName + "."), ""),
                () -> Listeners.testing(function, check));
    }

    private List<Class<?>> find() {
        List<Class<?>> found =
                ReflectionSupport.findAllClassesInPackage(
                        packageName, FunctionSuite::isFunction, name -> true);
        Object tests =
                StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                        .walk(
                                frames ->
                                        frames.map(StackWalker.StackFrame::getDeclaringClass)
                                                .filter(type -> type != FunctionSuite.class)
                                                .findFirst())
                        .map(FunctionSuite::origin)
                        .orElse("");
        List<Class<?>> shipped =
                found.stream()
                        .filter(function -> !origin(function).equals(tests))
                        .collect(toList());
        return shipped.isEmpty() ? found : shipped;
    }

    private static Object origin(Class<?> type) {
        return String.valueOf(type.getProtectionDomain().getCodeSource());
    }

    private static boolean isFunction(Class<?> type) {
        boolean streamAggregate =
                AggregateFunction.class.isAssignableFrom(type)
                        && Modifier.isPublic(type.getModifiers())
                        && type.getTypeParameters().length == 0;
        return (UserDefinedFunction.class.isAssignableFrom(type) || streamAggregate)
                && !Modifier.isAbstract(type.getModifiers());
    }

    private void checkNamed(Class<?> function, FunctionAssert<?> assertion) {
        FunctionCheck.run(assertion.definition, assertion.options, accepted -> {});
        Class<?> checked = assertion.definition.functionClass().orElseThrow();
        if (!checked.equals(function)) {
            throw new IllegalArgumentException(
                    "The assertion for "
                            + function.getName()
                            + " checks "
                            + checked.getName()
                            + " instead.");
        }
        check(assertion.definition, assertion.options);
    }

    private void checkByDefault(Class<?> function) {
        if (Lookup.isOne(function)) {
            Assumptions.abort(
                    String.format(
                            "A lookup function gets its types from its connector. Name them:\n\n  .with(%1$s.class, assertThatLookup(%1$s.class)%2$s)",
                            function.getSimpleName(), Lookup.SETTINGS));
        }
        Definition definition = Definition.of(FunctionKind.of(function), function);
        String name = definition.name();
        String naming = String.format("\n\n  .with(%s.class, %s(", name, definition.kind().entry());
        Optional<String> outside = Reach.outside(function);
        if (outside.isPresent()) {
            String reason =
                    name
                            + " was not run, because it reaches the network, a database or a process: it calls "
                            + outside.get()
                            + ".";
            String remedy =
                    " The laws would do so thousands of times. To allow that, name it:"
                            + naming
                            + name
                            + ".class))";
            Assumptions.abort(definition.kind() == FunctionKind.OTHER ? reason : reason + remedy);
        } else if (Definition.needsArguments(function)) {
            String reason =
                    name + " has no public constructor without arguments. Say how to make it:";
            throw new AssertionError(reason + naming + "() -> new " + name + "(...)))");
        } else if (definition.kind() == FunctionKind.OTHER) {
            FunctionCheck.run(definition, Options.NONE, accepted -> {});
            Assumptions.abort(
                    "Flink accepts "
                            + name
                            + ", but there are no laws for its kind. Test it with SqlExtension.");
        }
        check(definition, Options.NONE);
    }

    private void check(Definition definition, Options options) {
        FunctionCheck.laws(
                definition,
                onCluster
                                && options.find(Options.PLANS).isEmpty()
                                && options.find(Options.LOOKUP_ROW).isEmpty()
                        ? options.with(Options.PLANS, Set.of())
                        : options);
    }
}

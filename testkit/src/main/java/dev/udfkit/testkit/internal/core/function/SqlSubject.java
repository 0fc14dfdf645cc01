package dev.udfkit.testkit.internal.core.function;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.udfkit.testkit.internal.core.flink.CallInference;
import dev.udfkit.testkit.internal.core.flink.Signature;
import dev.udfkit.testkit.internal.core.flink.TypeFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.flink.table.annotation.ArgumentHint;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.functions.SpecializedFunction;
import org.apache.flink.table.functions.TableAggregateFunction.RetractableCollector;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.table.types.DataType;
import org.apache.flink.util.Collector;
import org.assertj.core.annotation.CanIgnoreReturnValue;
import org.jspecify.annotations.Nullable;

/** A SQL function that has passed Flink's validation. */
public final class SqlSubject extends Subject {
    private final TypeFactory types;
    private final CallInference inference;
    private final SignatureSearch search;
    private final byte[] pristine;

    private final boolean infersTypes;

    /** That of a lookup function. */
    private final Optional<Signature> given;

    private @Nullable List<Signature> signatures;

    SqlSubject(Definition definition, Options options, Watchdog watchdog) {
        super(definition, watchdog);
        types = new TypeFactory(classLoader());
        given = Lookup.signature(name(), options, types);
        infersTypes = given.isEmpty() && !options.get(Options.IS_COPY);
        signatures = given.map(List::of).orElse(null);
        inference = inferenceOf(prototype());
        search = new SignatureSearch(this, inference, types, options);
        pristine = serialize(prototype());
    }

    /** Creates instances as {@code CREATE FUNCTION} does. */
    public static Supplier<UserDefinedFunction> byClass(Class<?> functionClass) {
        return () -> {
            try {
                return CallInference.instantiate(functionClass);
            } catch (ValidationException e) {
                throw Rejection.of(functionClass.getSimpleName(), e);
            }
        };
    }

    @Override
    public Target overloadFor(List<List<@Nullable Object>> rows) {
        return target(given.orElseGet(() -> search.forRows(rows, this::requireEntry)), name());
    }

    @Override
    public List<Target> overloads() {
        return signatures().stream()
                .map(
                        signature ->
                                target(
                                        signature,
                                        name() + (signatures().size() == 1 ? "" : signature)))
                .collect(toList());
    }

    @Override
    public List<Target> furtherOverloads() {
        if (!infersTypes) {
            return List.of();
        }
        Set<String> known = signatures().stream().map(Signature::toString).collect(toSet());
        return search.composites(this::requireEntry).stream()
                .filter(signature -> known.add(signature.toString()))
                .map(signature -> target(signature, name() + signature))
                .collect(toList());
    }

    @Override
    Target overload(Signature signature, String name) {
        return target(signature, name);
    }

    @Override
    public boolean isDeterministic() {
        return ((UserDefinedFunction) prototype()).isDeterministic();
    }

    @Override
    public boolean invitesNamedArguments() {
        boolean hasHints =
                Arrays.stream(functionClass().getMethods())
                        .filter(method -> method.getName().equals(entryMethod()))
                        .flatMap(method -> Arrays.stream(method.getParameters()))
                        .anyMatch(parameter -> parameter.isAnnotationPresent(ArgumentHint.class));
        return infersTypes && (hasHints || inference.hasOptionalArguments());
    }

    @Override
    public List<String> argumentNames() {
        return invitesNamedArguments() ? inference.argumentNames() : List.of();
    }

    @Override
    public Optional<List<DataType>> withOptionalArguments(List<DataType> given) {
        return inference.declaredArguments(0).stream()
                .filter(
                        all ->
                                all.size() > given.size()
                                        && inference.requiredArguments(all.size()) <= given.size())
                .map(
                        all ->
                                Stream.concat(
                                                given.stream(),
                                                all.stream()
                                                        .skip(given.size())
                                                        .map(Objects::requireNonNull))
                                        .collect(toList()))
                .findFirst();
    }

    /** A type inference may leave what it has learned of the call in the function's fields. */
    @Override
    byte[] serializeFor(Signature signature) {
        if (!Arrays.equals(pristine, super.serializeFor(signature))) {
            infer(inference, signature);
        }
        return super.serializeFor(signature);
    }

    @Override
    Object instance(Signature signature, byte[] serialized, Origin origin) {
        UserDefinedFunction instance =
                (UserDefinedFunction) super.instance(signature, serialized, origin);
        if (origin == Origin.ORIGINAL && !Arrays.equals(pristine, serialized)) {
            infer(inferenceOf(instance), signature);
        }
        return watchdog().call("specialize", null, () -> inference.specialize(instance, signature));
    }

    /** Finds a method of the instance as generated code does, or fails as planning would. */
    Invoker method(Object instance, String name, Signature signature) {
        try {
            return Invoker.find(
                    instance.getClass(), name, requireMethod(instance, name, signature));
        } catch (ValidationException e) {
            throw Rejection.of(name(), e);
        }
    }

    boolean retracts(Signature signature) {
        try {
            requireMethod(prototype(), "retract", signature);
            return true;
        } catch (ValidationException noSuchMethod) {
            return false;
        }
    }

    boolean retractsInSomeOverload() {
        return Invoker.exists(functionClass(), "retract")
                && retractingSamples().stream().anyMatch(this::retracts);
    }

    /** The name of the method that takes a row. */
    String entryMethod() {
        return kind().aggregates() ? "accumulate" : "eval";
    }

    private List<Signature> signatures() {
        if (signatures == null) {
            signatures = new ArrayList<>(search.all(this::requireEntry));
            if (kind().aggregates()
                    && Invoker.exists(functionClass(), "retract")
                    && signatures.stream().noneMatch(this::retracts)) {
                retractingSamples().stream().filter(this::retracts).forEach(signatures::add);
            }
        }
        return signatures;
    }

    /** Where types are open, {@code retract} may take fewer of them than {@code accumulate}. */
    private List<Signature> retractingSamples() {
        return search.sample(
                signature -> requireMethod(prototype(), "retract", signature), new HashSet<>());
    }

    /** A function that specializes itself may leave its methods to another class. */
    private void requireEntry(Signature signature) {
        if (!(prototype() instanceof SpecializedFunction)) {
            requireMethod(prototype(), entryMethod(), signature);
        }
    }

    @CanIgnoreReturnValue
    private List<Class<?>> requireMethod(Object instance, String name, Signature signature) {
        List<Class<?>> parameters = new ArrayList<>();
        if (kind().aggregates()) {
            parameters.add(signature.accumulator().getConversionClass());
        } else if (Callee.isAsync(instance)) {
            parameters.add(CompletableFuture.class);
        }
        Class<?> only =
                Map.of(
                                "merge",
                                Iterable.class,
                                "emitValue",
                                Collector.class,
                                "emitUpdateWithRetract",
                                RetractableCollector.class)
                        .get(name);
        parameters.addAll(only == null ? signature.argumentClasses() : List.of(only));
        Class<?> result =
                instance instanceof ScalarFunction
                        ? signature.result().dataType().getConversionClass()
                        : void.class;
        CallInference.requireMethod((UserDefinedFunction) instance, name, parameters, result);
        return parameters;
    }

    private Target target(Signature signature, String name) {
        return kind().aggregates()
                ? new SqlAggregate(this, signature, name)
                : new Callee(this, signature, name);
    }

    private void infer(CallInference of, Signature signature) {
        watchdog()
                .stage(
                        SignatureSearch.STAGE,
                        () -> of.infer(signature.argumentTypes(), signature.literals()));
    }

    private CallInference inferenceOf(Object function) {
        return watchdog()
                .stage(
                        SignatureSearch.STAGE,
                        () -> {
                            try {
                                CallInference made =
                                        new CallInference((UserDefinedFunction) function, types);
                                if (infersTypes) {
                                    made.typeInference();
                                }
                                return made;
                            } catch (RuntimeException e) {
                                throw Rejection.of(name(), e);
                            }
                        });
    }
}

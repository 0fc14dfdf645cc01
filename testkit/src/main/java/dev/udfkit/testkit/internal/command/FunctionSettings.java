package dev.udfkit.testkit.internal.command;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.function.Input;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.result.Setting;
import dev.udfkit.testkit.internal.core.value.ValueText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoublePredicate;
import java.util.stream.Stream;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.types.AbstractDataType;
import org.assertj.core.annotation.CanIgnoreReturnValue;
import org.jspecify.annotations.Nullable;

/** Gives the command's settings for one function the meaning that they have in a test. */
final class FunctionSettings {
    /** Each setting, with an example of its arguments. */
    private static final Map<String, String> FORMS = new LinkedHashMap<>();

    static {
        FORMS.put("withoutNulls", "[0, 1]");
        FORMS.put("withRange", "[0, 1, 100]");
        FORMS.put("withConstant", "[1, \"EUR\"]");
        FORMS.put("withSamples", "[0, \"a\", \"b\"]");
        FORMS.put("withValues", "[0, \"a\", \"b\"]");
        FORMS.put("withArgumentTypes", "[\"BIGINT\"]");
        FORMS.put("withColumns", "[\"id STRING, ts TIMESTAMP(3)\"]");
        FORMS.put("withColumnsOf", "[\"orders\", \"id STRING, ts TIMESTAMP(3)\"]");
        FORMS.put("withKey", "[\"id\"]");
        FORMS.put("withTime", "[\"ts\"]");
        FORMS.put("withJobParameter", "[\"key\", \"value\"]");
        FORMS.put("withRelativeError", "[0.05]");
        FORMS.put("withTolerance", "[0.001]");
        FORMS.put("ignoring", "[Determinism, \"the reason\"]");
        Stream.of("orderSensitive", "allowingTies", "ignoringArrayOrder", "neverThrows")
                .forEach(name -> FORMS.put(name, "[]"));
    }

    private FunctionSettings() {}

    /**
     * Throws {@link IllegalArgumentException} if there is no such setting, or its arguments do not
     * fit.
     */
    @CanIgnoreReturnValue
    static Options apply(Options options, Setting setting) {
        if (!FORMS.containsKey(setting.name)) {
            throw new IllegalArgumentException(
                    "'"
                            + setting.name
                            + "' is no setting. There are: "
                            + String.join(", ", FORMS.keySet()));
        }
        List<@Nullable Object> all = setting.arguments;
        switch (setting.name) {
            case "withoutNulls":
                require(
                        setting,
                        !all.isEmpty() && all.stream().allMatch(FunctionSettings::isAnArgument));
                Options changed = options;
                for (Object position : all) {
                    changed =
                            position instanceof String
                                    ? changed.with(
                                            Options.NAMED_NEVER_NULL, (String) position, true)
                                    : changed.with(
                                            Options.NEVER_NULL,
                                            (Integer) requireNonNull(position),
                                            true);
                }
                return changed;
            case "withRange":
                return drawing(
                        options, setting, Input.Form.RANGE, all.size() == 3 && !all.contains(null));
            case "withConstant":
                return drawing(options, setting, Input.Form.CONSTANT, all.size() == 2);
            case "withSamples":
                return drawing(
                        options,
                        setting,
                        Input.Form.SAMPLES,
                        !all.contains(null) && !all.contains(Setting.TO_FILL_IN));
            case "withValues":
                return drawing(options, setting, Input.Form.VALUES, true);
            case "withArgumentTypes":
                return options.with(
                        Options.ARGUMENT_TYPES,
                        texts(setting, Math.max(1, all.size())).stream()
                                .<AbstractDataType<?>>map(DataTypes::of)
                                .collect(toList()));
            case "withColumns":
                return options.with(
                        Options.COLUMNS,
                        "",
                        String.join(", ", texts(setting, Math.max(1, all.size()))));
            case "withColumnsOf":
                return options.with(
                        Options.COLUMNS, texts(setting, 2).get(0), texts(setting, 2).get(1));
            case "withKey":
                return options.with(Options.KEY, texts(setting, all.size()));
            case "withTime":
                return options.with(Options.TIME_COLUMNS, texts(setting, Math.max(1, all.size())));
            case "withJobParameter":
                return options.with(
                        Options.JOB_PARAMETERS, texts(setting, 2).get(0), texts(setting, 2).get(1));
            case "withRelativeError":
                return options.with(
                        Options.RELATIVE_ERROR, number(setting, share -> share > 0 && share < 1));
            case "withTolerance":
                return options.with(
                        Options.TOLERANCE,
                        number(
                                setting,
                                difference -> difference >= 0 && Double.isFinite(difference)));
            case "ignoring":
                List<String> nameAndReason = texts(setting, 2);
                require(setting, !nameAndReason.get(1).isBlank());
                // No law and no advice share a name.
                return options.with(
                                Options.IGNORED_LAWS, nameAndReason.get(0), nameAndReason.get(1))
                        .with(Options.IGNORED_ADVICE, nameAndReason.get(0), nameAndReason.get(1));
            default:
                require(setting, all.isEmpty());
                return options.with(
                        requireNonNull(
                                Map.of(
                                                "orderSensitive",
                                                Options.ORDER_SENSITIVE,
                                                "allowingTies",
                                                Options.TIES,
                                                "ignoringArrayOrder",
                                                Options.ANY_ARRAY_ORDER,
                                                "neverThrows",
                                                Options.NEVER_THROWS)
                                        .get(setting.name)),
                        true);
        }
    }

    private static Options drawing(
            Options options, Setting setting, Input.Form form, boolean fits) {
        List<@Nullable Object> all = setting.arguments;
        require(setting, fits && all.size() > 1 && isAnArgument(all.get(0)));
        Input input = Input.of(form, all.subList(1, all.size()));
        Object argument = requireNonNull(all.get(0));
        return argument instanceof String
                ? options.with(Options.NAMED_INPUTS, (String) argument, input)
                : options.with(Options.INPUTS, (Integer) argument, input);
    }

    /** A position, or a name for a process table function. */
    private static boolean isAnArgument(@Nullable Object first) {
        return first instanceof Integer || first instanceof String;
    }

    private static List<String> texts(Setting setting, int count) {
        require(
                setting,
                setting.arguments.size() == count
                        && setting.arguments.stream().allMatch(String.class::isInstance));
        return setting.arguments.stream().map(String::valueOf).collect(toList());
    }

    private static double number(Setting setting, DoublePredicate fits) {
        Object only = setting.arguments.size() == 1 ? setting.arguments.get(0) : null;
        double number = only instanceof Number ? ((Number) only).doubleValue() : Double.NaN;
        require(setting, fits.test(number));
        return number;
    }

    private static void require(Setting setting, boolean fits) {
        if (!fits) {
            throw new IllegalArgumentException(
                    setting.name
                            + " takes arguments such as "
                            + FORMS.get(setting.name)
                            + ", but has "
                            + ValueText.of(setting.arguments)
                            + ".");
        }
    }
}

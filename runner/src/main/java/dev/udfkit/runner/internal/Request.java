package dev.udfkit.runner.internal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.Advice;
import dev.udfkit.testkit.Law;
import dev.udfkit.testkit.internal.command.CommandOptions;
import dev.udfkit.testkit.internal.core.result.Grade;
import dev.udfkit.testkit.internal.core.result.Result;
import java.io.IOException;
import java.io.Reader;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.flink.runtime.util.EnvironmentInformation;
import org.jspecify.annotations.Nullable;

/** What the plugin asks for. The keys that start with {@code udfkit.} are the user's options. */
final class Request implements Serializable {
    private static final String OPTION = "udfkit.";
    private static final int SECONDS = 120;
    private static final int SECONDS_ON_CLUSTER = 600;

    final String title;
    final List<Code> modules = new ArrayList<>();

    /** The version to compare with, if there is one. */
    final @Nullable Code released;

    final ClassFilter only;
    final ClassFilter except;
    final ClassFilter allowed;
    final Duration timeout;
    final String memory;
    final int javaVersion;

    /** The mildest grade that fails the build. */
    final Grade failOn;

    /** Whether the findings go into the baseline. */
    final boolean records;

    /** The laws and the advice that no function is held to. */
    final List<String> ignored;

    final CommandOptions options;
    private final Properties values;

    Request(Properties values) {
        this.values = values;
        title = values.getProperty("title", "");
        for (int i = 0; values.containsKey("module." + i + ".name"); i++) {
            modules.add(new Code(values, "module." + i + "."));
        }
        released = values.containsKey("released.name") ? new Code(values, "released.") : null;
        only = new ClassFilter(OPTION + "only", option("only", ""));
        except = new ClassFilter(OPTION + "except", option("except", ""));
        allowed = new ClassFilter(OPTION + "allow", option("allow", ""));
        boolean onCluster =
                Boolean.parseBoolean(matching("onCluster", "false", "true|false", "true or false"));
        timeout =
                Duration.ofSeconds(
                        number(
                                "timeout",
                                onCluster ? SECONDS_ON_CLUSTER : SECONDS,
                                "a number of seconds"));
        memory = matching("memory", "1g", "[1-9]\\d?g|[1-9]\\d{2,4}m", "a size such as 512m or 2g");
        javaVersion = number("javaVersion", Runtime.version().feature(), "a version such as 11");
        String mildest =
                matching(
                        "failOn",
                        "inconclusive",
                        "wrong|crash|fragile|fault|inconclusive|advice",
                        "wrong, crash, fragile, fault, inconclusive or advice");
        // Any fault is the same as the mildest one.
        failOn =
                mildest.equals("fault")
                        ? Grade.FRAGILE
                        : Grade.valueOf(mildest.toUpperCase(Locale.ROOT));
        records = Boolean.parseBoolean(matching("record", "false", "true|false", "true or false"));
        if (records && option("baseline", "").isEmpty()) {
            throw new Refusal(
                    "udfkit.record needs a file to write. Name it with -Dudfkit.baseline=FILE.");
        }
        ignored = List.of(StringUtils.split(option("ignoring", ""), ", \t\r\n"));
        ignored.forEach(name -> requireLawOrAdvice(OPTION + "ignoring", name));
        Map<String, String> jobParameters = new LinkedHashMap<>();
        for (String pair : StringUtils.split(option("jobParameters", ""), ',')) {
            if (!pair.contains("=")) {
                throw new Refusal(
                        "udfkit.jobParameters takes KEY=VALUE pairs between commas, but has '"
                                + pair
                                + "'.");
            }
            jobParameters.put(
                    StringUtils.substringBefore(pair, "=").strip(),
                    StringUtils.substringAfter(pair, "="));
        }
        Map<Boolean, List<String>> areLaws =
                ignored.stream()
                        .collect(
                                Collectors.partitioningBy(
                                        name ->
                                                Stream.of(Law.values())
                                                        .anyMatch(
                                                                law ->
                                                                        law.toString()
                                                                                .equals(name))));
        options =
                new CommandOptions(
                        onCluster,
                        timeout,
                        jobParameters,
                        requireNonNull(areLaws.get(true)),
                        requireNonNull(areLaws.get(false)));
    }

    static Request read(Path file) throws IOException {
        Properties values = new Properties();
        try (Reader reader = Files.newBufferedReader(file)) {
            values.load(reader);
        }
        return new Request(values);
    }

    String option(String name, String fallback) {
        return values.getProperty(OPTION + name, fallback).strip();
    }

    Optional<BaselineFile> readBaseline() {
        return Optional.of(option("baseline", ""))
                .filter(file -> !file.isEmpty())
                .map(file -> BaselineFile.at(Path.of(file), records));
    }

    /** Whether a function that this run has not found is gone. */
    boolean isOfTheWholeProject() {
        return only.isEmpty() && !hasOtherModules();
    }

    /** Whether the build has modules that this run does not see. */
    boolean hasOtherModules() {
        return Boolean.parseBoolean(values.getProperty("otherModules"));
    }

    /** Where the sources of a result's function may be. */
    List<Path> sourcesOf(Result result) {
        return modules.stream()
                .filter(code -> result.module().isEmpty() || code.name.equals(result.module()))
                .flatMap(code -> code.sources().stream())
                .collect(toList());
    }

    /** The Flink of the released version. Empty if that is this one. */
    String releasedFlink() {
        return option("againstFlink", "").equals(EnvironmentInformation.getVersion())
                ? ""
                : option("againstFlink", "");
    }

    /** The runner's class path on that Flink. */
    String releasedRunner() {
        return values.getProperty("released.runner", "");
    }

    /** Empty without a comparison. */
    String releasedTitle() {
        return released == null
                ? ""
                : released.name + (releasedFlink().isEmpty() ? "" : " on Flink " + releasedFlink());
    }

    /** Jars that the cluster has besides Flink's. */
    List<Path> clusterLibraries() {
        return Code.paths(Code.split(values.getProperty("clusterLibraries", "")));
    }

    /** The testkit reads some options, such as the seed, from system properties. */
    void exportOptions() {
        values.stringPropertyNames().stream()
                .filter(key -> key.startsWith(OPTION))
                .forEach(key -> System.setProperty(key, values.getProperty(key)));
    }

    static void requireLawOrAdvice(String option, String name) {
        List<String> known =
                Stream.<Object>concat(Stream.of(Law.values()), Stream.of(Advice.values()))
                        .map(Object::toString)
                        .sorted()
                        .collect(toList());
        if (!known.contains(name)) {
            throw new Refusal(
                    option
                            + " names '"
                            + name
                            + "', which is no law and no advice. There are: "
                            + String.join(", ", known));
        }
    }

    private int number(String name, int fallback, String wanted) {
        return Integer.parseInt(matching(name, String.valueOf(fallback), "[1-9]\\d{0,6}", wanted));
    }

    private String matching(String name, String fallback, String pattern, String wanted) {
        String value = option(name, fallback).toLowerCase(Locale.ROOT);
        if (!value.matches(pattern)) {
            throw new Refusal(
                    OPTION
                            + name
                            + " must be "
                            + wanted
                            + ", but is '"
                            + option(name, fallback)
                            + "'.");
        }
        return value;
    }
}

package dev.udfkit.testkit.internal.command;

import dev.udfkit.testkit.internal.core.function.FunctionKind;
import dev.udfkit.testkit.internal.core.function.Options;
import java.io.Serializable;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.ObjectUtils;

/** What the user has told the command about all of the functions. */
public final class CommandOptions implements Serializable {
    final boolean onCluster;
    final Duration timeout;
    final Map<String, String> jobParameters;
    final List<String> ignoredLaws;
    final List<String> ignoredAdvice;

    /** The timeout is for the whole check of one function. */
    public CommandOptions(
            boolean onCluster,
            Duration timeout,
            Map<String, String> jobParameters,
            List<String> ignoredLaws,
            List<String> ignoredAdvice) {
        this.onCluster = onCluster;
        this.timeout = timeout;
        this.jobParameters = new LinkedHashMap<>(jobParameters);
        this.ignoredLaws = List.copyOf(ignoredLaws);
        this.ignoredAdvice = List.copyOf(ignoredAdvice);
    }

    /** The testkit can say where a call hangs, so it must give up before its JVM is ended. */
    Duration callTimeout() {
        return ObjectUtils.min(timeout.dividedBy(2), Options.NONE.callTimeout());
    }

    /** The settings that a test would give. */
    Options asOptions(FunctionKind kind) {
        Options options = onCluster ? Options.NONE.with(Options.PLANS, Set.of()) : Options.NONE;
        for (String law : ignoredLaws) {
            options = options.with(Options.IGNORED_LAWS, law, "it is named in udfkit.ignoring");
        }
        for (String advice : ignoredAdvice) {
            options =
                    options.with(Options.IGNORED_ADVICE, advice, "it is named in udfkit.ignoring");
        }
        if (!callTimeout().equals(options.callTimeout())) {
            options = options.withTimeout(callTimeout());
        }
        options = options.with(Options.BUDGET, timeout.dividedBy(2));
        return kind == FunctionKind.STREAM_AGGREGATE
                ? options
                : options.with(Options.JOB_PARAMETERS, jobParameters);
    }
}

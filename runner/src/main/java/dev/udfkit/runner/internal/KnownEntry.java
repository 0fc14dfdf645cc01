package dev.udfkit.runner.internal;

import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Grade;
import dev.udfkit.testkit.internal.core.result.Result;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.common.FlowStyle;

/**
 * A finding as a baseline holds it. It names no value, no line and no version, which all change.
 */
final class KnownEntry {
    static final String JAR = "(jar)";

    private static final DumpSettings ONE_LINE =
            DumpSettings.builder()
                    .setDefaultFlowStyle(FlowStyle.FLOW)
                    .setWidth(Integer.MAX_VALUE)
                    .setSplitLines(false)
                    .build();

    final String subject;
    final String law;
    final Grade rank;

    /** Tells the crashes of one law apart. It may be empty. */
    final String symptom;

    KnownEntry(String subject, String law, Grade rank, String symptom) {
        this.subject = subject;
        this.law = law;
        this.rank = rank;
        this.symptom = symptom;
    }

    static KnownEntry of(Result result, Finding finding) {
        return new KnownEntry(
                subjectOf(result),
                finding.trial().isEmpty() ? "Check" : finding.trial(),
                finding.grade(),
                result.of == Result.Of.JAR
                        ? StringUtils.normalizeSpace(
                                finding.sentence().replaceAll("[:-]?\\d+(\\.\\d+)*", ""))
                        : finding.symptom());
    }

    static String subjectOf(Result result) {
        return result.of == Result.Of.JAR ? JAR : result.name().replace('$', '.');
    }

    /** All but its rank. */
    List<String> kind() {
        return List.of(subject, law, symptom);
    }

    @Override
    public String toString() {
        return new Dump(ONE_LINE)
                .dumpToString(
                        List.of(subject, law, rank.toString(), symptom)
                                .subList(0, symptom.isEmpty() ? 3 : 4))
                .strip();
    }
}

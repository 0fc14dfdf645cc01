package dev.udfkit.processor.internal.types;

import dev.udfkit.processor.internal.model.Annotation;
import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.report.FindingKind;
import dev.udfkit.processor.internal.report.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import javax.lang.model.element.TypeElement;

/** What Flink demands of anything marked with {@code @StateHint}. */
final class StateRules {
    private static final Pattern DURATION =
            Pattern.compile(
                    "\\d+\\s*(d|h|m|min|s|ms|\u00b5s|ns|(day|hour|minute|sec|(milli|micro|nano)?second|milli|micro|nano)s?)?|[-+]?p.+",
                    Pattern.CASE_INSENSITIVE);

    private StateRules() {}

    static List<Problem> problems(SqlType type, Annotation hint, Mirrors mirrors) {
        List<Problem> problems = new ArrayList<>();
        String javaClass = type.javaClass();
        TypeElement stateClass =
                type.root() == Root.STRUCTURED && javaClass != null
                        ? mirrors.find(javaClass)
                        : null;
        if (type.root() != Root.UNKNOWN && !type.isComposite()) {
            problems.add(
                    FindingKind.PROCESS_TABLE_RULE.at(
                            hint.location(),
                            "State of the type "
                                    + type
                                    + " cannot be changed in place. Flink rejects every query that calls the function.",
                            "Wrap it in a class with a public field, or use a Row, a ListView or a MapView."));
        } else if (stateClass != null
                && !new Structure(stateClass, mirrors).hasDefaultConstructor()) {
            problems.add(
                    FindingKind.PROCESS_TABLE_RULE.at(
                            hint.location(),
                            "Flink cannot create an empty "
                                    + type
                                    + " as state, and rejects every query that calls the function.",
                            "Add: public " + stateClass.getSimpleName() + "()"));
        }
        String ttl = hint.string("ttl");
        if (ttl != null && !DURATION.matcher(ttl.trim()).matches()) {
            problems.add(
                    FindingKind.INVALID_HINT.at(
                            hint.location(),
                            "\""
                                    + ttl
                                    + "\" is not a duration. Flink rejects every query that calls the function.",
                            "Write a whole number and a unit, as in \"30 min\" or \"1 day\"."));
        }
        return problems;
    }
}

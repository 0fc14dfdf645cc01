package dev.udfkit.testkit.internal.page;

import dev.udfkit.testkit.internal.core.result.Answers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The everyday answers of one overload, as the page shows them. */
final class AnswerTable {
    final List<Map<String, String>> rows = new ArrayList<>();
    final String test;

    AnswerTable(Answers answers) {
        answers.results.forEach(
                (input, result) ->
                        rows.add(
                                Map.of(
                                        "input",
                                        Printable.of(input),
                                        "result",
                                        Printable.of(result))));
        test = new Remark.Paragraph(Printable.of(answers.test)).unindented();
    }
}

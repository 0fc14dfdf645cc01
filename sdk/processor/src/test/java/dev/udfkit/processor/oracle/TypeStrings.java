package dev.udfkit.processor.oracle;

import java.util.ArrayList;
import java.util.List;

/** Type strings from Flink's grammar, some of them damaged. */
final class TypeStrings {
    private static final List<String> SIMPLE =
            List.of(
                    "STRING",
                    "int",
                    "INTEGER",
                    "BIGINT",
                    "BOOLEAN",
                    "BYTES",
                    "DOUBLE PRECISION",
                    "FLOAT",
                    "TINYINT",
                    "DATE",
                    "CHAR ( 3 )",
                    "VARCHAR",
                    "VARCHAR ( 2147483647 )",
                    "VARBINARY ( 8 )",
                    "DEC ( 5 , 2 )",
                    "NUMERIC ( 38 , 38 )",
                    "TIME ( 3 )",
                    "TIME WITHOUT TIME ZONE",
                    "TIMESTAMP ( 9 )",
                    "TIMESTAMP ( 3 ) WITH LOCAL TIME ZONE",
                    "TIMESTAMP_LTZ",
                    "INTERVAL YEAR ( 4 ) TO MONTH",
                    "INTERVAL MONTH",
                    "INTERVAL DAY ( 6 ) TO SECOND ( 3 )",
                    "INTERVAL HOUR TO MINUTE");
    private static final List<String> STRAY =
            List.of(
                    "<",
                    ">",
                    "(",
                    ")",
                    ",",
                    "0",
                    "7",
                    "10",
                    "39",
                    "99999999999",
                    "NOT",
                    "LONG",
                    "year",
                    "timestamp",
                    "bitmap",
                    "variant",
                    "VARIANT",
                    "RAW",
                    "ARRAY",
                    "TO",
                    "'text'",
                    "``",
                    "a.b",
                    "first",
                    "1st");

    private TypeStrings() {}

    static String next(Dice dice, boolean damaged) {
        List<String> tokens = new ArrayList<>(List.of(type(dice, 2).split(" ", -1)));
        if (damaged) {
            int position = dice.below(tokens.size());
            switch (dice.below(3)) {
                case 0 -> tokens.set(position, dice.pick(STRAY));
                case 1 -> tokens.add(position + 1, dice.pick(STRAY));
                default -> tokens.set(position, tokens.size() == 1 ? "TEXT" : "");
            }
        }
        String text = String.join(" ", tokens);
        return dice.oneIn(2) ? text : text.replaceAll(" ?([<>(),]) ?", "$1");
    }

    private static String type(Dice dice, int depth) {
        String type =
                switch (depth == 0 ? 9 : dice.below(10)) {
                    case 0 -> "ARRAY < " + type(dice, depth - 1) + " >";
                    case 1 ->
                            "MAP < " + type(dice, depth - 1) + " , " + type(dice, depth - 1) + " >";
                    case 2 -> "MULTISET < " + type(dice, depth - 1) + " >";
                    case 3, 4 ->
                            "ROW < first "
                                    + type(dice, depth - 1)
                                    + " , "
                                    + dice.pick("count", "`year`", "value", "`a``b`")
                                    + " "
                                    + type(dice, depth - 1)
                                    + dice.pick("", " 'note'")
                                    + " >";
                    case 5 -> "ROW ( first " + type(dice, depth - 1) + " )";
                    case 6 -> dice.pick(SIMPLE) + " ARRAY";
                    default -> dice.pick(SIMPLE);
                };
        return type + dice.pick("", "", "", "", " NOT NULL", " NULL");
    }
}

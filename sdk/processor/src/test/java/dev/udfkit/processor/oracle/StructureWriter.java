package dev.udfkit.processor.oracle;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes a class with the given fields as a plain class, a bean, an immutable class or a record.
 */
record StructureWriter(Dice dice, String name, String parent, List<Slot> fields) {

    String write() {
        String hint =
                dice.oneIn(12)
                        ? "@DataTypeHint("
                                + dice.pick(
                                        "defaultDecimalPrecision = 9, defaultDecimalScale = 1",
                                        "allowRawPattern = \"java.\"")
                                + ") "
                        : "";
        int style = dice.below(parent.isEmpty() ? 6 : 4);
        if (style == 5) {
            return hint
                    + (dice.reckless() ? "" : "public ")
                    + "record "
                    + name
                    + "("
                    + join(i -> fields.get(i).declaration() + " part" + i)
                    + ") {}";
        }
        StringBuilder text = new StringBuilder(hint);
        text.append(
                dice.reckless()
                        ? dice.pick(
                                "static", "public", "protected static", "public abstract static")
                        : "public static");
        text.append(" class ")
                .append(name)
                .append(parent.isEmpty() ? "" : " extends " + parent)
                .append(" {\n");
        for (int i = 0; i < fields.size(); i++) {
            text.append(field(fields.get(i), "part" + i, style >= 3, style == 4));
        }
        if (dice.oneIn(5)) {
            text.append(dice.pick("transient Object cache;\n", "static UUID shared;\n"));
        }
        boolean takesFields =
                !fields.isEmpty()
                        && (style == 4
                                ? !dice.risky()
                                : dice.oneIn(4) && (parent.isEmpty() || dice.risky()));
        if (takesFields) {
            text.append(dice.reckless() ? "" : "public ").append(name).append("(");
            text.append(
                            join(
                                    i ->
                                            (dice.oneIn(6)
                                                            ? fields.get(i).boxed()
                                                            : fields.get(i).java())
                                                    + (dice.risky()
                                                            ? " other"
                                                            : dice.pick(" part", " _PART"))
                                                    + i))
                    .append(") {}\n");
        }
        if (dice.oneIn(3)) {
            text.append(dice.risky() ? "private " : "public ").append(name).append("() {}\n");
        }
        return text.append("}").toString();
    }

    private String field(Slot slot, String field, boolean hidden, boolean immutable) {
        boolean isFinal = immutable ? !dice.risky() : dice.reckless();
        String text =
                slot.annotation()
                        + (hidden ? "private " : dice.reckless() ? "" : "public ")
                        + (isFinal ? "final " : "")
                        + slot.java()
                        + " "
                        + field
                        + " = any();\n";
        String property = "P" + field.substring(1);
        if (hidden && !dice.reckless()) {
            text +=
                    "public "
                            + (dice.risky() ? slot.boxed() : slot.java())
                            + " "
                            + dice.pick("get" + property, "is" + property, field)
                            + "() { return any(); }\n";
        }
        if (hidden && !immutable && !dice.reckless()) {
            text +=
                    "public "
                            + (dice.reckless() ? "Object" : dice.pick("void", name))
                            + " "
                            + dice.pick("set" + property, field)
                            + "("
                            + (dice.risky() ? slot.boxed() : slot.java())
                            + " value) { throw new Error(); }\n";
        }
        return text;
    }

    private String join(IntFunction<String> part) {
        return IntStream.range(0, fields.size()).mapToObj(part).collect(Collectors.joining(", "));
    }
}

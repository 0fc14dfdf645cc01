package dev.udfkit.testkit.internal.inputs;

import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;

/** The kinds of value in JSON. */
enum JsonKind {
    WHOLE("(?<![Pp]o)[Ii]nt(?!er)|[Ll]ong|[Ss]hort"),
    FRACTION("(?i)double|float|decimal"),
    NUMBER("Number"),
    BOOLEAN("(?i)bool"),
    TEXT("(?<!^to)String|Text|^text"),
    ARRAY("Array|List|Collection|Iterable"),
    OBJECT("(is|JSON|Json)Object|ObjectNode|Map|Container"),
    SCALAR("Primitive|ValueNode");

    private final Pattern names;

    JsonKind(String names) {
        this.names = Pattern.compile(names);
    }

    /** What the name of a method or a class suggests, such as {@code isIntegralNumber}. */
    static Optional<JsonKind> namedBy(String name) {
        return Arrays.stream(values()).filter(kind -> kind.names.matcher(name).find()).findFirst();
    }
}

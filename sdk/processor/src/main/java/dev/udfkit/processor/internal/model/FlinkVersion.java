package dev.udfkit.processor.internal.model;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/**
 * The rules in which Flink versions differ. Each is read from the classes on the user's class path,
 * so a version between or after the tested ones gets the rules it really has. Reading a class takes
 * time, so ask only when the answer matters.
 */
public final class FlinkVersion {
    private static final String TYPES = "org.apache.flink.table.types.";

    private final Mirrors mirrors;
    private @Nullable Boolean callsAsyncTablesFromSql;
    private @Nullable Set<String> typeKeywords;

    FlinkVersion(Mirrors mirrors) {
        this.mirrors = mirrors;
    }

    /** Whether this is Flink 2 or later, which has no legacy type system and validates names. */
    public boolean isTwoOrLater() {
        return mirrors.find(TYPES + "inference.StaticArgument") != null;
    }

    /** Whether a hint for a nullable type is refused on a primitive parameter. */
    public boolean refusesUnboxing() {
        return mirrors.find(TYPES + "extraction.ExtractionUtils.Autoboxing") != null;
    }

    /** Whether an async table function can be more than a connector's lookup function. */
    public boolean callsAsyncTablesFromSql() {
        if (callsAsyncTablesFromSql == null) {
            callsAsyncTablesFromSql = validatesAsyncCollections();
        }
        return callsAsyncTablesFromSql;
    }

    private boolean validatesAsyncCollections() {
        for (Element member : membersOf(Names.FUNCTIONS + "UserDefinedFunctionHelper")) {
            if (member.getSimpleName().contentEquals("validateAsyncImplementationMethod")
                    && ((ExecutableElement) member).getParameters().size() == 3) {
                return true;
            }
        }
        return false;
    }

    /** The keywords of type strings; none if a build tool has stripped private classes. */
    public Set<String> typeKeywords() {
        if (typeKeywords == null) {
            typeKeywords = new HashSet<>();
            for (Element member : membersOf(TYPES + "logical.utils.LogicalTypeParser.Keyword")) {
                if (member.getKind() == ElementKind.ENUM_CONSTANT) {
                    typeKeywords.add(member.getSimpleName().toString());
                }
            }
        }
        return typeKeywords;
    }

    private List<? extends Element> membersOf(String name) {
        TypeElement type = mirrors.find(name);
        return type == null ? List.of() : type.getEnclosedElements();
    }
}

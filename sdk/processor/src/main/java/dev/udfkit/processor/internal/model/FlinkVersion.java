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
 * so a version between or after the tested ones gets the rules it really has.
 */
public final class FlinkVersion {
    private final boolean hasStaticArguments;
    private final boolean refusesUnboxing;
    private final boolean callsAsyncTablesFromSql;
    private final Set<String> typeKeywords = new HashSet<>();

    FlinkVersion(Mirrors mirrors) {
        String types = "org.apache.flink.table.types.";
        hasStaticArguments = mirrors.find(types + "inference.StaticArgument") != null;
        refusesUnboxing = mirrors.find(types + "extraction.ExtractionUtils.Autoboxing") != null;

        boolean checksCollection = false;
        for (Element member :
                membersOf(mirrors.find(Names.FUNCTIONS + "UserDefinedFunctionHelper"))) {
            checksCollection |=
                    member.getSimpleName().contentEquals("validateAsyncImplementationMethod")
                            && ((ExecutableElement) member).getParameters().size() == 3;
        }
        callsAsyncTablesFromSql = checksCollection;

        for (Element member :
                membersOf(mirrors.find(types + "logical.utils.LogicalTypeParser.Keyword"))) {
            if (member.getKind() == ElementKind.ENUM_CONSTANT) {
                typeKeywords.add(member.getSimpleName().toString());
            }
        }
    }

    private static List<? extends Element> membersOf(@Nullable TypeElement type) {
        return type == null ? List.of() : type.getEnclosedElements();
    }

    /** Whether this is Flink 2 or later, which has no legacy type system and validates names. */
    public boolean isTwoOrLater() {
        return hasStaticArguments;
    }

    /** Whether a hint for a nullable type is refused on a primitive parameter. */
    public boolean refusesUnboxing() {
        return refusesUnboxing;
    }

    /** Whether an async table function can be more than a connector's lookup function. */
    public boolean callsAsyncTablesFromSql() {
        return callsAsyncTablesFromSql;
    }

    /** The keywords of type strings; none if a build tool has stripped private classes. */
    public Set<String> typeKeywords() {
        return typeKeywords;
    }
}

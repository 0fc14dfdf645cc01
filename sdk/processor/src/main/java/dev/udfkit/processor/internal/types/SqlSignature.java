package dev.udfkit.processor.internal.types;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The SQL arguments of one way to call a function. Equal as Flink's signatures are. */
public final class SqlSignature {
    private final List<Argument> arguments;
    private final boolean varArgs;
    private final boolean hinted;

    private final boolean known;

    SqlSignature(List<Argument> arguments, boolean varArgs, boolean hinted) {
        this.arguments = arguments;
        this.varArgs = varArgs;
        this.hinted = hinted;
        boolean allKnown = true;
        for (Argument argument : arguments) {
            SqlType type = argument.type();
            allKnown &= type == null || type.isKnown();
        }
        this.known = allKnown;
    }

    private String identity() {
        StringJoiner text = new StringJoiner("; ", "", varArgs ? "..." : "");
        for (Argument argument : arguments) {
            SqlType type = argument.type();
            text.add(type != null ? type.identity() : argument.isTable() ? "TABLE" : "ANY");
        }
        return text.toString();
    }

    public List<Argument> arguments() {
        return arguments;
    }

    boolean hasOptionalArgument() {
        for (Argument argument : arguments) {
            if (argument.isOptional()) {
                return true;
            }
        }
        return false;
    }

    public boolean isVarArgs() {
        return varArgs;
    }

    /** Whether a {@code @FunctionHint} states it, rather than the parameters of a method. */
    public boolean isHinted() {
        return hinted;
    }

    public boolean isKnown() {
        return known;
    }

    /**
     * The classes that Flink passes, with a variable part repeated so many times, at least once.
     */
    public List<@Nullable String> classes(int repeats) {
        List<@Nullable String> classes = new ArrayList<>();
        for (Argument argument : arguments) {
            classes.add(argument.javaClass());
        }
        for (int i = 1; i < repeats && varArgs && !classes.isEmpty(); i++) {
            classes.add(classes.get(classes.size() - 1));
        }
        return classes;
    }

    /** The classes that Flink checks a declaration against, with a variable part as an array. */
    List<@Nullable String> declaredClasses() {
        List<@Nullable String> classes = classes(1);
        int last = classes.size() - 1;
        if (varArgs && last >= 0 && classes.get(last) != null) {
            classes.set(last, classes.get(last) + "[]");
        }
        return classes;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof SqlSignature
                        && known
                        && hashCode() == other.hashCode()
                        && identity().equals(((SqlSignature) other).identity()));
    }

    @Override
    public int hashCode() {
        return arguments.size();
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ", "(", varArgs ? "...)" : ")");
        for (Argument argument : arguments) {
            text.add(Objects.toString(argument.type(), argument.isTable() ? "TABLE" : "ANY"));
        }
        return text.toString();
    }
}

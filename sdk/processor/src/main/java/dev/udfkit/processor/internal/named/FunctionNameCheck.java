package dev.udfkit.processor.internal.named;

import dev.udfkit.processor.internal.checks.ClassCheck;
import dev.udfkit.processor.internal.model.Annotation;
import dev.udfkit.processor.internal.model.Location;
import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.Names;
import dev.udfkit.processor.internal.model.Sources;
import dev.udfkit.processor.internal.report.Finding;
import dev.udfkit.processor.internal.report.Reporter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** A query that uses the name in {@code @SqlFunction} must reach that function. */
public final class FunctionNameCheck implements ClassCheck {
    private final Map<String, TypeElement> owners = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private @Nullable TakenNames taken;

    @Override
    public void check(TypeElement type, Sources sources, Mirrors mirrors, Reporter reporter) {
        Annotation annotation = Annotation.on(type, Names.SQL_FUNCTION);
        // Unlike string, strings tells an empty name from an absent one, which javac reports.
        List<String> written = annotation == null ? null : annotation.strings("name");
        if (annotation == null || written == null) {
            return;
        }
        Location at = annotation.location();
        String name = written.get(0);
        if (name.isEmpty()
                || !name.equals(name.strip())
                || name.chars().anyMatch(Character::isISOControl)) {
            reporter.report(
                    Finding.INVALID_NAME.at(
                            at,
                            "The name is empty, has a space at one end, or has a line break or another"
                                    + " control character, so queries cannot call it as they would expect.",
                            "Use letters, digits and underscores."));
            return;
        }

        TypeElement owner = owners.putIfAbsent(name, type);
        if (owner != null && !owner.equals(type)) {
            reporter.report(
                    Finding.DUPLICATE_NAME.at(
                            at,
                            Mirrors.nameOf(owner)
                                    + " is already named '"
                                    + name
                                    + "'. Flink ignores case, and keeps one function for each name.",
                            "Rename one, or make them overloads in one class."));
        }

        if (taken == null) {
            taken = new TakenNames(mirrors);
        }
        String rename = "Rename it, for example to 'my_" + name.toLowerCase(Locale.ROOT) + "'";
        if (taken.isBuiltIn(name)) {
            reporter.report(
                    Finding.BUILT_IN_NAME.at(
                            at,
                            "Flink has a built-in function '"
                                    + name
                                    + "', and queries would get that one without a warning.",
                            rename
                                    + ". To replace the built-in, suppress this finding and set udfkit.functionKind to system."));
        } else if (taken.isReserved(name)) {
            reporter.report(
                    Finding.RESERVED_NAME.at(
                            at,
                            "'"
                                    + name
                                    + "' is a reserved word, so Flink does not read "
                                    + name
                                    + "(...) as a call of this function.",
                            rename + ", or call it as `" + name + "`(...)."));
        }
    }
}

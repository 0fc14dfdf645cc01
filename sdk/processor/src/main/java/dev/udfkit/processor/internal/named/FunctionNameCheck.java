package dev.udfkit.processor.internal.named;

import dev.udfkit.processor.internal.checks.ClassCheck;
import dev.udfkit.processor.internal.model.Annotation;
import dev.udfkit.processor.internal.model.FunctionMethod;
import dev.udfkit.processor.internal.model.Location;
import dev.udfkit.processor.internal.model.Mirrors;
import dev.udfkit.processor.internal.model.Names;
import dev.udfkit.processor.internal.model.Sources;
import dev.udfkit.processor.internal.report.FindingKind;
import dev.udfkit.processor.internal.report.Reporter;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** A query that uses the name in {@code @SqlFunction} must reach that function. */
public final class FunctionNameCheck implements ClassCheck {
    private final Map<String, String> owners = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private @Nullable TakenNames taken;

    @Override
    public void check(TypeElement type, Sources sources, Mirrors mirrors, Reporter reporter) {
        Annotation annotation = Annotation.on(type, Names.SQL_FUNCTION);
        // A generated class has the name of its methods, which are checked in its place.
        if (annotation != null && Annotation.on(type, Names.GENERATED_FROM) == null) {
            String name = Objects.requireNonNullElse(annotation.string("name"), "");
            check(name, Mirrors.nameOf(type), annotation.location(), mirrors, reporter);
        }
        for (FunctionMethod method : FunctionMethod.in(type)) {
            String function = Mirrors.nameOf(type) + "." + method.javaName();
            check(method.sqlName(), function, method.annotation().location(), mirrors, reporter);
        }
    }

    private void check(
            String name, String function, Location at, Mirrors mirrors, Reporter reporter) {
        if (name.isEmpty()
                || !name.equals(name.strip())
                || name.chars().anyMatch(Character::isISOControl)) {
            reporter.report(
                    FindingKind.INVALID_NAME.at(
                            at,
                            "The name is missing or empty, has a space at one end, or has a line break or another"
                                    + " control character, so queries cannot call it as they would expect.",
                            "Give it a name of letters, digits and underscores."));
            return;
        }

        String owner = owners.putIfAbsent(name, function);
        if (owner != null && !owner.equals(function)) {
            reporter.report(
                    FindingKind.DUPLICATE_NAME.at(
                            at,
                            owner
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
                    FindingKind.BUILT_IN_NAME.at(
                            at,
                            "Flink has a built-in function '"
                                    + name
                                    + "', and queries would get that one without a warning.",
                            rename
                                    + ". To replace the built-in, suppress this finding and set udfkit.functionKind to system."));
        } else if (taken.isReserved(name)) {
            reporter.report(
                    FindingKind.RESERVED_NAME.at(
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

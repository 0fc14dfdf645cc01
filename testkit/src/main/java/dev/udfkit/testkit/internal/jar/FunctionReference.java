package dev.udfkit.testkit.internal.jar;

import dev.udfkit.testkit.internal.core.flink.TypeFactory;
import dev.udfkit.testkit.internal.core.function.FunctionFailure;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.function.Watchdog;
import dev.udfkit.testkit.internal.core.text.Markdown;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.table.functions.UserDefinedFunctionHelper;

/** Writes {@code functions.md}. */
public final class FunctionReference {
    private FunctionReference() {}

    public static String write(List<NamedFunction> functions, ClassLoader loader) {
        DataTypeFactory types = new TypeFactory(loader);
        List<String> blocks = new ArrayList<>(List.of("# Functions"));
        if (functions.isEmpty()) {
            blocks.add("Nothing in the jar has `@SqlFunction`.");
        }
        Watchdog watchdog = new Watchdog(Options.NONE.callTimeout());
        for (NamedFunction function : functions) {
            String failed = "Flink cannot create " + function.className + " and infer its types: ";
            try {
                watchdog.run(
                                () ->
                                        blocks.addAll(
                                                watchdog.call(
                                                        "its constructor or its type inference",
                                                        null,
                                                        () -> section(function, loader, types))))
                        .ifPresent(
                                hang -> {
                                    throw new IllegalStateException(
                                            failed + "it " + hang.describe(), hang.thrown());
                                });
            } catch (FunctionFailure e) {
                throw new IllegalStateException(failed + e.thrown(), e.thrown());
            }
        }
        return String.join("\n\n", blocks) + "\n";
    }

    private static List<String> section(
            NamedFunction named, ClassLoader loader, DataTypeFactory types)
            throws ClassNotFoundException {
        UserDefinedFunction function =
                UserDefinedFunctionHelper.instantiateFunction(loader.loadClass(named.className));
        String kind = function.getKind().name().toLowerCase(Locale.ROOT).replace('_', ' ');

        List<String> blocks = new ArrayList<>();
        blocks.add("## " + Markdown.text(named.name));
        if (!named.description.isBlank()) {
            blocks.add(Markdown.text(named.description));
        }
        blocks.add(Markdown.codeBlock(Signatures.of(named.name, function, types)));
        blocks.add("Kind: " + kind + ". Class: " + Markdown.text(named.className) + ".");
        return blocks;
    }
}

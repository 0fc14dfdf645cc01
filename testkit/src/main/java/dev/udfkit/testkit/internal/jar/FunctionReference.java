package dev.udfkit.testkit.internal.jar;

import dev.udfkit.testkit.internal.core.flink.TypeFactory;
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
            blocks.add("No class in the jar has `@SqlFunction`.");
        }
        for (NamedFunction function : functions) {
            try {
                blocks.addAll(section(function, loader, types));
            } catch (ClassNotFoundException | RuntimeException | LinkageError e) {
                throw new IllegalStateException(
                        "Flink cannot create " + function.className + " and infer its types: " + e,
                        e);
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

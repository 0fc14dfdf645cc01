package dev.udfkit.runner.internal;

import static java.util.stream.Collectors.toList;

import dev.udfkit.processor.internal.CompiledChecker;
import dev.udfkit.testkit.internal.command.Terminal;
import dev.udfkit.testkit.internal.core.result.Finding;
import dev.udfkit.testkit.internal.core.result.Grade;
import dev.udfkit.testkit.internal.jar.FoundFunction;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.tools.Diagnostic;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;

/** What the checker's rules say of the compiled functions. */
final class DeclarationRules {
    private DeclarationRules() {}

    /** By the name of the class. The functions are all from the code. */
    static Map<String, List<Finding>> check(
            Code code, List<FoundFunction> functions, Terminal terminal) throws IOException {
        Map<String, List<Finding>> findings = new HashMap<>();
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        if (javac == null) {
            terminal.warn(
                    "The rules for declarations are left out, because Maven runs on a JRE. Point JAVA_HOME at a JDK.");
            return findings;
        }
        // Ours go first, so that our Flink hides a bundled one.
        List<Path> classPath =
                new ArrayList<>(Code.paths(Code.split(System.getProperty("java.class.path"))));
        classPath.addAll(code.classPath());
        CompiledChecker.check(
                javac,
                classPath,
                functions.stream()
                        .filter(function -> !function.isBase)
                        .map(function -> function.name)
                        .collect(toList()),
                (name, kind, finding, text) -> {
                    if (kind == Diagnostic.Kind.NOTE) {
                        terminal.warn(text);
                    } else {
                        Grade rank = kind == Diagnostic.Kind.ERROR ? Grade.WRONG : Grade.ADVICE;
                        findings.computeIfAbsent(name, unused -> new ArrayList<>())
                                .add(Finding.ofText(finding, text).ranked(rank));
                    }
                });
        return findings;
    }
}

package dev.udfkit.runner.internal;

import dev.udfkit.testkit.internal.command.Testkit;
import dev.udfkit.testkit.internal.core.result.Result;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** The jar check. */
final class JarTask implements Task {
    private final Request request;
    private final Code code;
    private final Set<String> leftAlone;

    /** Functions that must not run, or are already known to fail, are left alone. */
    JarTask(Request request, Code code, Set<String> leftAlone) {
        this.request = request;
        this.code = code;
        this.leftAlone = leftAlone;
    }

    @Override
    public Result blank() {
        return new Result(Result.Of.JAR, code.jar().orElseThrow().getFileName().toString());
    }

    @Override
    public List<Path> classPath() {
        return code.libraries();
    }

    @Override
    public Result run(Function<List<Path>, ClassLoader> loaders) throws IOException {
        return Testkit.checkJar(
                code.jar().orElseThrow(),
                request.javaVersion,
                request.clusterLibraries(),
                leftAlone,
                request.options);
    }
}

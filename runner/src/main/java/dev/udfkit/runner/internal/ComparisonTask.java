package dev.udfkit.runner.internal;

import static java.util.Objects.requireNonNull;

import dev.udfkit.testkit.internal.command.Testkit;
import dev.udfkit.testkit.internal.core.result.Result;
import dev.udfkit.testkit.internal.jar.FoundFunction;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/**
 * The comparison of one function with its released version, or the part of it that needs that
 * version's Flink.
 */
final class ComparisonTask implements Task {
    private final FunctionTask current;
    private final FoundFunction released;
    private final Code releasedCode;
    private final String stateFile;
    private final boolean records;

    /**
     * @param records whether it only writes the released version's state into the file
     */
    ComparisonTask(FunctionTask current, FoundFunction released, Path stateFile, boolean records) {
        this.current = current;
        this.released = released;
        this.releasedCode = requireNonNull(current.request.released);
        this.stateFile = stateFile.toString();
        this.records = records;
    }

    @Override
    public Result blank() {
        return current.blank();
    }

    @Override
    public List<Path> classPath() {
        return records ? releasedCode.classPath() : current.code.shippedClassPath();
    }

    @Override
    public Result run(Function<List<Path>, ClassLoader> loaders) {
        Request request = current.request;
        ClassLoader ofReleased = loaders.apply(releasedCode.classPath());
        return records
                ? Testkit.recordFunction(
                        released,
                        ofReleased,
                        current.isAllowed(),
                        request.options,
                        current.settings,
                        Path.of(stateFile))
                : Testkit.compareFunction(
                        current.function,
                        released,
                        List.of(loaders.apply(classPath()), ofReleased),
                        current.isAllowed(),
                        request.options,
                        current.settings,
                        request.releasedFlink(),
                        Path.of(stateFile));
    }
}

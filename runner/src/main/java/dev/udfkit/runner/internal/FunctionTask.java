package dev.udfkit.runner.internal;

import dev.udfkit.testkit.internal.command.Testkit;
import dev.udfkit.testkit.internal.core.result.Result;
import dev.udfkit.testkit.internal.core.result.Setting;
import dev.udfkit.testkit.internal.jar.FoundFunction;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The check of one function. */
final class FunctionTask implements Task {
    final Code code;
    final FoundFunction function;
    final Request request;
    final List<Setting> settings;
    private final List<String> siblings;

    FunctionTask(
            Request request,
            Code code,
            FoundFunction function,
            List<Setting> settings,
            List<String> siblings) {
        this.settings = settings;
        this.siblings = siblings;
        this.request = request;
        this.code = code;
        this.function = function;
    }

    @Override
    public Result blank() {
        return new Result(Result.Of.FUNCTION, function.name);
    }

    @Override
    public List<Path> classPath() {
        return code.classPath();
    }

    @Override
    public Result run(Function<List<Path>, ClassLoader> loaders) {
        return Testkit.checkFunction(
                function,
                loaders.apply(classPath()),
                isAllowed(),
                request.options,
                settings,
                siblings);
    }

    boolean isAllowed() {
        return request.allowed.has(function.name);
    }

    /** Why it needs no worker. */
    Optional<String> whyLeftOut() {
        if (request.except.has(function.name)) {
            return Optional.of("It is named in udfkit.except.");
        }
        return Optional.of(
                        "It is an anonymous or local class, which only its own program can make.")
                .filter(reason -> function.isAnonymous());
    }
}

package dev.udfkit.testkit.internal.law;

import dev.udfkit.testkit.Law;
import dev.udfkit.testkit.internal.function.SqlSubject;
import dev.udfkit.testkit.internal.memory.Workbench;
import dev.udfkit.testkit.internal.report.Mismatch;
import dev.udfkit.testkit.internal.scenario.Scenario;
import dev.udfkit.testkit.internal.value.Words;
import java.lang.reflect.Field;
import java.util.concurrent.ExecutorService;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.jspecify.annotations.Nullable;

/** What {@code open} starts, {@code close} stops. */
final class OpenAndClose extends LawCheck<Workbench> {
    OpenAndClose(Workbench bench) {
        super(Law.OPEN_AND_CLOSE, bench);
    }

    @Override
    void verify(Scenario scenario) {
        Object first = openAndClose();
        Object second = openAndClose();
        for (Field field : FieldUtils.getAllFieldsList(first.getClass())) {
            if (!field.getDeclaringClass().getName().startsWith("org.apache.flink.")) {
                Object resource = read(field, first);
                // What two instances share is not theirs to stop.
                if (resource != read(field, second) && isRunning(resource)) {
                    stop(resource);
                    stop(read(field, second));
                    throw new Mismatch(
                            new Words("stopped"),
                            "the field " + field.getName() + " after close",
                            new Words("running"));
                }
            }
        }
    }

    private Object openAndClose() {
        bench.newTrace();
        bench.trace().add("call", "open", "");
        bench.trace().add("call", "close", "");
        return ((SqlSubject) bench.subject()).openedAndClosed(bench.signature());
    }

    private static @Nullable Object read(Field field, Object function) {
        try {
            return FieldUtils.readField(field, function, true);
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    private static boolean isRunning(@Nullable Object resource) {
        return resource instanceof ExecutorService && !((ExecutorService) resource).isShutdown();
    }

    private static void stop(@Nullable Object resource) {
        if (resource instanceof ExecutorService) {
            ((ExecutorService) resource).shutdownNow();
        }
    }

    @Override
    int scenarios(int share) {
        return 0;
    }

    @Override
    String headline() {
        return "leaves a thread pool running after close.";
    }

    @Override
    String advice() {
        return "Flink opens and closes the function in every task, again after each restart, and in the planner\nfor a call on literals. Release in close() what open() acquires, even if no row came.";
    }
}

package dev.udfkit.runner.internal;

import dev.udfkit.testkit.internal.check.Listeners;
import dev.udfkit.testkit.internal.check.Result;
import dev.udfkit.testkit.internal.core.search.Finding;
import dev.udfkit.testkit.internal.page.Entries;
import dev.udfkit.testkit.internal.page.PageEntry;
import dev.udfkit.testkit.internal.page.Remark;
import dev.udfkit.testkit.internal.page.SourceFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.table.api.ValidationException;
import org.jspecify.annotations.Nullable;

/** How one check of the testkit has ended. */
final class Attempt {
    final @Nullable Throwable thrown;
    private final Result result;

    private Attempt(Result result, @Nullable Throwable thrown) {
        this.result = result;
        this.thrown = thrown;
    }

    static Attempt of(Runnable check) {
        List<Attempt> heard = new ArrayList<>();
        Listeners.Listener listener = (result, thrown) -> heard.add(new Attempt(result, thrown));
        Listeners.add(listener);
        try {
            check.run();
        } catch (AssertionError | RuntimeException | LinkageError e) {
            if (heard.isEmpty()) {
                throw e;
            }
        } finally {
            Listeners.remove(listener);
        }
        return heard.get(heard.size() - 1);
    }

    boolean isRejection() {
        return ExceptionUtils.indexOfType(thrown, ValidationException.class) >= 0
                && missingLibrary().isEmpty();
    }

    /** Whether some law has held, and no call has hung or filled the heap. */
    boolean hasRunThrough() {
        return !result.laws.passed().isEmpty()
                && !result.laws.hasEnded()
                && !result.plans.hasEnded()
                && missingLibrary().isEmpty();
    }

    Optional<Finding> settledByASetting() {
        return result.findings().stream()
                .filter(finding -> finding.settling().isPresent())
                .findFirst();
    }

    PageEntry entry(Class<?> function, SourceFiles sources) {
        return missingLibrary()
                .or(() -> MissingConfiguration.behind(function, result, thrown))
                .map(remark -> Entries.of(function).add(remark))
                .orElseGet(() -> Entries.of(function, result, thrown, sources));
    }

    private Optional<Remark> missingLibrary() {
        return Stream.concat(Stream.of(thrown), result.findings().stream().map(Finding::thrown))
                .flatMap(each -> MissingLibrary.behind(result.definition().name(), each).stream())
                .findFirst();
    }
}

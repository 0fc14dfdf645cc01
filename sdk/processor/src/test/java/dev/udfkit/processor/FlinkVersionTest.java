package dev.udfkit.processor;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.util.JavacTask;
import dev.udfkit.processor.internal.model.FlinkVersion;
import dev.udfkit.processor.internal.model.Mirrors;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.apache.flink.table.types.logical.utils.LogicalTypeParser;
import org.junit.jupiter.api.Test;

/** Holds what the checker concludes from public classes to the Flink that the tests run on. */
class FlinkVersionTest {
    private final JavacTask javac =
            (JavacTask)
                    ToolProvider.getSystemJavaCompiler()
                            .getTask(
                                    null, null, null, List.of("-cp", Javac.CLASS_PATH), null, null);
    private final FlinkVersion version = new Mirrors(javac.getElements(), javac.getTypes()).flink();

    @Test
    void knowsTheKeywordsOfFlinksParser() throws Exception {
        Object[] keywords =
                Class.forName(LogicalTypeParser.class.getName() + "$Keyword").getEnumConstants();

        assertThat(version.typeKeywords())
                .containsExactlyInAnyOrderElementsOf(
                        Stream.of(keywords).map(Object::toString).toList());
    }

    @Test
    void tellsTheSupportedVersionsApart() {
        boolean isFlink2 = !Javac.FLINK.startsWith("1.");

        assertThat(List.of(version.isTwoOrLater(), version.callsAsyncTablesFromSql()))
                .containsOnly(isFlink2);
    }
}

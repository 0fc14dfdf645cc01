package dev.udfkit.testkit.internal.code.probe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.udfkit.testkit.internal.code.FunctionCode;
import java.lang.reflect.Method;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.apache.flink.types.Row;
import org.junit.jupiter.api.Test;
import org.junit.platform.commons.support.ReflectionSupport;

class ProbedLoaderTest {
    private final ProbedLoader loader = new ProbedLoader(FunctionCode.of(StringUtils.class));

    @Test
    void everyClassOfALibraryPassesTheVerifierWithProbes() {
        List<Class<?>> originals =
                ReflectionSupport.findAllClassesInPackage(
                        "org.apache.commons.lang3", type -> true, name -> true);

        assertThat(originals)
                .hasSizeGreaterThan(200)
                .allSatisfy(
                        original -> {
                            Class<?> copy = Class.forName(original.getName(), false, loader);

                            // Asking for its methods links the class, and so verifies it.
                            assertThat(copy.getDeclaredMethods())
                                    .hasSizeGreaterThanOrEqualTo(
                                            original.getDeclaredMethods().length);
                            assertThat(copy.getClassLoader()).isSameAs(loader);
                        });
    }

    @Test
    void copyAnswersAsTheOriginalAndTellsItsWay() throws ReflectiveOperationException {
        Method abbreviate =
                loader.loadClass(StringUtils.class.getName())
                        .getMethod("abbreviate", String.class, int.class);
        Set<Long> ways = new HashSet<>();

        for (String text : List.of("", "one", "two", "a long text")) {
            loader.probes().begin(false);
            assertThat(abbreviate.invoke(null, text, 6)).isEqualTo(StringUtils.abbreviate(text, 6));
            ways.add(loader.probes().end().fingerprint());
        }

        assertThat(ways).hasSize(3);
    }

    @Test
    void classesOfOthersAreShared() throws ClassNotFoundException {
        assertThat(loader.loadClass(Row.class.getName())).isSameAs(Row.class);
    }
}

package dev.udfkit.processor;

import static dev.udfkit.processor.Aggregates.NEAR_MISS;
import static dev.udfkit.processor.Aggregates.WRONG_RETRACT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.udfkit.processor.Javac.Message;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.Processor;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs the processor as Gradle does: from a class loader of its own and, since it is incremental,
 * behind a wrapper that hides javac's task.
 */
class BuildToolsTest {
    private static final Path CHECKER = Path.of("target/classes");

    @TempDir Path output;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void eachFindingAppearsOnceInTheModeOfEitherOption(boolean wrapped) throws Exception {
        // Another test may have left one, of a compilation that it never finished.
        Set<String> before = System.getProperties().stringPropertyNames();
        assertThat(compile(wrapped, WRONG_RETRACT))
                .extracting(Message::name)
                .containsExactly("RetractMismatch");
        for (String option : List.of("-Audfkit.checks=", "-Xplugin:udfkit ")) {
            assertThat(compile(wrapped, WRONG_RETRACT, option + "off")).isEmpty();
            assertThat(compile(wrapped, NEAR_MISS, option + "strict"))
                    .extracting(Message::isError)
                    .containsExactly(true);
        }
        assertThat(System.getProperties().stringPropertyNames())
                .filteredOn(name -> name.startsWith("udfkit.compilation"))
                .isSubsetOf(before);
    }

    @Test
    void optionsThatContradictEachOtherAreAnError() throws Exception {
        assertThat(compile(true, "", "-Xplugin:udfkit off", "-Audfkit.checks=strict"))
                .extracting(Message::text)
                .containsExactly(
                        "-Xplugin:\"udfkit off\" contradicts -Audfkit.checks=strict. Remove one of them.");
    }

    @Test
    void declarationsAreCheckedWhereThereIsNeitherPluginNorTask() {
        Map<String, String> sources = Map.of("Sum", Aggregates.with(WRONG_RETRACT));

        assertThat(
                        Javac.compileWithoutPlugin(
                                sources, output, behindAWrapper(new UdfkitProcessor())))
                .extracting(Message::name)
                .containsExactly("RetractMismatch");
    }

    @Test
    void theJarDeclaresItsProcessorIncremental() {
        assertThat(CHECKER.resolve("META-INF/gradle/incremental.annotation.processors"))
                .hasContent(UdfkitProcessor.class.getName() + ",isolating");
    }

    private List<Message> compile(boolean wrapped, String members, String... options)
            throws Exception {
        try (URLClassLoader loader =
                new URLClassLoader(
                        new URL[] {CHECKER.toUri().toURL()},
                        ClassLoader.getPlatformClassLoader())) {
            Processor processor =
                    loader.loadClass(UdfkitProcessor.class.getName())
                            .asSubclass(Processor.class)
                            .getConstructor()
                            .newInstance();
            return Javac.compile(
                    Map.of("Sum", Aggregates.with(members)),
                    output,
                    wrapped ? behindAWrapper(processor) : processor,
                    options);
        }
    }

    private static Processor behindAWrapper(Processor processor) {
        return proxy(
                Processor.class,
                (self, method, arguments) -> {
                    if (method.getName().equals("init")) {
                        Object real = arguments[0];
                        arguments[0] =
                                proxy(
                                        ProcessingEnvironment.class,
                                        (wrapper, getter, none) -> getter.invoke(real));
                    }
                    return method.invoke(processor, arguments);
                });
    }

    static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(
                Proxy.newProxyInstance(
                        BuildToolsTest.class.getClassLoader(), new Class<?>[] {type}, handler));
    }
}

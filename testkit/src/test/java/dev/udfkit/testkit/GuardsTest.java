package dev.udfkit.testkit;

import static dev.udfkit.testkit.UdfAssertions.assertThatAggregate;
import static dev.udfkit.testkit.UdfAssertions.assertThatScalar;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.udfkit.testkit.internal.code.FunctionCode;
import java.io.File;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.io.Serializable;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.SimpleDateFormat;
import java.time.InstantSource;
import java.util.Date;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import org.apache.flink.table.functions.AggregateFunction;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.ScalarFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.LoggerFactory;

/** What the kit reads from a function's code, however that is reached. */
public class GuardsTest {
    /** Never set, so that a guard which fails does no harm. */
    private static volatile boolean armed;

    private static final Set<String> SEEN = ConcurrentHashMap.newKeySet();

    public static class Deletes extends ScalarFunction {
        public String eval(String name, Integer times) {
            SEEN.add(name + times);
            return armed && new File(name).delete() ? "" : name;
        }
    }

    public static class DeletesStatically extends ScalarFunction {
        public static boolean eval(String name) {
            return armed && Stream.of(name).map(File::new).allMatch(File::delete);
        }
    }

    public static class DeletesThroughALibrary extends ScalarFunction {
        public boolean eval(String name) {
            return armed && FileUtils.deleteQuietly(new File(name));
        }
    }

    public static class DeletesThroughAField extends ScalarFunction {
        private transient Predicate<String> purge;

        @Override
        public void open(FunctionContext context) {
            purge = name -> armed && new File(name).delete();
        }

        public boolean eval(String name) {
            return purge.test(name);
        }
    }

    public static class DeletesThroughAnInterface extends ScalarFunction {
        private transient Predicate<String> purge;

        @Override
        public void open(FunctionContext context) {
            purge = new Purge();
        }

        public boolean eval(String name) {
            return purge.test(name);
        }
    }

    static class Purge implements Predicate<String> {
        @Override
        public boolean test(String name) {
            return armed && new File(name).delete();
        }
    }

    public static class DeletesInACallback extends ScalarFunction {
        @SuppressWarnings("UnnecessaryLambda") // The guard must find a lambda in a constant.
        private static final Function<String, Boolean> PURGE =
                name -> armed && new File(name).delete();

        public Boolean eval(String name) {
            return Optional.ofNullable(name).map(PURGE).orElse(null);
        }
    }

    public static class DeletesInALoader extends ScalarFunction {
        private transient ThreadLocal<Boolean> purged;

        @Override
        public void open(FunctionContext context) {
            purged =
                    new ThreadLocal<>() {
                        @Override
                        protected Boolean initialValue() {
                            return armed && new File("cache").delete();
                        }
                    };
        }

        public Boolean eval(String name) {
            return purged.get();
        }
    }

    /** Only another program saves one. */
    static class Draft implements Serializable {
        int length(String text) {
            return text.length();
        }

        void save(Path file) throws IOException {
            Files.writeString(file, "");
        }
    }

    public static class OnlyReads extends ScalarFunction {
        @Override
        public void close() {
            Stream.<File>empty().forEach(File::delete);
        }

        public long eval(String name) throws IOException {
            return armed
                    ? Files.copy(Path.of(name), OutputStream.nullOutputStream())
                    : new Draft().length(name);
        }
    }

    public static class FetchesThroughALibrary extends ScalarFunction {
        public String eval(String address) throws IOException {
            return armed ? IOUtils.toString(URI.create(address), UTF_8) : "";
        }
    }

    public static class WritesAtRandom extends ScalarFunction {
        public boolean eval(String name) throws IOException {
            if (armed) {
                new RandomAccessFile(name, "rw").close();
            }
            return armed;
        }
    }

    public static class StartsAProcess extends ScalarFunction {
        public boolean eval(String name) throws IOException {
            return armed && new ProcessBuilder(name).start().isAlive();
        }
    }

    public static class Archive extends AggregateFunction<Long, long[]> {
        @Override
        public long[] createAccumulator() {
            return new long[1];
        }

        public void accumulate(long[] rows, String name) throws IOException {
            SEEN.add(name);
            rows[0]++;
            if (armed) {
                Files.writeString(Path.of(name), "");
            }
        }

        public void retract(long[] rows, String name) {
            SEEN.add(name);
            rows[0]--;
        }

        @Override
        public Long getValue(long[] rows) {
            return rows[0];
        }
    }

    public static class UnpacksAndLogs extends ScalarFunction {
        private transient Path model;

        @Override
        public void open(FunctionContext context) throws IOException {
            model = Files.write(Files.createTempFile("model", ".bin"), "7".getBytes(UTF_8));
        }

        public Long eval(Integer n) throws IOException {
            LoggerFactory.getLogger(getClass()).trace("{}", n);
            try (RandomAccessFile file = new RandomAccessFile(model.toFile(), "r")) {
                return n == null ? null : n + file.length();
            }
        }

        @Override
        public void close() throws IOException {
            Files.delete(model);
        }
    }

    public static class CallsOutStatically extends ScalarFunction {
        public static boolean eval(int port) throws IOException {
            return armed && new Socket(InetAddress.getLoopbackAddress(), port).isConnected();
        }
    }

    public static class CallsOutWhenCopied extends ScalarFunction {
        public int eval(int n) {
            return n;
        }

        private void readObject(ObjectInputStream in) throws IOException {
            if (armed) {
                new Socket(InetAddress.getLoopbackAddress(), in.readInt()).close();
            }
        }
    }

    public static class StaticDay extends ScalarFunction {
        @SuppressWarnings("JavaUtilDate")
        public static String eval(long millis) {
            return new SimpleDateFormat("yyyy-MM-dd", Locale.ROOT).format(new Date(millis));
        }
    }

    public static class Today extends ScalarFunction {
        public Long eval(Long unused) {
            return InstantSource.system().millis() / 86_400_000L;
        }
    }

    @ParameterizedTest
    @ValueSource(
            classes = {
                Deletes.class,
                DeletesStatically.class,
                DeletesThroughALibrary.class,
                DeletesThroughAField.class,
                DeletesThroughAnInterface.class,
                DeletesInACallback.class,
                DeletesInALoader.class,
                WritesAtRandom.class,
                StartsAProcess.class
            })
    void functionThatCanDoHarmGetsNoGeneratedValues(Class<? extends ScalarFunction> function) {
        assertThatThrownBy(() -> assertThatScalar(function).obeysLaws())
                .hasMessageContaining("was not run, because it can change files or start a process")
                .hasMessageContaining(".withValues(0, ");
    }

    @Test
    void samplesAndOtherChecksAreNoWayAround(@TempDir Path folder) {
        SEEN.clear();

        assertThatThrownBy(
                        () ->
                                assertThatScalar(Deletes.class)
                                        .withSamples(0, "a")
                                        .withConstant(1, 1)
                                        .obeysLaws())
                .hasMessageContaining(".withValues(0, ")
                .hasMessageNotContaining(".withValues(1, ");
        assertThatThrownBy(() -> assertThatAggregate(Archive.class).profile())
                .hasMessageContaining("was not run");
        assertThatThrownBy(
                        () ->
                                assertThatAggregate(Archive.class)
                                        .canRestore(folder.resolve("state")))
                .hasMessageContaining("was not run");
        assertThat(SEEN).isEmpty();
    }

    @Test
    void itGetsTheTestsValuesAndNoOthers() {
        SEEN.clear();

        assertThatScalar(Deletes.class).withValues(0, "a", "b").withConstant(1, 1).obeysLaws();
        assertThatScalar(Deletes.class).given("c", 2).returns("c");
        assertThatAggregate(Archive.class).withValues(0, "x", "y").obeysLaws();

        assertThat(SEEN).containsOnly("a1", "b1", "c2", "x", "y");
    }

    @Test
    void loggingAndATemporaryFileAreUsual() {
        assertThat(assertThatScalar(UnpacksAndLogs.class).obeysLaws().linesNotRun()).isEmpty();
        assertThat(FunctionCode.of(OnlyReads.class).effects().harm()).isEmpty();
    }

    @Test
    void urlThatALibraryOpensIsTheNetwork() {
        assertThat(FunctionCode.of(FetchesThroughALibrary.class).effects().outside()).isPresent();
    }

    @ParameterizedTest
    @ValueSource(classes = {CallsOutStatically.class, CallsOutWhenCopied.class})
    void everyMethodThatFlinkCallsIsRead(Class<?> function) {
        assertThat(FunctionCode.of(function).effects().outside())
                .get()
                .asString()
                .startsWith("Socket.<init> in ");
    }

    @Test
    void staticEvalIsHeldToTheTimeZone() {
        assertThatThrownBy(() -> assertThatScalar(StaticDay.class).obeysLaws())
                .hasMessageStartingWith("[DefaultTimeZone]");
    }

    @Test
    void instantSourceIsAClock() {
        assertThatThrownBy(() -> assertThatScalar(Today.class).obeysLaws())
                .hasMessageStartingWith("[WallClock]");
    }
}

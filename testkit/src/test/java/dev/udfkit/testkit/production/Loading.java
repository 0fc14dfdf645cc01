package dev.udfkit.testkit.production;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.ScalarFunction;

/**
 * Functions that depend on how their classes are loaded, and their twins. The labels are
 * model-labelled.
 */
@SuppressWarnings("StaticAssignmentInConstructor") // The faults are meant.
public final class Loading {
    private static final String WORDS = "fillers.txt";

    private Loading() {}

    /** Whether a word is a filler. */
    public abstract static class IsFiller extends ScalarFunction {
        private transient List<String> words;

        @Override
        public void open(FunctionContext context) throws Exception {
            try (InputStream in = list()) {
                words =
                        in == null
                                ? List.of()
                                : new String(in.readAllBytes(), StandardCharsets.UTF_8)
                                        .lines()
                                        .toList();
            }
        }

        public Boolean eval(String word) {
            return word == null ? null : words.contains(word);
        }

        protected abstract InputStream list() throws Exception;
    }

    public static final class Broken {
        /** The planner runs it, and does not leave its failure to the tasks. */
        public static class AsksTheThreadInAnInitializer extends ScalarFunction {
            private static final String LIST =
                    Objects.requireNonNull(
                                    Thread.currentThread()
                                            .getContextClassLoader()
                                            .getResource(WORDS))
                            .getProtocol();

            public Boolean eval(String word) {
                return !LIST.isEmpty();
            }
        }

        public static class SizesAFileInItsConstructor extends ScalarFunction {
            private final long size =
                    new File(getClass().getResource("/" + WORDS).getFile()).length();

            public Boolean eval(String word) {
                return size > 0;
            }
        }

        public static class FillsAStaticField extends ScalarFunction {
            private static final Set<String> FILLERS = new HashSet<>();

            public FillsAStaticField() {
                FILLERS.add("the");
            }

            public Boolean eval(String word) {
                return word == null ? null : FILLERS.contains(word);
            }
        }

        public static class SetsAStaticField extends ScalarFunction {
            private static String filler;

            public SetsAStaticField() {
                setUp();
            }

            public Boolean eval(String word) {
                return filler.equals(word);
            }

            private static void setUp() {
                filler = "the";
            }
        }

        public static class AsksTheThread extends IsFiller {
            @Override
            protected InputStream list() {
                return Thread.currentThread().getContextClassLoader().getResourceAsStream(WORDS);
            }
        }

        public static class AsksTheSystem extends IsFiller {
            @Override
            protected InputStream list() {
                return ClassLoader.getSystemResourceAsStream(WORDS);
            }
        }

        public static class ReadsAFile extends IsFiller {
            @Override
            protected InputStream list() throws Exception {
                return Files.newInputStream(Path.of(getClass().getResource("/" + WORDS).toURI()));
            }
        }
    }

    public static final class Correct {
        public static class OpensASibling extends IsFiller {
            @Override
            protected InputStream list() throws IOException {
                String root = getClass().getPackageName().replaceAll("\\w+\\.?", "../");
                return new URL(getClass().getResource("Loading.class"), root + WORDS).openStream();
            }
        }

        public static class IsNeverFolded extends Broken.AsksTheThread {
            @Override
            public boolean supportsConstantFolding() {
                return false;
            }
        }

        public static class RefillsOnArrival extends ScalarFunction {
            private static volatile String filler;

            public RefillsOnArrival() {
                filler = "the";
            }

            public Boolean eval(String word) {
                return filler.equals(word);
            }

            private void readObject(ObjectInputStream in)
                    throws IOException, ClassNotFoundException {
                in.defaultReadObject();
                filler = "the";
            }
        }

        public static class OpensTheUrl extends IsFiller {
            @Override
            protected InputStream list() throws IOException {
                return getClass().getResource("/" + WORDS).openStream();
            }
        }

        /** The planner leaves a call that throws to the tasks. */
        public static class InsistsOnTheThread extends IsFiller {
            @Override
            protected InputStream list() {
                return Objects.requireNonNull(
                        Thread.currentThread().getContextClassLoader().getResourceAsStream(WORDS));
            }
        }

        public static class FallsBackToItsClass extends IsFiller {
            @Override
            protected InputStream list() {
                InputStream in =
                        Thread.currentThread().getContextClassLoader().getResourceAsStream(WORDS);
                return in != null ? in : getClass().getResourceAsStream("/" + WORDS);
            }
        }

        public static class CountsItsInstances extends ScalarFunction {
            private static final AtomicInteger MADE = new AtomicInteger();

            public CountsItsInstances() {
                MADE.incrementAndGet();
            }

            public Boolean eval(String word) {
                return MADE.get() >= 0 && "the".equals(word);
            }
        }
    }
}

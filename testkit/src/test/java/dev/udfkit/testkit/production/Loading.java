package dev.udfkit.testkit.production;

import java.io.IOException;
import java.io.InputStream;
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
                return "the".equals(word);
            }
        }
    }
}

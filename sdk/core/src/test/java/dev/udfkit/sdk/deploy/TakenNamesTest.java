package dev.udfkit.sdk.deploy;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.InputGroup;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.api.internal.TableEnvironmentImpl;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.module.CoreModule;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compares the processor's lists of names with what the running Flink does when each is called. */
public class TakenNamesTest {
    /** Taken in some of the supported versions only. */
    private static final String UNSETTLED = "bitmap date inet_aton percentile qualify url_decode";

    private final TableEnvironment session = Sessions.with();

    /** Takes anything, and returns a type that no built-in does. */
    public static class Marker extends ScalarFunction {
        public byte[][] eval(@DataTypeHint(inputGroup = InputGroup.ANY) Object... arguments) {
            return new byte[0][];
        }
    }

    @Test
    void reportsExactlyTheNamesThatDoNotReachTheFunction(@TempDir Path folder) throws Exception {
        Set<String> names = candidates();
        Map<String, String> expected = new TreeMap<>();
        for (String name : names) {
            session.createTemporaryFunction("`" + name + "`", Marker.class);
            if (!reaches(name)) {
                expected.put(name, reaches("`" + name + "`") ? "ReservedName" : "BuiltInName");
            }
        }

        String source =
                names.stream()
                        .map(
                                name ->
                                        "@SqlFunction(name = \"%1$s\") public static class F_%1$s extends Base {}"
                                                .formatted(name))
                        .collect(
                                joining(
                                        "\n",
                                        "public class All { public static class Base extends ScalarFunction { public int eval() { return 0; } }\n",
                                        "}"));
        Map<String, String> reported = new TreeMap<>();
        Pattern.compile("\\[(\\w+Name)] [^']*'(\\w+)'")
                .matcher(new Build(folder).findingsOf(source))
                .results()
                .forEach(finding -> reported.put(finding.group(2), finding.group(1)));

        assertThat(expected)
                .containsEntry("hash", "ReservedName")
                .containsEntry("abs", "BuiltInName");
        assertThat(reported).containsExactlyInAnyOrderEntriesOf(expected);
    }

    private Set<String> candidates() throws ReflectiveOperationException {
        ClassLoader planner =
                ((TableEnvironmentImpl) session).getPlanner().getClass().getClassLoader();
        Class<?> parser =
                planner.loadClass("org.apache.flink.sql.parser.impl.FlinkSqlParserImplConstants");
        Set<String> names = new TreeSet<>();
        Stream.of(
                        Stream.of((String[]) parser.getField("tokenImage").get(null)),
                        CoreModule.INSTANCE.listFunctions(true).stream(),
                        Stream.of(UNSETTLED.split(" ", -1)))
                .flatMap(words -> words)
                .map(word -> word.replace("\"", "").toLowerCase(Locale.ROOT))
                .filter(word -> word.matches("[a-z]\\w*"))
                .forEach(names::add);
        return names;
    }

    private boolean reaches(String name) {
        try {
            return session
                    .sqlQuery("SELECT %1$s('a'), %1$s('a', 'b'), %1$s(1)".formatted(name))
                    .getResolvedSchema()
                    .getColumnDataTypes()
                    .stream()
                    .allMatch(
                            type ->
                                    type.getLogicalType()
                                            .equals(
                                                    DataTypes.ARRAY(DataTypes.BYTES())
                                                            .getLogicalType()));
        } catch (RuntimeException | AssertionError refused) {
            return false;
        }
    }
}

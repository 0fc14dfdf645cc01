package dev.udfkit.testkit;

import static dev.udfkit.testkit.UdfAssertions.assertThatScalar;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.udfkit.testkit.fixtures.Calls;
import dev.udfkit.testkit.internal.core.flink.ConvertedType;
import dev.udfkit.testkit.internal.core.flink.Literals;
import dev.udfkit.testkit.internal.core.function.Options;
import dev.udfkit.testkit.internal.core.function.Target;
import dev.udfkit.testkit.internal.core.scenario.FoundInputs;
import dev.udfkit.testkit.internal.core.scenario.ScenarioGenerator;
import dev.udfkit.testkit.internal.core.scenario.Shape;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Generated values of every type survive the way to a function and back. */
class AllTypesTest {
    static Stream<String> types() {
        return Stream.of(
                "BOOLEAN",
                "TINYINT",
                "SMALLINT",
                "INT NOT NULL",
                "BIGINT",
                "FLOAT",
                "DOUBLE",
                "DECIMAL(2, 2)",
                "DECIMAL(38, 18)",
                "CHAR(3)",
                "VARCHAR(2)",
                "STRING",
                "BINARY(2)",
                "BYTES",
                "DATE",
                "TIME(0)",
                "TIME(3)",
                "TIMESTAMP(0)",
                "TIMESTAMP(9)",
                "TIMESTAMP_LTZ(3)",
                "TIMESTAMP_LTZ(9)",
                "INTERVAL SECOND(3)",
                "INTERVAL MONTH",
                "ARRAY<INT>",
                "ARRAY<ARRAY<STRING NOT NULL>>",
                "MAP<STRING, ARRAY<DOUBLE>>",
                "MULTISET<DATE>",
                "ROW<a BYTES, b ROW<c DECIMAL(5, 1), d MAP<INT, INT>>>");
    }

    @ParameterizedTest
    @MethodSource("types")
    void plainValuesRoundTrip(String type) {
        Options options = Options.NONE.with(Options.ARGUMENT_TYPES, List.of(DataTypes.of(type)));
        Target target = Targets.of(Calls.Identity.class, options);
        ConvertedType sqlType = target.signature().arguments().get(0);
        ScenarioGenerator generator = new ScenarioGenerator(target, options, new FoundInputs());
        Literals literals = Literals.exact(getClass().getClassLoader());
        Random dice = new Random(1);
        Set<Object> seen = new HashSet<>();

        for (int i = 0; i < 200; i++) {
            generator
                    .next(dice, Shape.INSERTS.withAnyNumbers().upTo(5))
                    .addedRows()
                    .forEach(row -> seen.add(row.get(0)));
        }

        assertThat(seen)
                .hasSizeGreaterThan(2)
                .allSatisfy(
                        value -> {
                            assertThat(sqlType.fromJava(sqlType.toJava(value))).isEqualTo(value);
                            assertThat(sqlType.deserialize(sqlType.serialize(value)))
                                    .isEqualTo(value);
                            assertThat(literals.read(sqlType.toJava(value), sqlType.dataType()))
                                    .isEqualTo(value);
                        });
        assertThat(seen.contains(null)).isEqualTo(sqlType.logicalType().isNullable());
    }

    @ParameterizedTest
    @ValueSource(strings = {"VARIANT", "BITMAP"})
    void typesOfNewerFlinksAreGenerated(String type) {
        assumeTrue(
                Arrays.stream(LogicalTypeRoot.values()).anyMatch(root -> root.name().equals(type)));

        assertThat(
                        assertThatScalar(Calls.Identity.class)
                                .withArgumentTypes(type)
                                .obeysLaws()
                                .toString())
                .doesNotContain("every call gave");
    }

    @Tag("slow")
    @ParameterizedTest
    @MethodSource("types")
    void clusterAgreesWithMemory(String type) {
        assertThat(
                        assertThatScalar(Calls.Identity.class)
                                .withArgumentTypes(type)
                                .onCluster()
                                .obeysLaws()
                                .passedPlans())
                .contains(Plan.COLUMNS);
    }
}

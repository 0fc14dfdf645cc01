package dev.udfkit.sdk.deploy;

import static dev.udfkit.sdk.deploy.Build.upperCase;
import static dev.udfkit.testkit.deploy.JarAssert.assertThatJar;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.udfkit.testkit.deploy.DeploymentFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.flink.table.api.TableEnvironment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeploymentFilesTest {
    @TempDir Path folder;

    @ParameterizedTest
    @CsvSource({
        "temporary, CREATE TEMPORARY FUNCTION",
        "catalog, CREATE FUNCTION",
        "system, CREATE TEMPORARY SYSTEM FUNCTION"
    })
    void createsEachFunctionInOrderOfName(String kind, String create) throws IOException {
        String nested = upperCase("Inner", "alpha").replace("public class", "public static class");
        Path jar =
                new Build(folder)
                        .compile(upperCase("A", "Beta"), "public class Z {" + nested + "}")
                        .jar();

        DeploymentFiles.write(jar, "s3://jars/f.jar", kind);

        assertThat(script())
                .hasContent(
                        """
                        %1$s `alpha` AS 'com.acme.udf.Z$Inner' USING JAR 's3://jars/f.jar';
                        %1$s `Beta` AS 'com.acme.udf.A' USING JAR 's3://jars/f.jar';
                        """
                                .formatted(create));
        assertThatJar(jar).withScript(script()).isDeployable();
    }

    @ParameterizedTest
    @CsvSource({
        "a.jar, permanent, 'temporary, catalog or system'",
        "'', catalog, udfkit.jarLocation is empty"
    })
    void refusesAWrongSetting(String location, String kind, String message) throws IOException {
        Path jar = new Build(folder).compile(upperCase("A", "a")).jar();

        assertThatThrownBy(() -> DeploymentFiles.write(jar, location, kind))
                .hasMessageContaining(message);
        assertThat(script()).doesNotExist();
    }

    @Test
    void findsTheAnnotationWhereShadingMovedIt() throws IOException {
        Path jar =
                new Build(folder)
                        .compileIn("shaded", 11, Build.MOVED_ANNOTATION, upperCase("A", "a"))
                        .jar();

        DeploymentFiles.write(jar, "f.jar", "catalog");

        assertThat(script()).hasContent("CREATE FUNCTION `a` AS 'shaded.A' USING JAR 'f.jar';");
    }

    @Test
    void aNameAndAPathStayTextInSql() throws IOException {
        Path jar =
                new Build(folder)
                        .compile(upperCase("A", "größe `'; -- |.牛"))
                        .jar("it's `a`; \"b\" |\n#%20$1.jar");

        DeploymentFiles.write(jar, jar.toString(), "temporary");

        TableEnvironment session = Sessions.with();
        session.executeSql(Files.readString(script()));
        assertThat(session.explainSql("SELECT `größe ``'; -- |.牛`('quiet')")).contains("'QUIET'");
        assertThatJar(jar).withScript(script()).isDeployable();
    }

    @Test
    void aNameAndADescriptionStayTextInMarkdown() throws IOException {
        String function =
                upperCase("A", "_a_b ``` #")
                        .replace(
                                "#\")",
                                "#\", description = \"1. *größe* | `x`\\r\\n# <b>[y](z) &amp; \\\\\")");

        assertThat(referenceOf(function))
                .contains(
                        "\n## \\_a_b \\`\\`\\` \\#\n",
                        "\n1\\. \\*größe\\* \\| \\`x\\`<br>\\# \\<b\\>\\[y\\](z) \\&amp; \\\\\n",
                        "\n````text\n_a_b ``` #(");
    }

    @Test
    void eachOverloadHasItsOwnResult() throws IOException {
        String reference =
                referenceOf(
                        """
                        @SqlFunction(name = "f")
                        public class A extends ScalarFunction {
                            public long eval(int n) { return n; }
                            public @DataTypeHint("DECIMAL(5, 2)") java.math.BigDecimal eval(String... all) { return null; }
                            public String eval(Boolean b, @DataTypeHint(inputGroup = InputGroup.ANY) Object any) { return ""; }
                        }
                        """);

        assertThat(reference.replaceAll("\\w+ (=> )?(?=INT|STRING|BOOLEAN|<)", ""))
                .contains(
                        "f(INT NOT NULL) -> BIGINT NOT NULL\n",
                        "f(STRING...) -> DECIMAL(5, 2)\n",
                        "f(BOOLEAN, <ANY>) -> STRING\n");
    }

    @Test
    void aResultThatFollowsTheArgumentsIsNotGuessed() throws IOException {
        String reference =
                referenceOf(
                        """
                        import org.apache.flink.table.types.inference.*;
                        @SqlFunction(name = "same")
                        public class A extends ScalarFunction {
                            public Object eval(Object value) { return value; }
                            @Override
                            public TypeInference getTypeInference(org.apache.flink.table.catalog.DataTypeFactory types) {
                                return TypeInference.newBuilder()
                                        .inputTypeStrategy(InputTypeStrategies.sequence(InputTypeStrategies.ANY))
                                        .outputTypeStrategy(TypeStrategies.argument(0))
                                        .build();
                            }
                        }
                        """);

        assertThat(reference).contains("same(<ANY>) -> a type that depends on the arguments\n");
    }

    @Test
    void describesAProcessTableFunction() throws IOException {
        assumeFalse(System.getProperty("flink.version").startsWith("1."));

        String reference =
                referenceOf(
                        """
                        @SqlFunction(name = "greet")
                        public class A extends ProcessTableFunction<String> {
                            public void eval(@ArgumentHint(ArgumentTrait.ROW_SEMANTIC_TABLE) org.apache.flink.types.Row input) {}
                        }
                        """);

        assertThat(reference)
                .containsPattern("greet\\(input => .*TABLE.*\\) -> STRING")
                .contains("Kind: process table.");
        assertThatJar(folder.resolve("functions.jar")).withScript(script()).isDeployable();
    }

    private String referenceOf(String source) throws IOException {
        DeploymentFiles.write(new Build(folder).compile(source).jar(), "a.jar", "catalog");
        return Files.readString(folder.resolve("functions.md"));
    }

    private Path script() {
        return folder.resolve("functions.sql");
    }
}

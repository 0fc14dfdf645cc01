package dev.udfkit.sdk.deploy;

import static dev.udfkit.sdk.deploy.Build.upperCase;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.udfkit.testkit.deploy.DeploymentFiles;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableEnvironment;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqlFunctionModuleTest {

    private static final String NESTED =
            "public class Outer { "
                    + upperCase("Inner", "nested").replace("public class", "public static class")
                    + " }";

    @TempDir Path folder;
    private Build build;

    @BeforeEach
    void compileTwoFunctions() throws IOException {
        build = new Build(folder).compile(upperCase("Shout", "Shout"), NESTED).module("acme");
    }

    @Test
    void givesEveryFunctionWhateverTheCase() {
        TableEnvironment session = Sessions.with(build.jar());

        session.executeSql("LOAD MODULE acme");

        assertThat(session.explainSql("SELECT SHOUT('a'), nested('b')")).contains("'A'", "'B'");
    }

    @Test
    void givesOnlyTheFunctionsOfItsOwnJar() throws IOException {
        Path other =
                new Build(folder.resolve("other"))
                        .compile(upperCase("Yell", "yell"))
                        .module("other")
                        .jar("other.jar");

        assertThat(functionsOf("other", build.jar(), other)).containsExactly("yell");
    }

    @Test
    void namesTheJarThatHidesItsFunctions() throws IOException {
        Path other =
                new Build(folder.resolve("other"))
                        .compile(upperCase("Shout", "shout").replaceFirst("@SqlFunction.*", ""))
                        .jar("other.jar");
        Path own = build.delete("com/acme/udf/Outer$Inner.class").jar();

        assertThatThrownBy(() -> functionsOf("acme", other, own))
                .rootCause()
                .hasMessageContainingAll(
                        "com.acme.udf.Shout by", "other.jar", "package of its own");
    }

    @Test
    void keepsWhatAPartialBuildDidNotCompile() throws IOException {
        build.compile(upperCase("Yell", "yell"));

        assertOffered("nested", "Shout", "yell");
    }

    @Test
    void followsARename() throws IOException {
        build.compile(upperCase("Shout", "yell"));

        assertOffered("nested", "yell");
    }

    @Test
    void forgetsADeletedClass() throws IOException {
        build.delete("com/acme/udf/Shout.class");
        assertOffered("nested");
    }

    @Test
    void forgetsARemovedAnnotation() throws IOException {
        build.compile(upperCase("Shout", "shout").replaceFirst("@SqlFunction.*", ""));

        assertOffered("nested");
    }

    @Test
    void givesTheFunctionOfAMethodAndRefusesAJarWithoutIt() throws IOException {
        build.compile(
                "public class Shop { @SqlFunction static long grossCents(long net) { return net; } }");
        assertOffered("gross_cents", "nested", "Shout");

        build.delete("com/acme/udf/Shop_GrossCents.class");
        assertThatThrownBy(() -> functionsOf("acme", build.jar("without.jar")))
                .rootCause()
                .hasMessageContainingAll("com.acme.udf.Shop.grossCents", "annotation processor");
    }

    @Test
    void saysWhenNoClassIsAnnotated() throws IOException {
        build.delete("com/acme/udf/Shout.class").delete("com/acme/udf/Outer$Inner.class");

        assertThatThrownBy(() -> functionsOf("acme", build.jar()))
                .rootCause()
                .hasMessageContainingAll("has no function", "@SqlFunction", "Module_acme");
    }

    @Test
    void readsAFolderOfClasses() throws IOException {
        URL[] classes = {build.file("com").getParent().toUri().toURL()};
        try (URLClassLoader loader = new URLClassLoader(classes, getClass().getClassLoader())) {
            TableEnvironment session =
                    TableEnvironment.create(
                            EnvironmentSettings.newInstance().withClassLoader(loader).build());

            assertThat(functionsOf("acme", session)).containsOnly("nested", "Shout");
        }
    }

    @Test
    void readsAPathWithSpaces() {
        assertThat(functionsOf("acme", build.jar("my functions.jar")))
                .containsOnly("nested", "Shout");
    }

    @Test
    void passesOverClassesThatCannotBeLoadedOrOnlyMentionTheAnnotation() throws IOException {
        build.compile(
                        "class Base {}",
                        "class Orphan extends Base {}",
                        "class Reader { SqlFunction seen; }")
                .delete("com/acme/udf/Base.class");

        assertOffered("nested", "Shout");
    }

    @Test
    void refusesTwoLibrariesWithOneName() throws IOException {
        Build library = new Build(folder.resolve("library")).compile(upperCase("Yell", "SHOUT"));
        Files.copy(library.file("com/acme/udf/Yell.class"), build.file("com/acme/udf/Yell.class"));
        Path jar = build.jar();

        assertThatThrownBy(() -> functionsOf("acme", jar))
                .rootCause()
                .hasMessageContaining("com.acme.udf.Shout and com.acme.udf.Yell are both named");
        assertThatThrownBy(() -> DeploymentFiles.write(jar, "a.jar", "catalog"))
                .hasMessageContaining(
                        "Shout and com.acme.udf.Yell in functions.jar are both named");
    }

    @Test
    void refusesAnOption() {
        assertThatThrownBy(
                        () ->
                                Sessions.with(build.jar())
                                        .executeSql("LOAD MODULE acme WITH ('a' = 'b')"))
                .rootCause()
                .hasMessageContaining("Unsupported options");
    }

    /** The module and the script must agree. */
    private void assertOffered(String... names) throws IOException {
        Path jar = build.jar();
        DeploymentFiles.write(jar, "a.jar", "catalog");

        assertThat(functionsOf("acme", jar)).containsExactlyInAnyOrder(names);
        assertThat(Files.readAllLines(jar.resolveSibling("functions.sql")))
                .map(statement -> statement.replaceAll(".*`(.*)`.*", "$1"))
                .containsExactly(names);
    }

    private static List<String> functionsOf(String module, Path... jars) {
        return functionsOf(module, Sessions.with(jars));
    }

    private static List<String> functionsOf(String module, TableEnvironment session) {
        session.executeSql("LOAD MODULE " + module);
        session.useModules(module);
        return List.of(session.listFunctions());
    }
}

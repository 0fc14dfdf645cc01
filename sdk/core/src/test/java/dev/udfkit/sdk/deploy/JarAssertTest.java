package dev.udfkit.sdk.deploy;

import static dev.udfkit.sdk.deploy.Build.upperCase;
import static dev.udfkit.testkit.deploy.JarAssert.assertThatJar;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.udfkit.testkit.deploy.JarAssert;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.flink.table.functions.ScalarFunction;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JarAssertTest {
    private static final String GUAVA = "com.google.common.base.Strings";

    @TempDir Path folder;
    private Build build;

    @BeforeEach
    void startBuild() throws IOException {
        build = new Build(folder);
    }

    @Test
    void acceptsWhatADistributionHas() throws IOException {
        build.compile(
                running(
                        "org.slf4j.LoggerFactory.getLogger(org.apache.commons.lang3.StringUtils.trim(text));"));

        assertThatJar(build.module("acme").jar()).isDeployable();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "if (text.isEmpty()) { com.google.common.base.Strings.nullToEmpty(text); }",
                "java.util.function.UnaryOperator<String> f = com.google.common.base.Strings::nullToEmpty;",
                "Object type = com.google.common.base.Strings[].class;",
                "try { text.trim(); } catch (com.google.common.base.VerifyException e) { return null; }",
                "new Object() { com.google.common.base.Strings field; };"
            })
    void namesALibraryThatOnlyTheTestsHave(String statement) throws IOException {
        assertFails(
                assertThatJar(build.compile(running(statement)).jar()),
                "[MissingClass] com.acme.udf.Function",
                " needs com.google.common.base.",
                "The tests got it from guava-");
    }

    @Test
    void checksAFunctionWithoutTheAnnotation() throws IOException {
        build.compile(running(GUAVA + ".nullToEmpty(text);").replaceFirst("@SqlFunction.*", ""));

        assertFails(assertThatJar(build.jar()), "[MissingClass]", GUAVA);
    }

    @Test
    void acceptsALibraryThatTheClusterIsSaidToHave() throws IOException {
        build.compile(
                running("")
                        .replace(
                                "public String",
                                "static final String S = "
                                        + GUAVA
                                        + ".nullToEmpty(null); public String"));

        assertThatJar(build.jar()).ignoringPackages("com.google.common").isDeployable();
    }

    @Test
    void namesAClassThatWasLeftOut() throws IOException {
        build.compile(running("new Helper();"), "class Helper {}")
                .delete("com/acme/udf/Helper.class");

        assertFails(assertThatJar(build.jar()), "Function needs com.acme.udf.Helper");
    }

    @Test
    void namesWhatABundledLibraryNeeds() throws IOException {
        withLibrary(
                "public class Library { Object o = org.apache.flink.test.util.TestUtils.class; }");

        assertFails(
                assertThatJar(build.jar()),
                "org.library.Library needs org.apache.flink.test.util.TestUtils",
                "flink-test-utils-");
    }

    @Test
    void namesTheMissingSuperclassOfALibraryClass() throws IOException {
        withLibrary("public class Library extends Base {} class Base {}")
                .delete("org/library/Base.class");

        assertFails(assertThatJar(build.jar()), "org.library.Library needs org.library.Base");
    }

    @Test
    void acceptsALibraryWithoutItsOptionalDependencies() throws IOException {
        withLibrary(
                        "public class Library { void extras() { new Extra(); "
                                + GUAVA
                                + ".nullToEmpty(null); } } class Extra {}")
                .delete("org/library/Extra.class");

        assertThatJar(build.jar()).isDeployable();
    }

    @Test
    void acceptsAnAnnotationThatIsNotThere() throws IOException {
        build.compile("@com.google.common.annotations.Beta " + upperCase("Shout", "shout"));

        assertThatJar(build.jar()).isDeployable();
    }

    @Test
    void namesAClassThatIsLoadedByName() throws IOException {
        String initializer =
                "static { try { Class.forName(\""
                        + GUAVA
                        + "\"); } catch (Exception e) { throw new IllegalStateException(e); } }";
        build.compile(running("").replace("public String", initializer + " public String"));

        assertFails(
                assertThatJar(build.jar()),
                "[RegistrationFails]",
                "ClassNotFoundException: " + GUAVA);
    }

    @Test
    void namesAServiceFileThatMissedARename() throws IOException {
        build.compile(running("")).module("acme").delete("com/acme/udf/Module_acme.class");

        assertFails(assertThatJar(build.jar()), "factories.Factory needs com.acme.udf.Module_acme");
    }

    @Test
    void namesAModuleThatLacksAFunction() throws IOException {
        // A library that brings its own, relocated copy of the sdk.
        build.compileIn("shaded", 11, "public @interface SqlFunction { String name(); }")
                .compile(
                        running("").replace("@SqlFunction", "@shaded.SqlFunction"),
                        upperCase("Shout", "shout"))
                .module("acme");

        assertFails(assertThatJar(build.jar()), "Calling run_it after LOAD MODULE acme fails");
    }

    @Test
    void namesBundledFlink() throws IOException {
        build.compile(running("")).bundle(ScalarFunction.class.getName());

        assertFails(
                assertThatJar(build.jar()),
                "[BundledFlink]",
                ScalarFunction.class.getName(),
                "provided");
    }

    @Test
    void acceptsABundledConnector() throws IOException {
        build.compile(running(""))
                .compileIn("org.apache.flink.connector.acme", 11, "public class AcmeSink {}");

        assertThatJar(build.jar()).isDeployable();
    }

    @Test
    void namesBytecodeThatIsTooNew() throws IOException {
        Path jar =
                build.compile(running(""))
                        .compileIn("org.library", 17, "public class Library {}")
                        .jar();

        assertFails(
                assertThatJar(jar),
                "[BytecodeTooNew]",
                "runs Java 11",
                "Java 17 to load org.library.Library");
        assertThatJar(jar).onJava(17).isDeployable();
        assertThatJar(jar).ignoringPackages("org.library").isDeployable();
    }

    @Test
    void acceptsNewerBytecodeThatOnlyNewerJavaSees() throws IOException {
        build.compileIn("org.library", 17, "public class Library {}");
        Files.move(
                build.file("org/library/Library.class"),
                build.file("META-INF/versions/17/org/library/Library.class"));
        Path manifest = Files.writeString(folder.resolve("manifest"), "Multi-Release: true\n");

        assertThatJar(
                        withLibrary("public class Library {}")
                                .jar("f.jar", "--manifest", manifest.toString()))
                .isDeployable();
    }

    @Test
    void namesAWrongClassInTheScript() throws IOException {
        Path script =
                Files.writeString(
                        folder.resolve("f.sql"),
                        "CREATE FUNCTION run_it AS 'com.acme.Gone' USING JAR 'f.jar';");

        assertFails(
                assertThatJar(build.compile(running("")).jar()).withScript(script),
                "Calling run_it after f.sql fails",
                "com.acme.Gone");
    }

    @Test
    void aJarWithoutFunctionsIsNotGreen() throws IOException {
        assertFails(assertThatJar(build.compile("public class Plain {}").jar()), "[NoFunction]");
        assertFails(assertThatJar(folder.resolve("absent.jar")), "absent.jar does not exist");
    }

    private Build withLibrary(String source) throws IOException {
        return build.compileIn("org.library", 11, source)
                .compile(running("new org.library.Library();"));
    }

    private static String running(String statement) {
        return """
               @SqlFunction(name = "run_it")
               public class Function extends ScalarFunction {
                   public String eval(String text) { %s return text; }
               }
               """
                .formatted(statement);
    }

    private static void assertFails(JarAssert check, String... parts) {
        assertThatThrownBy(check::isDeployable)
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll(parts);
    }
}

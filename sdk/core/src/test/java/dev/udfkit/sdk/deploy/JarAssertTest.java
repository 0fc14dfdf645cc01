package dev.udfkit.sdk.deploy;

import static dev.udfkit.sdk.deploy.Build.upperCase;
import static dev.udfkit.testkit.deploy.JarAssert.assertThatJar;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.udfkit.testkit.deploy.JarAssert;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.flink.table.functions.ScalarFunction;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JarAssertTest {
    private static final String GUAVA = "com.google.common.base.Strings";
    private static final String FACTORIES =
            "META-INF/services/org.apache.flink.table.factories.Factory";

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
    void namesAMethodWhoseFunctionIsMissing() throws IOException {
        build.compile(
                        "public class Shop { @SqlFunction static long grossCents(long net) { return net; } }")
                .delete("com/acme/udf/Shop_GrossCents.class");

        assertFails(assertThatJar(build.jar()), "[NotGenerated]", "Shop.grossCents");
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
        build.compileIn("shaded", 11, Build.MOVED_ANNOTATION)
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

    @ParameterizedTest
    @ValueSource(strings = {"", "public Untyped(int setting) {}"})
    void namesAFunctionWithoutTheAnnotationThatFlinkCannotType(String constructor)
            throws IOException {
        build.compile(running(""), untyped("Untyped", constructor));

        assertFails(
                assertThatJar(build.jar()),
                "[RegistrationFails] Calling com.acme.udf.Untyped fails",
                "Cannot extract a data type from a pure 'java.lang.Object'");
    }

    @Test
    void acceptsFunctionsThatNoQueryCallsByTheirClass() throws IOException {
        build.compile(
                        untyped("Base", ""),
                        """
                        @FunctionHint(output = @DataTypeHint("STRING"))
                        public class Typed extends Base { public Typed(int setting) {} }
                        """,
                        untyped("Specialized", ""),
                        """
                        public class Specializing extends ScalarFunction implements SpecializedFunction {
                            public String eval() { return ""; }
                            public UserDefinedFunction specialize(SpecializedContext c) { return new Specialized(); }
                        }
                        """,
                        untyped("OfConnector", ""),
                        factory("Connector", "Object lookup = OfConnector.class;"))
                .write(FACTORIES, "com.acme.udf.Connector");

        assertThatJar(build.jar()).isDeployable();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", ", getClass().getClassLoader()", ", Function.class.getClassLoader()"})
    void namesAProviderThatItsServiceFileLacks(String loader) throws IOException {
        String codecs = "META-INF/services/org.library.Codec";
        build.compileIn(
                        "org.library",
                        11,
                        "public interface Codec {}",
                        "public class Lower implements Codec {}",
                        "public class Upper implements Codec {}",
                        "public class Fallback implements Codec {}")
                .compile(
                        running(
                                "java.util.ServiceLoader.load(org.library.Codec.class"
                                        + loader
                                        + ").findFirst().orElse(new org.library.Fallback());"));

        assertFails(
                assertThatJar(build.write(codecs, "org.library.Lower").jar()),
                "[LostService] " + codecs + " does not name org.library.Upper");
        assertFails(
                assertThatJar(
                        build.write(codecs, "org.library.Lower\norg.library.Upper\norg.Gone")
                                .jar()),
                "[LostService] " + codecs + " names org.Gone");
        assertThatJar(build.write(codecs, "org.library.Lower\norg.library.Upper").jar())
                .isDeployable();
    }

    @Test
    void namesAModuleWhoseServiceFileWasOverwritten() throws IOException {
        build.compile(running(""), factory("Connector", ""))
                .module("acme")
                .write(FACTORIES, "com.acme.udf.Connector");

        assertFails(
                assertThatJar(build.jar()), FACTORIES + " does not name com.acme.udf.Module_acme");
    }

    @Test
    void namesAServiceFileThatALibraryHadInTheTests() throws IOException {
        String services = "META-INF/services/org.library.Library";
        withLibrary("public class Library {}")
                .compileIn("org.library", 11, "public class Plugin extends Library {}");
        Path library =
                new Build(folder.resolve("library"))
                        .compileIn(
                                "org.library",
                                11,
                                "public class Library {}",
                                "public class Plugin extends Library {}")
                        .write(services, "org.library.Plugin")
                        .jar("library-1.0.jar");
        Thread thread = Thread.currentThread();
        ClassLoader tests = thread.getContextClassLoader();
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {library.toUri().toURL()}, tests)) {
            thread.setContextClassLoader(loader);

            assertFails(
                    assertThatJar(build.jar()),
                    services + " does not name org.library.Plugin",
                    "library-1.0.jar");
            assertThatJar(build.write(services, "org.library.Plugin").jar()).isDeployable();
        } finally {
            thread.setContextClassLoader(tests);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "io.github.alice, io.github.bob.text, false",
        "uk.co.acme, uk.co.other.text, false",
        "com.acme.udf, com.acme.shaded.text, false",
        "io.github.alice.udf, io.github.alice.text, true",
        "com.acme.udf, com.acme.text, true"
    })
    void tellsTheProjectsOwnPackagesFromLibraries(String function, String helper, boolean isOwn)
            throws IOException {
        build.compileIn("org.optional", 11, "public class Fast {}")
                .compileIn(
                        helper,
                        11,
                        "public class Text { void fast() { new org.optional.Fast(); } }")
                .compileIn(function, 11, running("new " + helper + ".Text();"))
                .delete("org/optional/Fast.class");

        if (isOwn) {
            assertFails(assertThatJar(build.jar()), "Text needs org.optional.Fast");
        } else {
            assertThatJar(build.jar()).isDeployable();
        }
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

    private static String untyped(String name, String members) {
        return """
               @SuppressWarnings("udfkit")
               public class %s extends ScalarFunction { %s public Object eval() { return ""; } }
               """
                .formatted(name, members);
    }

    private static String factory(String name, String members) {
        return """
               public class %s implements org.apache.flink.table.factories.Factory {
                   %s
                   public String factoryIdentifier() { return "connector"; }
                   public java.util.Set<org.apache.flink.configuration.ConfigOption<?>> requiredOptions() { return null; }
                   public java.util.Set<org.apache.flink.configuration.ConfigOption<?>> optionalOptions() { return null; }
               }
               """
                .formatted(name, members);
    }

    private static void assertFails(JarAssert check, String... parts) {
        assertThatThrownBy(check::isDeployable)
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll(parts);
    }
}

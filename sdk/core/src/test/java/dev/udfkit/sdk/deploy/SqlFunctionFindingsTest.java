package dev.udfkit.sdk.deploy;

import static dev.udfkit.sdk.deploy.Build.upperCase;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SqlFunctionFindingsTest {
    @TempDir Path folder;

    @Test
    void aDuplicateNamesTheOtherClass() throws IOException {
        assertThat(findings(upperCase("Shout", "shout"), upperCase("Yell", "SHOUT")))
                .contains(
                        "Yell.java:5: error: [DuplicateName] com.acme.udf.Shout is already named",
                        "1 error");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " shout", "two\\nlines", "tab\\tstop"})
    void aNameMustBeCallable(String name) throws IOException {
        assertThat(findings(upperCase("Shout", name))).contains("error: [InvalidName]", "1 error");
    }

    @Test
    void aBuiltInCanBeReplacedOnPurpose() throws IOException {
        assertThat(findings(upperCase("Upper", "Upper"))).contains("error: [BuiltInName]");
        assertThat(findings("@SuppressWarnings(\"BuiltInName\") " + upperCase("Upper", "Upper")))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "NotASqlFunction | public class F {}",
                "NotASqlFunction | public interface F {}",
                "NotASqlFunction | public enum F {}",
                "NotCreatable | public abstract class F extends ScalarFunction {}",
                "NotCreatable | public class F extends ScalarFunction { EVAL }",
                "NotCreatable | public static class F extends ScalarFunction { F() {} EVAL }",
                "NotCreatable | public static class F extends ScalarFunction { public F(int... n) {} EVAL }",
                "ClassNotPublic | static class F extends ScalarFunction { EVAL }"
            })
    void theClassMustBeAFunctionThatFlinkCanCreate(String finding, String member)
            throws IOException {
        String source =
                "public class Outer { @SqlFunction(name = \"f\") "
                        + member.replace("EVAL", "public int eval() { return 0; }")
                        + " }";

        assertThat(findings(source)).contains("error: [" + finding + "]", "1 error");
    }

    @Test
    void aSecondConstructorIsWelcome() throws IOException {
        String constructors = "public Shout() {} public Shout(int times) {} public String eval";

        assertThat(
                        findings(
                                upperCase("Shout", "shout")
                                        .replace("public String eval", constructors)))
                .isEmpty();
    }

    @Test
    void anOrdinaryErrorBringsNoFinding() throws IOException {
        assertThat(
                        findings(
                                "@SqlFunction public class A extends ScalarFunction { public int eval() { return 0; } }"))
                .contains("1 error");
        assertThat(findings("@SqlFunction(name = \"b\") public class B extends Missing {}"))
                .contains("cannot find symbol", "1 error");
    }

    private String findings(String... sources) throws IOException {
        return new Build(folder).findingsOf(sources);
    }
}

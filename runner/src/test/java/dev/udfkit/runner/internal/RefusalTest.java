package dev.udfkit.runner.internal;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RefusalTest {
    @TempDir static Path folder;
    private static Path classes;

    @BeforeAll
    static void compile() throws IOException {
        classes = Jars.classes("shop", folder);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "<html>404</html>"})
    void aFileThatIsNoJar(String contents) throws Exception {
        assertThat(refusal(Files.writeString(folder.resolve("download.jar"), contents)))
                .contains("download.jar is not a jar", "fetch it again");
    }

    @Test
    void aJarWithoutFunctionsAlsoRemovesTheLastReport() throws Exception {
        Path sources = Files.createDirectory(folder.resolve("sources"));
        Files.writeString(sources.resolve("Mean.java"), "class Mean {}");
        Path stale = Files.writeString(folder.resolve("junit.xml"), "all is well");

        assertThat(refusal(Jars.pack(sources), "udfkit.reports=" + folder))
                .contains("There is no Flink function in sources.jar", "-Dudfkit.jar");
        assertThat(stale).doesNotExist();
    }

    @Test
    void bytecodeThatIsTooNew() throws Exception {
        byte[] bytes = Files.readAllBytes(classes.resolve("com/acme/shop/Discount.class"));
        bytes[7] = 44 + 70;

        assertThat(refusal(jarOfDiscount("future", bytes)))
                .contains("Discount is compiled for Java 70", "Point JAVA_HOME at JDK 70");
    }

    @Test
    void aClassThatIsCutShort() throws Exception {
        byte[] bytes = Files.readAllBytes(classes.resolve("com/acme/shop/Discount.class"));

        assertThat(refusal(jarOfDiscount("cut", Arrays.copyOf(bytes, bytes.length - 40))))
                .contains("com.acme.shop.Discount in", "is damaged");
    }

    @Test
    void aDamagedClass() throws Exception {
        assertThat(refusal(jarOfDiscount("damaged", new byte[3])))
                .contains("com.acme.shop.Discount in", "is damaged");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "udfkit.only=Discuont      | udfkit.only names 'Discuont'",
                "udfkit.allow=com.acme.sho | There are: com.acme.shop.Basket",
                "udfkit.timeout=2m         | must be a number of seconds",
                "udfkit.memory=512         | such as 512m",
                "udfkit.failOn=never       | fragile, fault, inconclusive or advice",
                "udfkit.onCluster=yes      | true or false",
                "udfkit.jobParameters=port | KEY=VALUE",
                "udfkit.ignoring=Nulls     | NullArguments, ",
                "udfkit.seed=abc           | must be a whole number",
                "udfkit.reports=pom.xml    | Name another folder",
                "udfkit.except=com.acme    | nothing was checked"
            })
    void anOptionThatCannotBeMeant(String option, String message) throws Exception {
        assertThat(refusal(classes, option)).contains(message);
    }

    private static Path jarOfDiscount(String name, byte[] bytes) throws IOException {
        Files.write(
                Files.createDirectories(folder.resolve(name + "/com/acme/shop"))
                        .resolve("Discount.class"),
                bytes);
        return Jars.pack(folder.resolve(name));
    }

    private static String refusal(Path jar, String... options) throws Exception {
        Run run = Run.of(jar, options);
        assertThat(run.passed()).isFalse();
        return run.output()
                .lines()
                .filter(line -> line.startsWith("[FAILURE]"))
                .collect(joining("\n"));
    }
}

package dev.udfkit.runner.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class WorkersTest {
    @TempDir Path folder;

    @Test
    void aFunctionThatTakesItsJvmDownIsAFindingAndTheRestGoOn() throws Exception {
        Run run =
                Run.of(
                        Jars.classes("hostile", folder),
                        "udfkit.memory=256m",
                        "udfkit.timeout=16",
                        "udfkit.scenarios=300");

        assertThat(run.line("FillsTheHeap")).startsWith("crash").contains("OutOfMemoryError");
        assertThat(run.line("Halts")).startsWith("crash").contains("[EndsTheJvm]", "status 0");
        assertThat(run.line("Hangs")).startsWith("crash").contains("did not return within 8 s");
        for (String innocent : List.of("AHoards", "BNeedsRoom", "Noisy")) {
            assertThat(run.line(innocent)).startsWith("passed");
        }
        assertThat(ProcessHandle.current().children()).isEmpty();
    }

    @Test
    void aCheckThatOutlastsItsTimeIsStopped() throws Exception {
        Run run =
                Run.of(
                        Jars.classes("hostile", folder),
                        "udfkit.only=Noisy",
                        "udfkit.timeout=4",
                        "udfkit.scenarios=2000000000");

        assertThat(run.line("Noisy"))
                .startsWith("inconclusive")
                .contains("[Timeout]", "within 4 s");
    }

    @Test
    void aSlowFunctionGetsLessAndItsLineSaysSo() throws Exception {
        Run run = Run.of(Jars.classes("slow", folder), "udfkit.timeout=60");

        assertThat(run.line("ToAnswer")).startsWith("advice").contains("it got fewer scenarios");
        assertThat(run.line("ToOpen"))
                .startsWith("passed")
                .contains("it was opened less often")
                .doesNotContain("calls are slow");
        assertThat(run.line("$AndWrong")).startsWith("fragile").contains("[NullArguments]");
        assertThat(run.line("ToOpenAndWrong"))
                .startsWith("wrong")
                .contains("[FunctionSerialization]");
    }

    @Test
    void theNetworkIsReachedOnlyByAFunctionThatIsNamed() throws Exception {
        Path jar = Jars.build("shop", folder);
        AtomicInteger connections = new AtomicInteger();
        try (ServerSocket server = new ServerSocket(0, 500, InetAddress.getLoopbackAddress())) {
            new Thread(() -> count(server, connections)).start();
            String port = "udfkit.jobParameters=port=" + server.getLocalPort();

            assertThat(Run.of(jar, "udfkit.only=StockLevel", port).line("StockLevel"))
                    .startsWith("not run");
            assertThat(connections).hasValue(0);

            assertThat(
                            Run.of(jar, "udfkit.only=StockLevel", port, "udfkit.allow=StockLevel")
                                    .passed())
                    .isTrue();
            assertThat(connections).hasPositiveValue();
        }
    }

    @Test
    void theClustersLibrariesServeTheLawsThePlansAndTheJarCheck() throws Exception {
        Path library = Jars.build("library", folder);
        Run run =
                Run.of(
                        Jars.build("odd", folder, library),
                        "module.0.libraries=" + library,
                        "clusterLibraries=" + library,
                        "udfkit.only=ExtendsLibrary,TakesRaw",
                        "udfkit.failOn=fault",
                        "udfkit.onCluster=true");

        assertThat(run.line("ExtendsLibrary")).startsWith("passed").contains("and 2 plans");
        assertThat(run.line("odd.jar")).startsWith("passed");
        assertThat(run.page()).contains("ran on a cluster");
        assertThat(run.passed()).isTrue();
    }

    private static void count(ServerSocket server, AtomicInteger connections) {
        try {
            while (true) {
                server.accept().close();
                connections.incrementAndGet();
            }
        } catch (IOException closed) {
            // The test is over.
        }
    }
}

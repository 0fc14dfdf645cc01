package dev.udfkit.maven;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocationsTest {
    @TempDir Path folder;

    @Test
    void librariesAreJarsFoldersAndCoordinates() throws Exception {
        Path lib = Files.createDirectory(folder.resolve("my lib"));
        Path inside = Files.createFile(lib.resolve("a.jar"));
        Files.createFile(lib.resolve("notes.txt"));
        Path alone = Files.createFile(folder.resolve("b.jar"));

        assertThat(
                        Locations.libraries(
                                lib + ", " + alone + ",\n org.acme:geo:1.0,",
                                name -> List.of(Path.of("fetched"))))
                .containsExactly(inside, alone, Path.of("fetched"));
    }

    @Test
    void aLibraryThatIsNotThereIsNamed() {
        assertThatThrownBy(() -> Locations.libraries("lost.jar", name -> List.of()))
                .hasMessageContaining("lost.jar, which udfkit.libraries names");
        assertThatThrownBy(() -> Locations.libraries(folder.toString(), name -> List.of()))
                .hasMessageContaining("There is no jar in");
    }

    @Test
    void aTildeIsTheHomeFolder() {
        assertThat(Locations.of("~/f.jar"))
                .isEqualTo(Path.of(System.getProperty("user.home"), "f.jar"));
    }
}

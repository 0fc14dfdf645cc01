package dev.udfkit.maven;

import static java.util.stream.Collectors.toList;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.artifact.versioning.ComparableVersion;
import org.apache.maven.plugin.MojoFailureException;
import org.jspecify.annotations.Nullable;

/** Picks the Flink that functions run on. */
final class FlinkChoice {
    static final String PROPERTY = "flink.version";
    private static final String NEWEST = "2.3.0";
    private static final String OLDEST = "1.20.3";
    private static final Pattern VERSION = Pattern.compile("\\d+\\.\\d+(\\.\\d+)?(-[\\w.-]+)?");

    /** A connector has versions of its own, so only these tell. */
    private static final Pattern CORE = Pattern.compile("flink-(table-common|core)");

    private FlinkChoice() {}

    /** The version that was asked for, or else the projects' own, or else the newest. */
    static String of(
            @Nullable String asked, Collection<Artifact> dependencies, Consumer<String> warnings)
            throws MojoFailureException {
        if (asked != null) {
            return requireSupported(PROPERTY, asked.strip());
        }
        List<String> own =
                dependencies.stream()
                        .filter(FlinkChoice::isFlinks)
                        .filter(artifact -> CORE.matcher(artifact.getArtifactId()).matches())
                        .map(Artifact::getBaseVersion)
                        .distinct()
                        .sorted(Comparator.comparing(ComparableVersion::new).reversed())
                        .collect(toList());
        if (own.isEmpty()) {
            return NEWEST;
        }
        String chosen = isTooOld(own.get(0)) ? OLDEST : own.get(0);
        if (!own.equals(List.of(chosen))) {
            warnings.accept(
                    String.format(
                            "The project is built for Flink %s, and is checked on %s. udfkit runs on one Flink at a time, 1.20 or later; -D%s picks another.",
                            String.join(" and ", own), chosen, PROPERTY));
        }
        return chosen;
    }

    static boolean isFlinks(Artifact artifact) {
        return artifact.getGroupId().equals("org.apache.flink");
    }

    static String requireSupported(String option, String version) throws MojoFailureException {
        if (!VERSION.matcher(version).matches() || version.matches("\\d+\\.\\d+")) {
            throw new MojoFailureException(
                    String.format(
                            "%s must name a release, such as %s or %s, but is '%s'.",
                            option, OLDEST, NEWEST, version));
        } else if (isTooOld(version)) {
            throw new MojoFailureException(
                    String.format(
                            "udfkit needs Flink 1.20 or later, but %s is %s. Most functions for an older Flink run unchanged on %s, so try that.",
                            option, version, OLDEST));
        }
        return version;
    }

    private static boolean isTooOld(String version) {
        return new ComparableVersion(version).compareTo(new ComparableVersion("1.20-alpha")) < 0;
    }
}

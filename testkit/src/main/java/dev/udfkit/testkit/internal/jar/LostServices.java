package dev.udfkit.testkit.internal.jar;

import dev.udfkit.testkit.internal.code.ClassFile;
import dev.udfkit.testkit.internal.core.result.Finding;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.flink.table.factories.Factory;

/**
 * Finds providers that {@link java.util.ServiceLoader} would miss. Libraries often have service
 * files of the same name, and shading keeps only one unless it is told to merge them.
 */
final class LostServices {
    private static final String FACTORY = Factory.class.getName();

    /** Flink and the JDK look these up, whether or not the jar's code names them. */
    private static final Set<String> ALWAYS_LOADED = Set.of(FACTORY, "java.sql.Driver");

    private static final String FIX =
            "Merge service files when shading: ServicesResourceTransformer in Maven,"
                    + " mergeServiceFiles() in Gradle.";

    private final Jar jar;
    private final ClusterClassLoader cluster;
    private final ProjectClasses own;
    private final Packages trusted;

    /** One problem for each service. */
    private final Map<String, Finding> problems = new TreeMap<>();

    LostServices(Jar jar, ClusterClassLoader cluster, ProjectClasses own, Packages trusted) {
        this.jar = jar;
        this.cluster = cluster;
        this.own = own;
        this.trusted = trusted;
    }

    Collection<Finding> neededBy(List<String> functions) throws IOException {
        List<String> roots = new ArrayList<>(functions);
        jar.services().forEach(service -> roots.addAll(jar.providers(service)));
        Set<String> used = jar.reachableFrom(roots);
        compareWithLibraries(used);
        Set<String> loaded = new TreeSet<>();
        for (String name : used) {
            if (jar.classNames().contains(name) && own.contains(name)) {
                loaded.addAll(jar.usesOf(name).services);
            }
        }
        findStrandedProviders(used, loaded);
        loaded.forEach(this::findAbsentProviders);
        return problems.values();
    }

    /** A library that the tests had shows exactly what it provides. */
    private void compareWithLibraries(Set<String> used) throws IOException {
        Set<Path> libraries = new TreeSet<>();
        jar.classNames().forEach(name -> own.libraryOf(name).ifPresent(libraries::add));
        for (Path path : libraries) {
            try (Jar library = new Jar(path, Runtime.version().feature())) {
                for (String service : library.services()) {
                    if (used.contains(service) || ALWAYS_LOADED.contains(service)) {
                        compare(library, service);
                    }
                }
            }
        }
    }

    private void compare(Jar library, String service) {
        for (String provider : library.providers(service)) {
            if (jar.classNames().contains(provider) && !jar.providers(service).contains(provider)) {
                reportUnnamed(service, provider, library.path().getFileName() + " does.");
            }
        }
    }

    /** Elsewhere, a provider that neither code nor a service file names can never be found. */
    private void findStrandedProviders(Set<String> used, Set<String> loaded) {
        for (String name : jar.classNames()) {
            if (used.contains(name) || own.libraryOf(name).isPresent()) {
                continue;
            }
            ClassFile file = jar.classFile(name);
            Set<String> services = new TreeSet<>(loaded);
            if (own.contains(name)) {
                services.add(FACTORY);
            }
            for (String service : services) {
                if (file.isPublic() && !file.isAbstract() && isSubtype(name, service)) {
                    reportUnnamed(service, name, "Nothing else leads to that class.");
                }
            }
        }
    }

    private void findAbsentProviders(String service) {
        for (String provider : jar.providers(service)) {
            if (!jar.classNames().contains(provider) && !cluster.has(provider)) {
                report(service, "names " + provider + ", which the jar lacks.");
            }
        }
    }

    private boolean isSubtype(String name, String service) {
        if (name.equals(service)) {
            return true;
        } else if (jar.classNames().contains(name)) {
            return jar.classFile(name).supertypes().stream()
                    .anyMatch(supertype -> isSubtype(supertype, service));
        }
        try {
            return cluster.loadClass(service).isAssignableFrom(cluster.loadClass(name));
        } catch (ClassNotFoundException notTheClusters) {
            return false;
        }
    }

    private void reportUnnamed(String service, String provider, String evidence) {
        if (!trusted.contain(provider)) {
            report(service, "does not name " + provider + ". " + evidence);
        }
    }

    private void report(String service, String fault) {
        problems.putIfAbsent(
                service,
                JarCheck.problem("LostService", Jar.SERVICES + service + " " + fault, FIX));
    }
}

package dev.udfkit.processor;

import java.lang.module.Configuration;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Keeps javac from finding our annotation processor once the plugin has made it needless.
 *
 * <p>A javac that finds any processor enters every source three times, which slows a build by a
 * tenth or more. The service file has to stay, for compilers that start no plugin. But {@link
 * java.util.ServiceLoader} is specified to ignore a provider in such a file whose class is in a
 * named module, and plugins start before the search. So this puts the processor's package in one.
 */
final class FallbackModule extends ModuleReference
        implements ModuleFinder, Function<String, ClassLoader> {

    private static final String NAME = "dev.udfkit.processor.fallback";

    private FallbackModule() {
        // Automatic, so that the processor still works for a build that asks for it by name.
        super(ModuleDescriptor.newAutomaticModule(NAME).packages(Set.of(NAME)).build(), null);
    }

    static void hideProcessor() {
        FallbackModule module = new FallbackModule();
        ModuleLayer boot = ModuleLayer.boot();
        Configuration configuration = boot.configuration().resolve(module, module, Set.of(NAME));
        try {
            boot.defineModules(configuration, module);
        } catch (LayerInstantiationException packageInUse) {
            // Hidden already, or loaded already. A processor that runs costs only time.
        }
    }

    @Override
    public ClassLoader apply(String module) {
        return FallbackModule.class.getClassLoader();
    }

    @Override
    public Optional<ModuleReference> find(String name) {
        return name.equals(NAME) ? Optional.of(this) : Optional.empty();
    }

    @Override
    public Set<ModuleReference> findAll() {
        return Set.of(this);
    }

    @Override
    public ModuleReader open() {
        throw new UnsupportedOperationException("The class loader reads the package itself.");
    }
}

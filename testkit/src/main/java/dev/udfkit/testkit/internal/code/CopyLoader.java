package dev.udfkit.testkit.internal.code;

import java.security.ProtectionDomain;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.ClassUtils;

/** Defines some classes anew, with static fields of their own. The rest are the parent's. */
public abstract class CopyLoader extends ClassLoader {
    /** The testkit's own classes, which are never copied. */
    static final String TESTKIT = "dev.udfkit.testkit.internal.";

    private final Map<String, ProtectionDomain> domains = new HashMap<>();

    protected CopyLoader(ClassLoader parent) {
        super(parent);
    }

    /** Empty for a class that is not copied. */
    protected abstract Optional<byte[]> fileOf(String className);

    @Override
    protected final synchronized Class<?> loadClass(String name, boolean resolve)
            throws ClassNotFoundException {
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null) {
            return loaded;
        } else if (name.startsWith(TESTKIT)) {
            // Rewritten code calls the kit, which the function's own loader need not see.
            return Class.forName(name, false, CopyLoader.class.getClassLoader());
        }
        Optional<byte[]> file = fileOf(name);
        return file.isPresent()
                ? defineClass(name, file.get(), 0, file.get().length, domainOf(name))
                : super.loadClass(name, resolve);
    }

    /** A copy has the manifest and the location of its original, since code reads both. */
    private ProtectionDomain domainOf(String className) throws ClassNotFoundException {
        String name = ClassUtils.getPackageName(className);
        ProtectionDomain domain = domains.get(name);
        if (domain == null) {
            Class<?> original = Class.forName(className, false, getParent());
            Package from = original.getPackage();
            if (getDefinedPackage(name) == null) {
                definePackage(
                        name,
                        from.getSpecificationTitle(),
                        from.getSpecificationVersion(),
                        from.getSpecificationVendor(),
                        from.getImplementationTitle(),
                        from.getImplementationVersion(),
                        from.getImplementationVendor(),
                        null);
            }
            domain = original.getProtectionDomain();
            domains.put(name, domain);
        }
        return domain;
    }
}

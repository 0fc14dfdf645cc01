package dev.udfkit.testkit.internal.code.probe;

import java.util.Optional;
import java.util.function.Function;

/** Defines some classes anew, with static fields of their own. The rest are the parent's. */
public abstract class CopyLoader extends ClassLoader {
    /** The testkit's own classes, which are never copied. */
    static final String KIT = CopyLoader.class.getPackageName().replace("probe", "");

    protected CopyLoader(ClassLoader parent) {
        super(parent);
    }

    /** The function gives the file of each class that is to be copied. */
    public static ClassLoader of(ClassLoader parent, Function<String, Optional<byte[]>> files) {
        return new CopyLoader(parent) {
            @Override
            protected Optional<byte[]> fileOf(String className) {
                return files.apply(className);
            }
        };
    }

    /** Empty for a class that is not copied. */
    protected abstract Optional<byte[]> fileOf(String className);

    @Override
    protected final synchronized Class<?> loadClass(String name, boolean resolve)
            throws ClassNotFoundException {
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null) {
            return loaded;
        } else if (name.startsWith(KIT)) {
            // Rewritten code calls the kit, which the function's own loader need not see.
            return Class.forName(name, false, CopyLoader.class.getClassLoader());
        }
        Optional<byte[]> file = fileOf(name);
        return file.isPresent()
                ? defineClass(name, file.get(), 0, file.get().length)
                : super.loadClass(name, resolve);
    }
}

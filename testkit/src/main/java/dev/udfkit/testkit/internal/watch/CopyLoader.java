package dev.udfkit.testkit.internal.watch;

import java.util.Optional;
import java.util.function.Function;

/** Defines some classes anew, with static fields of their own. The rest are the parent's. */
public class CopyLoader extends ClassLoader {
    private static final String KIT = CopyLoader.class.getPackageName().replace("watch", "");

    private final Function<String, Optional<byte[]>> files;

    /** The function gives the file of each class that is to be copied. */
    public CopyLoader(ClassLoader parent, Function<String, Optional<byte[]>> files) {
        super(parent);
        this.files = files;
    }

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
        Optional<byte[]> file = files.apply(name);
        return file.isPresent()
                ? defineClass(name, file.get(), 0, file.get().length)
                : super.loadClass(name, resolve);
    }
}

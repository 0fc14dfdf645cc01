package dev.udfkit.testkit.internal.code;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** A class as its bytes describe it. Nothing is loaded, so what it needs may be absent. */
public final class ClassFile {
    private static final int VERSION_OFFSET = 4;
    private static final int MAJOR_VERSION_OFFSET = 7;
    private static final int MAJOR_VERSION_OF_JAVA_0 = 44;

    private final String place;
    private final byte[] bytes;
    private @Nullable ClassNode declarations;

    /** The place names the class and its jar, in case it turns out to be {@link Damaged}. */
    public ClassFile(String place, byte[] bytes) {
        this.place = place;
        this.bytes = bytes;
    }

    /** Empty for a class that has no file, such as one that a library has generated. */
    public static Optional<ClassFile> find(ClassLoader loader, String className) {
        try (InputStream in = loader.getResourceAsStream(className.replace('.', '/') + ".class")) {
            return in == null
                    ? Optional.empty()
                    : Optional.of(new ClassFile(className.replace('/', '.'), in.readAllBytes()));
        } catch (IOException e) {
            throw new Damaged(className, e);
        }
    }

    public byte[] bytes() {
        return bytes;
    }

    public int javaVersion() {
        if (bytes.length <= MAJOR_VERSION_OFFSET) {
            throw new Damaged(place, null);
        }
        return Byte.toUnsignedInt(bytes[MAJOR_VERSION_OFFSET]) - MAJOR_VERSION_OF_JAVA_0;
    }

    public String name() {
        return declarations().name.replace('/', '.');
    }

    public boolean isAbstract() {
        return (declarations().access & Opcodes.ACC_ABSTRACT) != 0;
    }

    public boolean isPublic() {
        return (declarations().access & Opcodes.ACC_PUBLIC) != 0;
    }

    /** Empty text for {@code Object}. */
    public String superclass() {
        return Objects.toString(declarations().superName, "").replace('/', '.');
    }

    public List<String> supertypes() {
        List<String> names = new ArrayList<>(List.of(superclass()));
        declarations().interfaces.forEach(name -> names.add(name.replace('/', '.')));
        return names;
    }

    /** Its members and annotations, without any code. */
    public ClassNode declarations() {
        if (declarations == null) {
            declarations = read(ClassReader.SKIP_CODE);
        }
        return declarations;
    }

    /** A new tree of all of it, in which method references are plain calls. */
    public ClassNode tree() {
        ClassNode tree = read(0);
        MethodReferences.expand(tree);
        return tree;
    }

    private ClassNode read(int options) {
        try {
            ClassNode type = new ClassNode();
            // ASM refuses a class file that is newer than itself, though its code reads the same.
            byte[] older = bytes.clone();
            older[MAJOR_VERSION_OFFSET] = Opcodes.V11;
            new ClassReader(older).accept(type, options);
            type.version = ByteBuffer.wrap(bytes).getInt(VERSION_OFFSET);
            return type;
        } catch (RuntimeException e) {
            throw new Damaged(place, e);
        }
    }

    /** The bytes are no class file. */
    public static final class Damaged extends IllegalArgumentException {
        public Damaged(String place, @Nullable Throwable cause) {
            super("The class " + place + " is damaged. Build or fetch it again.", cause);
        }
    }
}

package dev.udfkit.testkit.internal.jar;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.flink.shaded.asm9.org.objectweb.asm.AnnotationVisitor;
import org.apache.flink.shaded.asm9.org.objectweb.asm.ClassReader;
import org.apache.flink.shaded.asm9.org.objectweb.asm.ClassVisitor;
import org.apache.flink.shaded.asm9.org.objectweb.asm.MethodVisitor;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/** A class as its bytes describe it. Nothing is loaded, so what it needs may be absent. */
public final class ClassFile {
    private static final int MAJOR_VERSION_OFFSET = 7;
    private static final int MAJOR_VERSION_OF_JAVA_0 = 44;

    /** Without its package, since shading may have moved the sdk anywhere. */
    private static final String SQL_FUNCTION = "/SqlFunction;";

    private final int javaVersion;
    private final ClassReader reader;

    public ClassFile(byte[] bytes) {
        javaVersion = Byte.toUnsignedInt(bytes[MAJOR_VERSION_OFFSET]) - MAJOR_VERSION_OF_JAVA_0;
        // Flink's ASM refuses a version newer than itself, though the parts read here are the same.
        byte[] readable = bytes.clone();
        readable[MAJOR_VERSION_OFFSET] = (byte) Opcodes.V11;
        reader = new ClassReader(readable);
    }

    public String name() {
        return reader.getClassName().replace('/', '.');
    }

    public int javaVersion() {
        return javaVersion;
    }

    public boolean isAbstract() {
        return (reader.getAccess() & Opcodes.ACC_ABSTRACT) != 0;
    }

    public boolean isPublic() {
        return (reader.getAccess() & Opcodes.ACC_PUBLIC) != 0;
    }

    public String superclass() {
        String name = reader.getSuperName();
        return name == null ? "" : name.replace('/', '.');
    }

    public List<String> supertypes() {
        List<String> names = new ArrayList<>(List.of(superclass()));
        for (String name : reader.getInterfaces()) {
            names.add(name.replace('/', '.'));
        }
        return names;
    }

    /** Returns the names of the methods that it declares. */
    public Set<String> methods() {
        Set<String> names = new HashSet<>();
        reader.accept(
                new ClassVisitor(Opcodes.ASM9) {
                    @Override
                    public @Nullable MethodVisitor visitMethod(
                            int access,
                            String name,
                            String descriptor,
                            String signature,
                            String[] exceptions) {
                        names.add(name);
                        return null;
                    }
                },
                ClassReader.SKIP_CODE);
        return names;
    }

    Set<String> references() {
        return ClassReferences.of(reader);
    }

    /** Returns the services that its code asks {@link java.util.ServiceLoader} for. */
    Set<String> loadedServices() {
        return ServiceLookups.of(reader);
    }

    /** Returns what its {@code @SqlFunction} says. */
    Optional<NamedFunction> namedFunction() {
        Map<String, String> values = new HashMap<>();
        reader.accept(
                new ClassVisitor(Opcodes.ASM9) {
                    @Override
                    public @Nullable AnnotationVisitor visitAnnotation(
                            String descriptor, boolean visible) {
                        return descriptor.endsWith(SQL_FUNCTION) ? copyInto(values) : null;
                    }
                },
                ClassReader.SKIP_CODE);
        return Optional.ofNullable(values.get("name"))
                .map(
                        name ->
                                new NamedFunction(
                                        name, values.getOrDefault("description", ""), name()));
    }

    private static AnnotationVisitor copyInto(Map<String, String> values) {
        return new AnnotationVisitor(Opcodes.ASM9) {
            @Override
            public void visit(String element, Object value) {
                values.put(element, value.toString());
            }
        };
    }
}

package dev.udfkit.testkit.internal.jar;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeSet;
import org.apache.flink.shaded.asm9.org.objectweb.asm.ClassReader;
import org.apache.flink.shaded.asm9.org.objectweb.asm.ClassVisitor;
import org.apache.flink.shaded.asm9.org.objectweb.asm.MethodVisitor;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Type;
import org.jspecify.annotations.Nullable;

/** Finds the class literals that code hands to {@link ServiceLoader}. */
final class ServiceLookups extends MethodVisitor {
    private static final String NO_LITERAL = "";

    private final Set<String> services;

    /** The classes that the method has named so far, less those it only asked for a loader. */
    private final Deque<String> classes = new ArrayDeque<>();

    private ServiceLookups(Set<String> services) {
        super(Opcodes.ASM9);
        this.services = services;
    }

    static Set<String> of(ClassReader reader) {
        Set<String> services = new TreeSet<>();
        reader.accept(
                new ClassVisitor(Opcodes.ASM9) {
                    @Override
                    public MethodVisitor visitMethod(
                            int access,
                            String name,
                            String descriptor,
                            String signature,
                            String @Nullable [] exceptions) {
                        return new ServiceLookups(services);
                    }
                },
                ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
        services.remove(NO_LITERAL);
        return services;
    }

    @Override
    public void visitLdcInsn(Object constant) {
        if (constant instanceof Type && ((Type) constant).getSort() == Type.OBJECT) {
            classes.push(((Type) constant).getClassName());
        }
    }

    @Override
    public void visitMethodInsn(
            int opcode, String owner, String name, String descriptor, boolean isInterface) {
        if (name.equals("getClass")) {
            classes.push(NO_LITERAL);
        } else if (owner.equals(Type.getInternalName(Class.class))) {
            classes.poll();
        } else if (owner.equals(Type.getInternalName(ServiceLoader.class))
                && name.equals("load")
                && !classes.isEmpty()) {
            services.add(classes.pop());
        }
    }
}

package dev.udfkit.testkit.internal.code;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.ClassUtils;
import org.apache.flink.shaded.asm9.org.objectweb.asm.ClassVisitor;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Handle;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Label;
import org.apache.flink.shaded.asm9.org.objectweb.asm.MethodVisitor;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/** The methods that each method of one class file calls. */
final class ClassCalls extends ClassVisitor {
    /** By name and descriptor. */
    final Map<String, List<Site>> calls = new HashMap<>();

    /** The initializer, and all that is neither static nor private. */
    final List<Site> entries = new ArrayList<>();

    final List<String> supertypes = new ArrayList<>();

    private final String className;

    ClassCalls(String className) {
        super(Opcodes.ASM9);
        this.className = className;
    }

    @Override
    public void visit(
            int version,
            int access,
            String name,
            String signature,
            @Nullable String superName,
            String[] interfaces) {
        Stream.concat(Stream.ofNullable(superName), Arrays.stream(interfaces))
                .forEach(type -> supertypes.add(type.replace('/', '.')));
    }

    @Override
    public MethodVisitor visitMethod(
            int access, String method, String type, String signature, String[] exceptions) {
        List<Site> made = new ArrayList<>();
        calls.put(method + type, made);
        if ((access & (Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE)) == 0
                || method.equals("<clinit>")) {
            entries.add(new Site(className, method, type, className));
        }
        return new MethodVisitor(Opcodes.ASM9) {
            private String place = ClassUtils.getShortClassName(className) + "." + method;

            @Override
            public void visitLineNumber(int line, Label start) {
                place = ClassUtils.getShortClassName(className) + "." + method + ", line " + line;
            }

            @Override
            public void visitMethodInsn(
                    int opcode, String owner, String name, String descriptor, boolean onInterface) {
                add(owner, name, descriptor);
            }

            @Override
            public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
                if (opcode == Opcodes.GETSTATIC) {
                    add(owner, "<clinit>", "()V");
                }
            }

            /** Lambdas and method references. */
            @Override
            public void visitInvokeDynamicInsn(
                    String name, String descriptor, Handle bootstrap, Object... arguments) {
                Arrays.stream(arguments)
                        .filter(Handle.class::isInstance)
                        .map(Handle.class::cast)
                        .forEach(
                                handle ->
                                        add(handle.getOwner(), handle.getName(), handle.getDesc()));
            }

            private void add(String owner, String name, String descriptor) {
                made.add(new Site(owner.replace('/', '.'), name, descriptor, place));
            }
        };
    }

    /** A method, and the place in the code that leads to it. */
    static final class Site {
        final String owner;
        final String name;
        final String descriptor;
        final String place;

        Site(String owner, String name, String descriptor, String place) {
            this.owner = owner;
            this.name = name;
            this.descriptor = descriptor;
            this.place = place;
        }

        @Override
        public String toString() {
            return owner + "." + name;
        }
    }
}

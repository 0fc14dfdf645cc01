package dev.udfkit.testkit.internal.jar;

import java.util.Set;
import java.util.TreeSet;
import org.apache.flink.shaded.asm9.org.objectweb.asm.ClassReader;
import org.apache.flink.shaded.asm9.org.objectweb.asm.ClassVisitor;
import org.apache.flink.shaded.asm9.org.objectweb.asm.FieldVisitor;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Handle;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Label;
import org.apache.flink.shaded.asm9.org.objectweb.asm.MethodVisitor;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Type;
import org.jspecify.annotations.Nullable;

/**
 * The classes that the JVM may load on behalf of one class. Annotations are not among them: it
 * drops those that it cannot find.
 */
final class ClassReferences extends ClassVisitor {
    private final Set<String> names = new TreeSet<>();

    private ClassReferences() {
        super(Opcodes.ASM9);
    }

    static Set<String> of(ClassReader reader) {
        ClassReferences references = new ClassReferences();
        references.addClasses(reader.getSuperName());
        references.addClasses(reader.getInterfaces());
        reader.accept(references, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
        return references.names;
    }

    @Override
    public @Nullable FieldVisitor visitField(
            int access, String name, String descriptor, String signature, Object value) {
        add(Type.getType(descriptor));
        return null;
    }

    @Override
    public MethodVisitor visitMethod(
            int access,
            String name,
            String descriptor,
            String signature,
            String @Nullable [] exceptions) {
        add(Type.getType(descriptor));
        if (exceptions != null) {
            addClasses(exceptions);
        }
        return new Instructions();
    }

    private void addClasses(@Nullable String... internalNames) {
        for (String internalName : internalNames) {
            if (internalName != null) {
                add(Type.getObjectType(internalName));
            }
        }
    }

    private void add(Type type) {
        if (type.getSort() == Type.OBJECT) {
            names.add(type.getClassName());
        } else if (type.getSort() == Type.ARRAY) {
            add(type.getElementType());
        } else if (type.getSort() == Type.METHOD) {
            add(type.getReturnType());
            for (Type argument : type.getArgumentTypes()) {
                add(argument);
            }
        }
    }

    private final class Instructions extends MethodVisitor {
        Instructions() {
            super(Opcodes.ASM9);
        }

        @Override
        public void visitTypeInsn(int opcode, String type) {
            addClasses(type);
        }

        @Override
        public void visitMultiANewArrayInsn(String descriptor, int dimensions) {
            add(Type.getType(descriptor));
        }

        @Override
        public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
            addClasses(owner);
        }

        @Override
        public void visitMethodInsn(
                int opcode, String owner, String name, String descriptor, boolean isInterface) {
            addClasses(owner);
        }

        @Override
        public void visitInvokeDynamicInsn(
                String name, String descriptor, Handle bootstrap, Object... constants) {
            add(Type.getType(descriptor));
            for (Object constant : constants) {
                visitLdcInsn(constant);
            }
        }

        @Override
        public void visitLdcInsn(Object constant) {
            if (constant instanceof Type) {
                add((Type) constant);
            } else if (constant instanceof Handle) {
                addClasses(((Handle) constant).getOwner());
            }
        }

        @Override
        public void visitTryCatchBlock(
                Label start, Label end, Label handler, @Nullable String type) {
            addClasses(type);
        }
    }
}

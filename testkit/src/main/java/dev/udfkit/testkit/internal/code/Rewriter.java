package dev.udfkit.testkit.internal.code;

import static java.util.stream.Collectors.toList;

import java.util.Arrays;
import java.util.List;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;

/**
 * Writes a class anew with calls into the kit. No policy adds a jump or a field, so the stack map
 * frames and the class's serial form stay as they are.
 */
public final class Rewriter {
    private Rewriter() {}

    /** What to put into a method. */
    public interface Policy {
        void rewrite(MethodCode method);

        /** The change would make the method larger than the JVM allows, so it has been undone. */
        default void leftAlone(MethodCode method) {}
    }

    public static byte[] rewrite(ClassFile file, Policy policy) {
        ClassNode type = file.tree();
        List<MethodCode> methods =
                type.methods.stream().map(node -> new MethodCode(type, node)).collect(toList());
        methods.forEach(policy::rewrite);
        while (true) {
            try {
                ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
                type.accept(writer);
                return writer.toByteArray();
            } catch (MethodTooLargeException e) {
                int index =
                        methods.stream()
                                .map(MethodCode::key)
                                .collect(toList())
                                .indexOf(e.getMethodName() + e.getDescriptor());
                type.methods.set(index, file.tree().methods.get(index));
                policy.leftAlone(methods.get(index));
            } catch (ClassTooLargeException e) {
                methods.forEach(policy::leftAlone);
                return file.bytes();
            }
        }
    }

    /**
     * Emits code that copies the operands on top of the stack into new locals, and leaves them
     * there.
     *
     * @return the local of each operand. They live only between two jumps.
     */
    public static int[] copyOperands(MethodVisitor code, List<Type> operands, int firstLocal) {
        int[] locals = new int[operands.size()];
        Arrays.setAll(locals, i -> firstLocal + 2 * i);
        for (int i = locals.length - 1; i >= 0; i--) {
            code.visitVarInsn(operands.get(i).getOpcode(Opcodes.ISTORE), locals[i]);
        }
        for (int i = 0; i < locals.length; i++) {
            code.visitVarInsn(operands.get(i).getOpcode(Opcodes.ILOAD), locals[i]);
        }
        return locals;
    }
}

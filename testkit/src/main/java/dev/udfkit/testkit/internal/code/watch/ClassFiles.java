package dev.udfkit.testkit.internal.code.watch;

import dev.udfkit.testkit.internal.code.OwnCode;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.flink.shaded.asm9.org.objectweb.asm.ClassTooLargeException;
import org.apache.flink.shaded.asm9.org.objectweb.asm.ClassWriter;
import org.apache.flink.shaded.asm9.org.objectweb.asm.MethodTooLargeException;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.AbstractInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.ClassNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.MethodInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.MethodNode;

/** Reads and rewrites class files, with method references as plain calls. */
public final class ClassFiles {
    private ClassFiles() {}

    /** The class stays as it is if the change makes a method too long. */
    public static byte[] rewrite(byte[] file, Consumer<ClassNode> change) {
        ClassNode type = OwnCode.treeOf(file);
        MethodReferences.expand(type);
        change.accept(type);
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        try {
            type.accept(writer);
            return writer.toByteArray();
        } catch (MethodTooLargeException | ClassTooLargeException noRoom) {
            return file;
        }
    }

    /** The constructor calls after which the new object lies on top of the stack. */
    public static Set<AbstractInsnNode> constructions(MethodNode method) {
        Set<AbstractInsnNode> found = new HashSet<>();
        Deque<AbstractInsnNode> pending = new ArrayDeque<>();
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction.getOpcode() == Opcodes.NEW) {
                pending.push(instruction);
            } else if (instruction instanceof MethodInsnNode
                    && ((MethodInsnNode) instruction).name.equals("<init>")
                    && !pending.isEmpty()
                    && pending.pop().getNext().getOpcode() == Opcodes.DUP) {
                found.add(instruction);
            }
        }
        return found;
    }
}

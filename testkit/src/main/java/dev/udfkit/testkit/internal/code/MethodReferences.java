package dev.udfkit.testkit.internal.code;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

/** Turns method references into lambdas, so that their calls stand in the code like any other. */
final class MethodReferences {
    private static final String MARK = "$reference";
    private static final Map<Integer, Integer> OPCODES =
            Map.of(
                    Opcodes.H_INVOKESTATIC, Opcodes.INVOKESTATIC,
                    Opcodes.H_INVOKEVIRTUAL, Opcodes.INVOKEVIRTUAL,
                    Opcodes.H_INVOKEINTERFACE, Opcodes.INVOKEINTERFACE,
                    Opcodes.H_NEWINVOKESPECIAL, Opcodes.INVOKESPECIAL);

    private MethodReferences() {}

    static void expand(ClassNode type) {
        for (MethodNode method : List.copyOf(type.methods)) {
            int line = 0;
            for (AbstractInsnNode instruction : method.instructions) {
                if (instruction instanceof LineNumberNode) {
                    line = ((LineNumberNode) instruction).line;
                } else if (instruction instanceof InvokeDynamicInsnNode
                        && isReference((InvokeDynamicInsnNode) instruction, type)) {
                    String name = method.name.replaceAll("[<>]", "") + MARK + type.methods.size();
                    type.methods.add(expand((InvokeDynamicInsnNode) instruction, type, name, line));
                }
            }
        }
    }

    /** The method that holds the reference, if this one stands for a reference. */
    static String holderOf(String method) {
        return StringUtils.substringBefore(method, MARK);
    }

    /** A serializable one has another bootstrap method, and must keep the name of its target. */
    private static boolean isReference(InvokeDynamicInsnNode site, ClassNode type) {
        return site.bsm.getName().equals("metafactory")
                && OPCODES.containsKey(((Handle) site.bsmArgs[1]).getTag())
                && !((Handle) site.bsmArgs[1]).getOwner().equals(type.name);
    }

    private static MethodNode expand(
            InvokeDynamicInsnNode site, ClassNode type, String name, int line) {
        Handle target = (Handle) site.bsmArgs[1];
        boolean constructs = target.getTag() == Opcodes.H_NEWINVOKESPECIAL;
        Type owner = Type.getObjectType(target.getOwner());
        Type[] parameters = Type.getArgumentTypes(target.getDesc());
        if (!constructs && target.getTag() != Opcodes.H_INVOKESTATIC) {
            parameters = ArrayUtils.insert(0, parameters, owner);
        }
        Type[] captured = Type.getArgumentTypes(site.desc);
        System.arraycopy(captured, 0, parameters, 0, captured.length);
        Type result = constructs ? owner : Type.getReturnType(target.getDesc());
        MethodNode lambda =
                new MethodNode(
                        Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC,
                        name,
                        Type.getMethodDescriptor(result, parameters),
                        null,
                        null);
        Label start = new Label();
        lambda.visitLabel(start);
        lambda.visitLineNumber(line, start);
        if (constructs) {
            lambda.visitTypeInsn(Opcodes.NEW, target.getOwner());
            lambda.visitInsn(Opcodes.DUP);
        }
        for (Type parameter : parameters) {
            lambda.visitVarInsn(parameter.getOpcode(Opcodes.ILOAD), lambda.maxLocals);
            lambda.maxLocals += parameter.getSize();
        }
        lambda.visitMethodInsn(
                requireNonNull(OPCODES.get(target.getTag())),
                target.getOwner(),
                target.getName(),
                target.getDesc(),
                target.isInterface());
        lambda.visitInsn(result.getOpcode(Opcodes.IRETURN));
        lambda.maxStack = lambda.maxLocals + 2;
        site.bsmArgs[1] =
                new Handle(
                        Opcodes.H_INVOKESTATIC,
                        type.name,
                        lambda.name,
                        lambda.desc,
                        (type.access & Opcodes.ACC_INTERFACE) != 0);
        return lambda;
    }
}

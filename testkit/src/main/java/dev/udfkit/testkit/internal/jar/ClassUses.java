package dev.udfkit.testkit.internal.jar;

import dev.udfkit.testkit.internal.code.ClassFile;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** What one class needs from others when it runs. */
final class ClassUses {
    private static final String NO_LITERAL = "";

    /** The classes that the JVM may load for it. It drops annotations that it cannot find. */
    final Set<String> classes = new TreeSet<>();

    /** The class literals that it hands to {@link ServiceLoader}. */
    final Set<String> services = new TreeSet<>();

    ClassUses(ClassFile file) {
        ClassNode type = file.tree();
        Stream.concat(Stream.ofNullable(type.superName), type.interfaces.stream())
                .forEach(this::add);
        type.fields.forEach(field -> add(Type.getType(field.desc)));
        for (MethodNode method : type.methods) {
            add(Type.getType(method.desc));
            method.exceptions.forEach(this::add);
            method.tryCatchBlocks.stream()
                    .map(block -> block.type)
                    .filter(Objects::nonNull)
                    .forEach(this::add);
            method.instructions.forEach(this::add);
            addServices(method);
        }
        services.remove(NO_LITERAL);
    }

    private void add(AbstractInsnNode instruction) {
        if (instruction instanceof TypeInsnNode) {
            add(((TypeInsnNode) instruction).desc);
        } else if (instruction instanceof FieldInsnNode) {
            add(((FieldInsnNode) instruction).owner);
        } else if (instruction instanceof MethodInsnNode) {
            add(((MethodInsnNode) instruction).owner);
        } else if (instruction instanceof MultiANewArrayInsnNode) {
            add(((MultiANewArrayInsnNode) instruction).desc);
        } else if (instruction instanceof LdcInsnNode) {
            addConstant(((LdcInsnNode) instruction).cst);
        } else if (instruction instanceof InvokeDynamicInsnNode) {
            add(Type.getType(((InvokeDynamicInsnNode) instruction).desc));
            Stream.of(((InvokeDynamicInsnNode) instruction).bsmArgs).forEach(this::addConstant);
        }
    }

    private void addConstant(Object constant) {
        if (constant instanceof Type) {
            add((Type) constant);
        } else if (constant instanceof Handle) {
            add(((Handle) constant).getOwner());
        }
    }

    private void add(String internalName) {
        add(Type.getObjectType(internalName));
    }

    private void add(Type type) {
        if (type.getSort() == Type.OBJECT) {
            classes.add(type.getClassName());
        } else if (type.getSort() == Type.ARRAY) {
            add(type.getElementType());
        } else if (type.getSort() == Type.METHOD) {
            add(type.getReturnType());
            Stream.of(type.getArgumentTypes()).forEach(this::add);
        }
    }

    /**
     * Keeps the classes that the method has named so far, less those it only asked for a loader.
     */
    private void addServices(MethodNode method) {
        Deque<String> named = new ArrayDeque<>();
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof LdcInsnNode
                    && ((LdcInsnNode) instruction).cst instanceof Type) {
                named.push(((Type) ((LdcInsnNode) instruction).cst).getClassName());
            } else if (instruction instanceof MethodInsnNode) {
                MethodInsnNode call = (MethodInsnNode) instruction;
                if (call.name.equals("getClass")) {
                    named.push(NO_LITERAL);
                } else if (call.owner.equals("java/lang/Class")) {
                    named.poll();
                } else if (call.owner.equals("java/util/ServiceLoader")
                        && call.name.equals("load")
                        && !named.isEmpty()) {
                    services.add(named.pop());
                }
            }
        }
    }
}

package dev.udfkit.testkit.internal.code;

import static java.util.stream.Collectors.toList;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ClassUtils;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;

/** One instruction of a method. */
public final class Site {
    public final MethodCode method;
    public final AbstractInsnNode instruction;
    private final int line;
    private final int index;

    Site(MethodCode method, AbstractInsnNode instruction, int line, int index) {
        this.index = index;
        this.method = method;
        this.instruction = instruction;
        this.line = line;
    }

    public int line() {
        return line;
    }

    public int opcode() {
        return instruction.getOpcode();
    }

    public boolean isCall() {
        return instruction instanceof MethodInsnNode;
    }

    public MethodInsnNode call() {
        return (MethodInsnNode) instruction;
    }

    /** Whether it is a call on an object that is already constructed. */
    public boolean hasReceiver() {
        return isCall() && opcode() != Opcodes.INVOKESTATIC && !call().name.equals("<init>");
    }

    /**
     * Whether the pattern matches a call's {@code java/lang/String.getBytes()[B} from its start.
     */
    public boolean calls(Pattern methods) {
        return isCall()
                && methods.matcher(call().owner + "." + call().name + call().desc).lookingAt();
    }

    public boolean readsArray() {
        return opcode() >= Opcodes.IALOAD && opcode() <= Opcodes.SALOAD;
    }

    public boolean writesArray() {
        return opcode() >= Opcodes.IASTORE && opcode() <= Opcodes.SASTORE;
    }

    public boolean isStaticField() {
        return opcode() == Opcodes.GETSTATIC || opcode() == Opcodes.PUTSTATIC;
    }

    public boolean isConstructorCall() {
        return isCall() && call().name.equals("<init>");
    }

    /** Whether it is a call, or an access to a field or an array. */
    public boolean touchesObjects() {
        return isCall() || instruction instanceof FieldInsnNode || readsArray() || writesArray();
    }

    /** The methods of the lambda or the method reference that it makes. */
    Stream<Handle> handles() {
        return instruction instanceof InvokeDynamicInsnNode
                ? Arrays.stream(((InvokeDynamicInsnNode) instruction).bsmArgs)
                        .filter(Handle.class::isInstance)
                        .map(Handle.class::cast)
                : Stream.empty();
    }

    /** The string or number that it pushes, if it does. */
    public @Nullable Object constant() {
        if (instruction instanceof LdcInsnNode) {
            return ((LdcInsnNode) instruction).cst;
        }
        return instruction instanceof IntInsnNode && opcode() != Opcodes.NEWARRAY
                ? ((IntInsnNode) instruction).operand
                : null;
    }

    /** The cases of a switch. Empty for any other instruction. */
    public List<Integer> cases() {
        if (instruction instanceof TableSwitchInsnNode) {
            TableSwitchInsnNode table = (TableSwitchInsnNode) instruction;
            return IntStream.rangeClosed(table.min, table.max).boxed().collect(toList());
        }
        return instruction instanceof LookupSwitchInsnNode
                ? ((LookupSwitchInsnNode) instruction).keys
                : List.of();
    }

    /** Its place among the instructions of its method, which is the same in a rewritten copy. */
    public int index() {
        return index;
    }

    /** A call as source code shows it, such as {@code String.getBytes} or {@code new Date}. */
    public String callee() {
        String type = ClassUtils.getShortClassName(call().owner.replace('/', '.'));
        return call().name.equals("<init>") ? "new " + type : type + "." + call().name;
    }

    /** As in a stack trace, such as {@code Split.java:12}. */
    public String place() {
        return method.owner.sourceFile == null || line == 0
                ? method.toString()
                : method.owner.sourceFile + ":" + line;
    }

    @Override
    public String toString() {
        return isCall() ? callee() + " at " + place() : place();
    }
}

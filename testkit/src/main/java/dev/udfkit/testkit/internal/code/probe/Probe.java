package dev.udfkit.testkit.internal.code.probe;

import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.AbstractInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.MethodInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.TableSwitchInsnNode;
import org.jspecify.annotations.Nullable;

/** One place in the function's code that has a probe. */
public final class Probe {
    /** What the code does there. */
    public enum Kind {
        LINE,
        COMPARISON,
        /** A jump on the answer of a call or of another comparison. */
        JUMP,
        SWITCH,
        ARITHMETIC,
        /** A call to the function's own code, or one that has nothing to tell. */
        OWN_CALL,
        LIBRARY_CALL
    }

    final int id;
    final Kind kind;
    final ProbedMethod method;
    final AbstractInsnNode instruction;
    final int line;

    /** A bit for each way in which the site has ended in the current run. */
    long outcomes;

    int observations;
    @Nullable Observation pending;
    boolean everPassed;

    Probe(int id, Kind kind, ProbedMethod method, AbstractInsnNode instruction, int line) {
        this.id = id;
        this.kind = kind;
        this.method = method;
        this.instruction = instruction;
        this.line = line;
    }

    public Kind kind() {
        return kind;
    }

    /** For a call: the class that it names. */
    public String owner() {
        return ((MethodInsnNode) instruction).owner.replace('/', '.');
    }

    /** For a call: the name of the method. */
    public String name() {
        return ((MethodInsnNode) instruction).name;
    }

    /** The strings that are written in the same method. */
    public List<String> wordsNearby() {
        return method.words();
    }

    /** For a switch: its cases. */
    public List<Integer> keys() {
        if (instruction instanceof LookupSwitchInsnNode) {
            return ((LookupSwitchInsnNode) instruction).keys;
        }
        TableSwitchInsnNode table = (TableSwitchInsnNode) instruction;
        return IntStream.rangeClosed(table.min, table.max).boxed().collect(toList());
    }

    /** For arithmetic: one of {@code + - * %}. */
    public char operator() {
        switch (instruction.getOpcode()) {
            case Opcodes.IADD:
            case Opcodes.LADD:
                return '+';
            case Opcodes.ISUB:
            case Opcodes.LSUB:
                return '-';
            case Opcodes.IMUL:
            case Opcodes.LMUL:
                return '*';
            default:
                return '%';
        }
    }

    /** For arithmetic: whether it is on {@code int}, and not on {@code long}. */
    public boolean isNarrow() {
        int opcode = instruction.getOpcode();
        return opcode == Opcodes.IADD || opcode == Opcodes.ISUB || opcode == Opcodes.IMUL;
    }

    /** Whether the method stirs bits, as a hash does, and so means its arithmetic to wrap. */
    public boolean isInAHash() {
        return method.stirsBits();
    }

    /** As in "Total.java:12". */
    public String place() {
        return line == 0 ? method.toString() : method.fileName() + ":" + line;
    }
}

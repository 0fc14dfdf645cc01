package dev.udfkit.testkit.internal.code.watch;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ClassUtils;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Opcodes;
import org.apache.flink.shaded.asm9.org.objectweb.asm.Type;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.AbstractInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.ClassNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.FieldInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.LdcInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.LineNumberNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.MethodInsnNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.MethodNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.analysis.Analyzer;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.analysis.AnalyzerException;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.analysis.Frame;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.analysis.SourceValue;

/** One instruction in the function's own code. */
public final class Site {
    public final ClassNode owner;
    public final MethodNode method;
    public final AbstractInsnNode instruction;
    private final int line;

    private Site(ClassNode owner, MethodNode method, AbstractInsnNode instruction, int line) {
        this.owner = owner;
        this.method = method;
        this.instruction = instruction;
        this.line = line;
    }

    /** Every call and every access to a field or an array. */
    public static List<Site> allIn(ClassNode owner, MethodNode method) {
        List<Site> sites = new ArrayList<>();
        int line = 0;
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof LineNumberNode) {
                line = ((LineNumberNode) instruction).line;
            }
            Site site = new Site(owner, method, instruction, line);
            if (site.isCall()
                    || instruction instanceof FieldInsnNode
                    || site.readsArray()
                    || site.writesArray()) {
                sites.add(site);
            }
        }
        return sites;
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

    public boolean isInInitializer() {
        return method.name.equals("<clinit>");
    }

    /** The constants that the call may be given, as text. */
    public Stream<String> constantOperands() {
        Frame<SourceValue> frame;
        try {
            frame =
                    new Analyzer<>(new SourceInterpreter())
                            .analyze(owner.name, method)[method.instructions.indexOf(instruction)];
        } catch (AnalyzerException e) {
            return Stream.empty();
        }
        int operands = Type.getArgumentTypes(call().desc).length + (hasReceiver() ? 1 : 0);
        return IntStream.rangeClosed(1, frame == null ? 0 : operands)
                .boxed()
                .flatMap(depth -> frame.getStack(frame.getStackSize() - depth).insns.stream())
                .filter(LdcInsnNode.class::isInstance)
                .map(constant -> String.valueOf(((LdcInsnNode) constant).cst));
    }

    /** A call as source code shows it, such as {@code String.getBytes} or {@code new Date}. */
    public String callee() {
        String type = ClassUtils.getShortClassName(call().owner.replace('/', '.'));
        return call().name.equals("<init>") ? "new " + type : type + "." + call().name;
    }

    /** As in a stack trace, such as {@code Split.java:12}. */
    public String place() {
        return owner.sourceFile == null || line == 0
                ? ClassUtils.getShortClassName(owner.name.replace('/', '.')) + "." + method.name
                : owner.sourceFile + ":" + line;
    }

    @Override
    public String toString() {
        return isCall() ? callee() + " at " + place() : place();
    }
}

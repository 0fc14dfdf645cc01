package dev.udfkit.testkit.internal.code.probe;

import dev.udfkit.testkit.internal.code.FunctionCode;
import dev.udfkit.testkit.internal.code.Site;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** Records what the function's code does at one site. */
public final class Probe {
    /** What the code does there. */
    public enum Kind {
        LINE,
        COMPARISON,
        /** A jump on the answer of a call or of another comparison. */
        JUMP,
        SWITCH,
        ARITHMETIC,
        /** An {@code int} becomes a {@code long} or a {@code double}. */
        WIDENING,
        /** A call to the function's own code, or one that has nothing to tell. */
        OWN_CALL,
        LIBRARY_CALL
    }

    final int id;
    final Kind kind;
    final ProbedMethod method;
    final Site site;

    /** A bit for each way in which the site has ended in the current run. */
    long outcomes;

    int observations;
    @Nullable Observation pending;
    boolean everCalled;
    boolean everPassed;

    Probe(int id, Kind kind, ProbedMethod method, Site site) {
        this.id = id;
        this.kind = kind;
        this.method = method;
        this.site = site;
    }

    public Kind kind() {
        return kind;
    }

    /** For a call: the class that it names. */
    public String owner() {
        return site.call().owner.replace('/', '.');
    }

    /** For a call: the name of the method. */
    public String name() {
        return site.call().name;
    }

    /** The strings that are written in the same method. */
    public List<String> wordsNearby() {
        return method.words();
    }

    /** For a switch: its cases. */
    public List<Integer> keys() {
        return site.cases();
    }

    /** For arithmetic: one of {@code + - * %}. */
    public char operator() {
        switch (site.opcode()) {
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
        int opcode = site.opcode();
        return opcode == Opcodes.IADD || opcode == Opcodes.ISUB || opcode == Opcodes.IMUL;
    }

    /** The same instruction in the function's own classes. */
    public Optional<Site> in(FunctionCode code) {
        return code.graph()
                .resolve(site.method.owner.name, site.method.key())
                .map(original -> original.sites.get(site.index()));
    }

    /** As in "Total.java:12". */
    public String place() {
        return site.place();
    }
}

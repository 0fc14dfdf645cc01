package dev.udfkit.testkit.internal.code.probe;

import dev.udfkit.testkit.internal.code.OwnCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.flink.shaded.asm9.org.objectweb.asm.ClassTooLargeException;
import org.apache.flink.shaded.asm9.org.objectweb.asm.ClassWriter;
import org.apache.flink.shaded.asm9.org.objectweb.asm.MethodTooLargeException;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.ClassNode;
import org.apache.flink.shaded.asm9.org.objectweb.asm.tree.MethodNode;

/** One class of the function's own code, and its file with probes. */
final class ProbedClass {
    final ClassNode node;
    final List<ProbedMethod> methods = new ArrayList<>();
    final byte[] file;

    private final byte[] original;

    ProbedClass(byte[] original, Probes probes, Predicate<String> isOwn) {
        this.original = original;
        this.node = OwnCode.treeOf(original);
        for (MethodNode method : node.methods) {
            ProbedMethod probed = new ProbedMethod(node, method);
            methods.add(probed);
            if (!method.name.equals("<clinit>")) {
                new ProbeWriter(probed, probes, isOwn).run();
            }
        }
        file = write();
    }

    private byte[] write() {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        try {
            node.accept(writer);
            return writer.toByteArray();
        } catch (MethodTooLargeException | ClassTooLargeException noRoomForProbes) {
            methods.forEach(method -> method.sites.clear());
            return original;
        }
    }

    Optional<ProbedMethod> method(String name, String descriptor) {
        return methods.stream()
                .filter(
                        method ->
                                method.node.name.equals(name)
                                        && method.node.desc.equals(descriptor))
                .findFirst();
    }

    /** The method as compiled, for an analysis that probes would confuse. */
    MethodNode withoutProbes(ProbedMethod method) {
        return OwnCode.treeOf(original).methods.get(methods.indexOf(method));
    }
}

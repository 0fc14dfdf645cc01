package dev.udfkit.testkit.internal.code;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.ClassUtils;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

/** One method and its class. A {@link CallGraph} has one such object for each. */
public final class MethodCode {
    public final ClassNode owner;
    public final MethodNode node;
    public final List<Site> sites;

    public MethodCode(ClassNode owner, MethodNode node) {
        this.owner = owner;
        this.node = node;
        List<Site> found = new ArrayList<>();
        int line = 0;
        for (AbstractInsnNode instruction : node.instructions) {
            if (instruction instanceof LineNumberNode) {
                line = ((LineNumberNode) instruction).line;
            } else if (instruction.getOpcode() >= 0) {
                found.add(new Site(this, instruction, line, found.size()));
            }
        }
        this.sites = Collections.unmodifiableList(found);
    }

    /** Its name and descriptor, which no other method of its class has. */
    public String key() {
        return node.name + node.desc;
    }

    public boolean is(int access) {
        return (node.access & access) != 0;
    }

    public boolean isInitializer() {
        return node.name.equals("<clinit>");
    }

    /** The constructor calls after which the new object lies on top of the stack. */
    public Set<Site> constructions() {
        Set<Site> found = new HashSet<>();
        Deque<Integer> pending = new ArrayDeque<>();
        for (int i = 0; i < sites.size(); i++) {
            Site site = sites.get(i);
            if (site.opcode() == Opcodes.NEW) {
                pending.push(i);
            } else if (site.isConstructorCall()
                    && !pending.isEmpty()
                    && sites.get(pending.pop() + 1).opcode() == Opcodes.DUP) {
                found.add(site);
            }
        }
        return found;
    }

    /** As in {@code Split.eval}. */
    @Override
    public String toString() {
        return ClassUtils.getShortClassName(owner.name.replace('/', '.'))
                + "."
                + MethodReferences.holderOf(node.name);
    }
}

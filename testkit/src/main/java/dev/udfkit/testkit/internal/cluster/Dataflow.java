package dev.udfkit.testkit.internal.cluster;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.flink.InternalFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.streaming.api.graph.StreamEdge;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.streaming.api.graph.StreamNode;
import org.apache.flink.streaming.api.operators.SimpleOperatorFactory;
import org.apache.flink.streaming.api.operators.SourceOperatorFactory;
import org.apache.flink.streaming.api.operators.StreamOperatorFactory;
import org.apache.flink.streaming.api.operators.async.AsyncWaitOperatorFactory;
import org.apache.flink.table.runtime.keyselector.RowDataKeySelector;
import org.apache.flink.table.runtime.operators.bundle.trigger.BundleTriggerCallback;
import org.apache.flink.table.types.logical.LogicalType;
import org.assertj.core.annotation.CanIgnoreReturnValue;
import org.jspecify.annotations.Nullable;

/** The operators of a submitted job. */
public final class Dataflow {
    private final Map<Integer, Operator> operators = new LinkedHashMap<>();

    Dataflow(StreamGraph graph) {
        graph.getStreamNodes().forEach(node -> add(node, graph));
    }

    public Stream<Operator> operators() {
        return operators.values().stream();
    }

    public boolean isAsync() {
        return operators().anyMatch(operator -> operator.isAsync);
    }

    public boolean isParallel() {
        return operators().anyMatch(operator -> operator.parallelism > 1);
    }

    /** The names of the sources that the planner has added itself, such as VALUES. */
    List<String> unscriptedSources() {
        return operators()
                .filter(operator -> operator.isUnscriptedSource)
                .map(operator -> operator.name)
                .collect(toList());
    }

    Operator named(String name) {
        // Metrics cut a long name short.
        return operators()
                .filter(operator -> operator.isKeyed && operator.name.startsWith(name))
                .findFirst()
                .orElseThrow();
    }

    @CanIgnoreReturnValue
    private Operator add(StreamNode node, StreamGraph graph) {
        Operator operator = operators.get(node.getId());
        if (operator == null) {
            boolean followsKeyed = false;
            for (StreamEdge edge : node.getInEdges()) {
                Operator input = add(graph.getStreamNode(edge.getSourceId()), graph);
                followsKeyed |= input.isKeyed || input.followsKeyed;
            }
            operator = new Operator(node, followsKeyed);
            operators.put(node.getId(), operator);
        }
        return operator;
    }

    /** One operator. */
    public static final class Operator {
        public final String name;

        /** Its line in the result of EXPLAIN. */
        public final String description;

        public final int parallelism;
        public final boolean isKeyed;

        /** Whether its input has passed an operator with keyed state. */
        public final boolean followsKeyed;

        public final boolean bundlesRows;
        private final boolean isAsync;
        private final boolean isUnscriptedSource;
        private final @Nullable LogicalType keyType;

        Operator(StreamNode node, boolean followsKeyed) {
            StreamOperatorFactory<?> factory = node.getOperatorFactory();
            KeySelector<?, ?>[] keys = node.getStatePartitioners();
            this.name = node.getOperatorName();
            this.description = node.getOperatorDescription();
            this.parallelism = node.getParallelism();
            this.isKeyed = keys.length > 0;
            this.followsKeyed = followsKeyed;
            this.isAsync = factory instanceof AsyncWaitOperatorFactory;
            this.isUnscriptedSource =
                    node.getInEdges().isEmpty() && !(factory instanceof SourceOperatorFactory);
            this.bundlesRows =
                    factory instanceof SimpleOperatorFactory
                            && ((SimpleOperatorFactory<?>) factory).getOperator()
                                    instanceof BundleTriggerCallback;
            this.keyType =
                    isKeyed && keys[0] instanceof RowDataKeySelector
                            ? ((RowDataKeySelector) keys[0]).getProducedType().toLogicalType()
                            : null;
        }

        Object plainKey(Object key) {
            return keyType == null ? key : requireNonNull(InternalFormat.of(keyType).read(key));
        }
    }
}

package dev.udfkit.testkit.internal.core.flink.process;

import dev.udfkit.testkit.internal.core.flink.ProcessCall;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.operators.StreamOperatorFactory;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.functions.ProcessTableFunction;
import org.apache.flink.table.runtime.generated.GeneratedProcessTableRunner;
import org.apache.flink.table.runtime.keyselector.RowDataKeySelector;
import org.apache.flink.table.runtime.operators.process.RuntimeChangelogMode;
import org.apache.flink.table.runtime.operators.process.RuntimeStateInfo;
import org.apache.flink.table.runtime.operators.process.RuntimeTableSemantics;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.utils.DataTypeUtils;
import org.apache.flink.table.types.utils.TypeConversions;
import org.apache.flink.util.InstantiationUtil;

/**
 * What the planner has made of one call, on the classes of one loader. It serves one operator at a
 * time.
 */
public final class ProcessPlan {
    final ClassLoader loader;
    final StreamOperatorFactory<RowData> factory;
    final RowType outputType;
    final List<RowDataKeySelector> keys;
    final List<RuntimeStateInfo> states = new ArrayList<>();

    private final List<ChangelogMode> modes = new ArrayList<>();
    private final List<RuntimeTableSemantics> inputs = new ArrayList<>();

    /** The objects that the generated code uses. The function is one of them. */
    private Object[] references = {};

    private final int functionAt;

    @SuppressWarnings("unchecked") // As pack has written them.
    public ProcessPlan(ProcessCall call, ClassLoader loader)
            throws IOException, ClassNotFoundException {
        this.loader = loader;
        List<Object> parts = (List<Object>) new PartsReader(call.plan()).readObject();
        factory = (StreamOperatorFactory<RowData>) parts.get(0);
        outputType = ((InternalTypeInfo<?>) parts.get(1)).toRowType();
        keys = (List<RowDataKeySelector>) parts.get(2);
        // The one that is left is the output's.
        inputs.forEach(input -> modes.remove(input.getChangelogMode()));
        functionAt =
                IntStream.range(0, references.length)
                        .filter(i -> references[i] instanceof ProcessTableFunction)
                        .findFirst()
                        .orElseThrow();
    }

    static byte[] pack(StreamOperatorFactory<?> factory, TypeInformation<?> output, List<?> keys)
            throws IOException {
        return InstantiationUtil.serializeObject(
                new ArrayList<>(List.of(factory, output, new ArrayList<>(keys))));
    }

    /** The planner's copy, until an operator has been given another. */
    public Object function() {
        return references[functionAt];
    }

    /** A whole row of the query's result. */
    public DataType resultType() {
        return DataTypeUtils.removeTimeAttribute(TypeConversions.fromLogicalToDataType(outputType));
    }

    public ChangelogMode changelogMode() {
        return modes.get(0);
    }

    public Map<String, DataType> stateTypes() {
        Map<String, DataType> types = new LinkedHashMap<>();
        states.forEach(state -> types.put(state.getStateName(), state.getDataType()));
        return types;
    }

    /** In milliseconds, for each state that expires. */
    public Map<String, Long> timesToLive() {
        Map<String, Long> times = new LinkedHashMap<>();
        states.stream()
                .filter(
                        state ->
                                state.getTimeToLive() > 0 && state.getTimeToLive() < Long.MAX_VALUE)
                .forEach(state -> times.put(state.getStateName(), state.getTimeToLive()));
        return times;
    }

    void use(Object function) {
        references[functionAt] = function;
    }

    /** The factory has no getters, so its parts are picked up by their classes as they are read. */
    private final class PartsReader extends InstantiationUtil.ClassLoaderObjectInputStream {
        PartsReader(byte[] bytes) throws IOException {
            super(new ByteArrayInputStream(bytes), loader);
            enableResolveObject(true);
        }

        @Override
        protected Object resolveObject(Object part) {
            if (part instanceof GeneratedProcessTableRunner) {
                references = ((GeneratedProcessTableRunner) part).getReferences();
            } else if (part instanceof RuntimeStateInfo) {
                states.add((RuntimeStateInfo) part);
            } else if (part instanceof RuntimeTableSemantics) {
                inputs.add((RuntimeTableSemantics) part);
            } else if (part instanceof RuntimeChangelogMode) {
                modes.add(((RuntimeChangelogMode) part).deserialize());
            }
            return part;
        }
    }
}

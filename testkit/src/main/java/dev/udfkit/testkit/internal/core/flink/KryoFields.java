package dev.udfkit.testkit.internal.core.flink;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.flink.api.common.typeutils.CompositeTypeSerializerSnapshot;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.api.java.typeutils.runtime.kryo.KryoSerializerSnapshot;
import org.apache.flink.table.api.dataview.DataView;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RawType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/** Finds the parts of an accumulator that Flink hands to Kryo. */
public final class KryoFields {
    private KryoFields() {}

    /** Each as its path and its class, such as {@code accumulator.seen (java.util.BitSet)}. */
    public static List<String> of(DataType accumulator) {
        List<String> found = new ArrayList<>();
        collect(accumulator.getLogicalType(), "accumulator", found);
        return List.copyOf(found);
    }

    private static void collect(LogicalType type, String path, List<String> found) {
        if (type instanceof RawType) {
            RawType<?> raw = (RawType<?>) type;
            if (usesKryo(raw.getTypeSerializer().snapshotConfiguration())) {
                found.add(path + " (" + raw.getOriginatingClass().getTypeName() + ")");
            }
            return;
        }
        boolean named =
                LogicalTypeChecks.isCompositeType(type)
                        && !DataView.class.isAssignableFrom(type.getDefaultConversion());
        for (int i = 0; i < type.getChildren().size(); i++) {
            collect(
                    type.getChildren().get(i),
                    named ? path + "." + LogicalTypeChecks.getFieldNames(type).get(i) : path,
                    found);
        }
    }

    private static boolean usesKryo(TypeSerializerSnapshot<?> snapshot) {
        return snapshot instanceof KryoSerializerSnapshot
                || (snapshot instanceof CompositeTypeSerializerSnapshot
                        && Arrays.stream(
                                        ((CompositeTypeSerializerSnapshot<?, ?>) snapshot)
                                                .getNestedSerializerSnapshots())
                                .anyMatch(KryoFields::usesKryo));
    }
}

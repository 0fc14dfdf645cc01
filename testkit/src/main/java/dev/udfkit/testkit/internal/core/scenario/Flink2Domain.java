package dev.udfkit.testkit.internal.core.scenario;

import dev.udfkit.testkit.internal.core.flink.InternalFormat;
import java.util.List;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.types.bitmap.Bitmap;
import org.apache.flink.types.variant.Variant;
import org.apache.flink.types.variant.VariantBuilder;
import org.jspecify.annotations.Nullable;

/** VARIANT and BITMAP, in a class of their own because older Flinks cannot link it. */
final class Flink2Domain implements Domain {
    private final LogicalType type;
    private final InternalFormat format;

    Flink2Domain(LogicalType type) {
        this.type = type;
        this.format = InternalFormat.of(type);
    }

    @Override
    public @Nullable Object draw(Draw draw) {
        return format.read(type.is(LogicalTypeRoot.VARIANT) ? variant(draw) : bitmap(draw));
    }

    private static Object variant(Draw draw) {
        VariantBuilder builder = Variant.newBuilder();
        Variant number = builder.of(draw.between(-1, 3));
        Variant text = builder.of(draw.pick(List.of("a", "b", "牛奶")));
        return draw.pick(
                List.of(
                        number,
                        text,
                        builder.of(true),
                        builder.ofNull(),
                        builder.array().add(number).add(text).build(),
                        builder.object().add("a", number).add("b", text).build()));
    }

    private static Object bitmap(Draw draw) {
        return Bitmap.fromArray(draw.random.ints(draw.between(0, 4), 0, 8).toArray());
    }
}

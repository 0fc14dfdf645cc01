package dev.udfkit.testkit.internal.core.flink;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.inference.ArgumentCount;
import org.apache.flink.table.types.inference.InputTypeStrategy;
import org.apache.flink.table.types.inference.strategies.ExplicitArgumentTypeStrategy;
import org.apache.flink.table.types.inference.strategies.OrInputTypeStrategy;
import org.apache.flink.table.types.inference.strategies.SequenceInputTypeStrategy;
import org.apache.flink.table.types.inference.strategies.VaryingSequenceInputTypeStrategy;
import org.jspecify.annotations.Nullable;

/**
 * Lists the overloads in an input strategy. It reads private fields, because the public account is
 * text from which RAW and structured types cannot be rebuilt.
 */
final class DeclaredArguments {
    private DeclaredArguments() {}

    static List<List<@Nullable DataType>> of(InputTypeStrategy strategy, int varargsUpTo) {
        List<List<@Nullable DataType>> overloads = new ArrayList<>();
        if (strategy instanceof OrInputTypeStrategy) {
            for (Object alternative : (List<?>) field(strategy, "inputStrategies")) {
                overloads.addAll(of((InputTypeStrategy) alternative, varargsUpTo));
            }
            return overloads;
        }
        ArgumentCount counts = strategy.getArgumentCount();
        int least = counts.getMinCount().orElse(0);
        int most = counts.getMaxCount().orElse(Math.max(least + 1, varargsUpTo));
        for (int count = least; count <= most; count++) {
            if (counts.isValidCount(count)) {
                List<@Nullable DataType> types = new ArrayList<>();
                for (int position = 0; position < count; position++) {
                    types.add(typeAt(strategy, position));
                }
                overloads.add(types);
            }
        }
        return overloads;
    }

    private static @Nullable DataType typeAt(InputTypeStrategy strategy, int position) {
        Object argument = null;
        if (strategy instanceof SequenceInputTypeStrategy) {
            argument = ((List<?>) field(strategy, "argumentStrategies")).get(position);
        } else if (strategy instanceof VaryingSequenceInputTypeStrategy) {
            List<?> fixed = (List<?>) field(strategy, "constantArgumentStrategies");
            argument =
                    position < fixed.size()
                            ? fixed.get(position)
                            : field(strategy, "varyingArgumentStrategy");
        }
        return argument instanceof ExplicitArgumentTypeStrategy
                ? (DataType) field(argument, "expectedDataType")
                : null;
    }

    private static Object field(Object strategy, String name) {
        try {
            Field field = strategy.getClass().getDeclaredField(name);
            field.setAccessible(true);
            return field.get(strategy);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(
                    "udfkit cannot list overloads on this Flink version. Name the types with withArgumentTypes(...).",
                    e);
        }
    }
}

package dev.udfkit.testkit.production;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.table.annotation.DataTypeHint;
import org.apache.flink.table.annotation.FunctionHint;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.functions.AsyncLookupFunction;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.LookupFunction;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.functions.TableFunction;
import org.apache.flink.types.Row;

/** Functions whose results are objects that can change. */
public final class Results {
    private Results() {}

    static RowData square(GenericRowData row, RowData key) {
        row.setField(0, key.getInt(0));
        row.setField(1, (long) key.getInt(0) * key.getInt(0));
        return row;
    }

    /** Each of these breaks FreshResults. */
    public static final class Reused {
        private Reused() {}

        public static class FourBytes extends ScalarFunction {
            private final byte[] bytes = new byte[4];

            public byte[] eval(Integer number) {
                return number == null ? null : ByteBuffer.wrap(bytes).putInt(number).array();
            }
        }

        public static class BytesInARow extends TableFunction<Row> {
            private final byte[] bytes = new byte[1];

            @FunctionHint(output = @DataTypeHint("ROW<part BYTES>"))
            public void eval(Short number) {
                for (int shift = 0; number != null && shift <= 8; shift += 8) {
                    bytes[0] = (byte) (number >> shift);
                    collect(Row.of((Object) bytes));
                }
            }
        }

        public static class SameRow extends LookupFunction {
            private transient GenericRowData row;

            @Override
            public void open(FunctionContext context) {
                row = new GenericRowData(2);
            }

            @Override
            public Collection<RowData> lookup(RowData key) {
                return List.of(square(row, key));
            }
        }

        public static class SameList extends LookupFunction {
            private final List<RowData> rows = new ArrayList<>();

            @Override
            public Collection<RowData> lookup(RowData key) {
                rows.clear();
                rows.add(square(new GenericRowData(2), key));
                return rows;
            }
        }
    }

    /** These are safe, though some reuse an object. */
    public static final class Fresh {
        private Fresh() {}

        /** Flink converts a row of strings as soon as it is collected. */
        public static class OneRowForAll extends TableFunction<Row> {
            private final Row row = new Row(1);

            @FunctionHint(output = @DataTypeHint("ROW<word STRING>"))
            public void eval(String text) {
                for (String word : String.valueOf(text).split(" ", -1)) {
                    row.setField(0, word);
                    collect(row);
                }
            }
        }

        public static class ConstantArrays extends ScalarFunction {
            private static final byte[][] BITS = {{0}, {1}};

            public byte[] eval(Boolean value) {
                return value == null ? null : BITS[value ? 1 : 0];
            }
        }

        public static class Squares extends LookupFunction {
            @Override
            public Collection<RowData> lookup(RowData key) {
                return key.getInt(0) < 0 ? null : List.of(square(new GenericRowData(2), key));
            }
        }

        public static class AsyncSquares extends AsyncLookupFunction {
            @Override
            public CompletableFuture<Collection<RowData>> asyncLookup(RowData key) {
                return CompletableFuture.completedFuture(
                        List.of(square(new GenericRowData(2), key)));
            }
        }
    }
}

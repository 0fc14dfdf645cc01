// verdict: ok
// why: AsyncLookupFunction brings its own eval and the connector supplies the types
package samples;

import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.functions.AsyncLookupFunction;

public class LookupAsyncWithoutEval extends AsyncLookupFunction {
    @Override
    public CompletableFuture<Collection<RowData>> asyncLookup(RowData key) {
        StringData word = key.getString(0);
        return CompletableFuture.completedFuture(
                List.of(GenericRowData.of(word, word.toBytes().length)));
    }
}

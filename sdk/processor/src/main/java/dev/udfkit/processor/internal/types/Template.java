package dev.udfkit.processor.internal.types;

import dev.udfkit.processor.internal.model.Location;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one {@code @FunctionHint} declares. Each part is null where it declares nothing. */
final class Template {
    final Location location;
    final @Nullable SqlSignature signature;
    final @Nullable List<SqlType> state;
    final @Nullable List<SqlType> output;

    Template(
            Location location,
            @Nullable SqlSignature signature,
            @Nullable List<SqlType> state,
            @Nullable List<SqlType> output) {
        this.location = location;
        this.signature = signature;
        this.state = state;
        this.output = output;
    }
}

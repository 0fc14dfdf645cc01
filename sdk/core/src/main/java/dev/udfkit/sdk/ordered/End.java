package dev.udfkit.sdk.ordered;

/** One end of the order. */
enum End {
    SMALLEST,
    LARGEST
}

package dev.udfkit.sdk.internal.tree;

/** One end of the order. */
enum End {
    SMALLEST,
    LARGEST
}

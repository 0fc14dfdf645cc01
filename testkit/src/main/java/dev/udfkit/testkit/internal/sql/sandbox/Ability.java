package dev.udfkit.testkit.internal.sql.sandbox;

/** Something that a statement may ask of a table, and that not every connector can do. */
enum Ability {
    SCAN("cannot be read"),
    LOOKUP("serves no lookups. Join it FOR SYSTEM_TIME AS OF an event time"),
    READ_METADATA("has no metadata to read. Remove the METADATA columns"),
    WRITE("cannot be written"),
    WRITE_METADATA("writes no metadata. Declare the METADATA columns VIRTUAL"),
    PARTITION("writes no partitions. Remove PARTITIONED BY"),
    DISTRIBUTE("writes no buckets. Remove DISTRIBUTED BY"),
    OVERWRITE("cannot overwrite. Use INSERT INTO"),
    TRUNCATE("cannot truncate");

    /** Completes a sentence about a connector that lacks it. */
    final String lack;

    Ability(String lack) {
        this.lack = lack;
    }
}

/** The testkit's profile, against real checkpoints and real jobs on RocksDB. */
@NullMarked
package dev.udfkit.benchmarks.profile;

import org.jspecify.annotations.NullMarked;

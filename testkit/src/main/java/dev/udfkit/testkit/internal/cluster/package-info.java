/**
 * The shared MiniCluster, and the source and sink through which a test feeds and watches one job.
 */
@NullMarked
package dev.udfkit.testkit.internal.cluster;

import org.jspecify.annotations.NullMarked;

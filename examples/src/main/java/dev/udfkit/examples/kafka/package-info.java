/** A pipeline that counts JSON messages from Kafka and loses no bad one. */
@NullMarked
package dev.udfkit.examples.kafka;

import org.jspecify.annotations.NullMarked;

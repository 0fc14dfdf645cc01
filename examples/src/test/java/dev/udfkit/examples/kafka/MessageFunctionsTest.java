package dev.udfkit.examples.kafka;

import static dev.udfkit.testkit.UdfAssertions.allFunctionsIn;
import static dev.udfkit.testkit.UdfAssertions.assertThatScalar;
import static dev.udfkit.testkit.UdfAssertions.assertThatTable;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class MessageFunctionsTest {
    @TestFactory
    Stream<DynamicTest> laws() {
        return allFunctionsIn("dev.udfkit.examples.kafka")
                .with(
                        EventTime.class,
                        assertThatScalar(EventTime.class).withGenerator(0, this::message))
                .with(
                        MessageFault.class,
                        assertThatScalar(MessageFault.class).withGenerator(0, this::message))
                .with(
                        ParseProduct.class,
                        assertThatTable(ParseProduct.class).withGenerator(0, this::message))
                .obeyLaws();
    }

    @Test
    void aBadMessageHasNoTimeAndIsCounted() {
        assertThatScalar(EventTime.class)
                .given("{}".getBytes(UTF_8))
                .returns(null)
                .hasMetric("function." + EventTime.class.getName() + ".numBadRecordsSkipped", 1);
    }

    /** Random bytes would never be a good message. */
    private byte[] message(Random random) {
        if (random.nextBoolean()) {
            return Messages.BAD.get(random.nextInt(Messages.BAD.size())).bytes();
        }
        return Messages.json(random.nextLong(), random.nextLong(), "牛奶", random.nextInt())
                .getBytes(UTF_8);
    }
}

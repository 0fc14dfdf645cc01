package dev.udfkit.examples;

import static dev.udfkit.testkit.UdfAssertions.allFunctionsIn;

import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Every function with no settings at all. The Kafka functions are checked on real messages. */
class LawsTest {
    @TestFactory
    Stream<DynamicTest> laws() {
        return Stream.of("maxprice", "sensor", "weighted", "windows", "strings")
                .flatMap(example -> allFunctionsIn("dev.udfkit.examples." + example).obeyLaws());
    }
}

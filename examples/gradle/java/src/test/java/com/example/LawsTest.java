package com.example;

import static dev.udfkit.testkit.UdfAssertions.allFunctionsIn;

import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Tries every function in the package, new ones too, on generated rows. */
class LawsTest {
    @TestFactory
    Stream<DynamicTest> laws() {
        return allFunctionsIn("com.example").obeyLaws();
    }
}

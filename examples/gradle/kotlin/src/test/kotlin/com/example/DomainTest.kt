package com.example

import dev.udfkit.testkit.UdfAssertions.assertThatScalar
import org.junit.jupiter.api.Test

class DomainTest {
    @Test
    fun givesTheDomainOrNull() {
        assertThatScalar(Domain::class.java).given("ada@example.com").returns("example.com")
        assertThatScalar(Domain::class.java).given("ada").returns(null)
        assertThatScalar(Domain::class.java).obeysLaws()
    }
}

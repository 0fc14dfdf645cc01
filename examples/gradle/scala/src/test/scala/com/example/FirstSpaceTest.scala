package com.example

import dev.udfkit.testkit.UdfAssertions.assertThatScalar
import org.junit.jupiter.api.Test

class FirstSpaceTest {
  @Test
  def givesThePositionOrNull(): Unit = {
    assertThatScalar(classOf[FirstSpace]).`given`("to be").returns(2)
    assertThatScalar(classOf[FirstSpace]).`given`("be").returns(null)
    assertThatScalar(classOf[FirstSpace]).obeysLaws()
  }
}

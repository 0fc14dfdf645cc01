package com.example

import dev.udfkit.sdk.{SqlFunction, UnaryScalar}

@SqlFunction(name = "first_space", description = "The position of the first space, or NULL.")
class FirstSpace extends UnaryScalar[String, Integer] {
  override def apply(text: String): Integer =
    Some(text.indexOf(' ')).filter(_ >= 0).map(Int.box).orNull
}

package com.example

import dev.udfkit.sdk.SqlFunction
import dev.udfkit.sdk.UnaryScalar

@SqlFunction(name = "domain_of", description = "What follows the last @, or NULL.")
class Domain : UnaryScalar<String, String>() {
    override fun apply(address: String): String? = address.substringAfterLast('@', "").ifEmpty { null }
}

package dev.udfkit.sdk.internal;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * How the checker knows a base class or an interface of the sdk. The methods that it leaves to a
 * subclass are hooks, and its {@code getTypeInference} keeps the types that the subclass declares
 * for the arguments and the result.
 */
@Target(ElementType.TYPE)
public @interface BaseClass {}

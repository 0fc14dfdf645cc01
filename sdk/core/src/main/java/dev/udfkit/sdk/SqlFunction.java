package dev.udfkit.sdk;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Gives a function its name in SQL. The build then registers it in {@code functions.sql}, describes
 * it in {@code functions.md}, and offers it through a {@link SqlFunctionModuleFactory}.
 *
 * <p>Flink creates such a function by class name, so it needs a public constructor without
 * parameters. Subclasses do not inherit the annotation.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface SqlFunction {
    /** The name that queries call, without a catalog, a database or quotes. Case is ignored. */
    String name();

    /** What the function does, as plain text. */
    String description() default "";
}

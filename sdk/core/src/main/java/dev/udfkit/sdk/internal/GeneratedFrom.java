package dev.udfkit.sdk.internal;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Leads from a generated function back to the annotated methods that it calls. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface GeneratedFrom {
    /** The class that declares the methods. */
    Class<?> type();

    /** Their name in Java. */
    String method();
}

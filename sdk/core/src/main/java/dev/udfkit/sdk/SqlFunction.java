package dev.udfkit.sdk;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a method a SQL function, or gives a function class its name in SQL. The build then
 * registers the function in {@code functions.sql}, describes it in {@code functions.md}, and offers
 * it through a {@link SqlFunctionModuleFactory}.
 *
 * <p>For a method such as {@code Shop.grossPrice}, the compiler writes the Flink function {@code
 * Shop_GrossPrice} into the same package. Overloads make one function.
 *
 * <ul>
 *   <li>A NULL argument gives NULL or no row without a call, unless the parameter has an annotation
 *       named {@code Nullable}. Trailing {@code Optional} parameters may be left out.
 *   <li>A record or a POJO is a ROW. A type variable is any type, the same in each place.
 *   <li>A result of {@code Stream} or {@code Iterator} makes a table function, and one of {@code
 *       CompletionStage} an async function.
 *   <li>For an instance method, each subtask creates the class from a constructor that takes a
 *       {@code FunctionContext} or nothing, and closes it if it is {@link AutoCloseable}.
 * </ul>
 *
 * <p>Flink creates an annotated class by its name, so it needs a public constructor without
 * parameters. Subclasses do not inherit the annotation.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface SqlFunction {
    /**
     * The name that queries call, without a catalog, a database or quotes. Case is ignored. A class
     * must give one. For a method, the default is its own name in snake case.
     */
    String name() default "";

    /** What the function does, as plain text. For a method, the default is its Javadoc. */
    String description() default "";

    /**
     * Whether a method always gives the same result for the same arguments. If so, Flink may call
     * it once while planning, and use that result for every row.
     */
    boolean deterministic() default true;

    /** What happens when a method throws, or when a value does not fit its type. */
    OnError onError() default OnError.FAIL;
}

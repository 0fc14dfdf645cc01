package dev.udfkit.processor.internal.model;

import com.sun.source.util.Trees;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Element;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/** The source files being compiled, as far as the compiler shows them. */
public interface Sources {

    /** The syntax trees, or null if the compiler is not javac. */
    @Nullable Trees trees();

    /** Whether the element is declared in source, so that a finding can stand on it. */
    boolean contains(Element element);

    /** Whether the class around the element has code that the compiler could not resolve. */
    boolean hasErrors(Element element);

    /** The declarations on which {@code @SuppressWarnings} covers the location, innermost first. */
    default List<Element> declarationsAround(Location location) {
        List<Element> declarations = new ArrayList<>();
        for (Element outer = location.element();
                outer != null;
                outer = outer.getEnclosingElement()) {
            declarations.add(outer);
        }
        return declarations;
    }

    /** Hands over the text of a finding, which a compiler shows after its name in brackets. */
    default void print(Diagnostic.Kind kind, String finding, String text, Location location) {
        print(kind, "[" + finding + "] " + text, location);
    }

    /** Hands a message to the compiler. */
    void print(Diagnostic.Kind kind, String message, Location location);
}

package dev.udfkit.processor.internal.model;

import com.sun.source.util.TreePath;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import org.jspecify.annotations.Nullable;

/** Where a finding stands: on a declaration, on one of its annotations, or inside its body. */
public final class Location {
    private final Element element;
    private final @Nullable AnnotationMirror annotation;
    private final @Nullable TreePath path;

    private Location(
            Element element, @Nullable AnnotationMirror annotation, @Nullable TreePath path) {
        this.element = element;
        this.annotation = annotation;
        this.path = path;
    }

    public static Location of(Element element) {
        return new Location(element, null, null);
    }

    public static Location of(Element element, AnnotationMirror annotation) {
        return new Location(element, annotation, null);
    }

    /** A statement or an expression inside {@code owner}. */
    public static Location of(Element owner, TreePath path) {
        return new Location(owner, null, path);
    }

    public Element element() {
        return element;
    }

    public @Nullable AnnotationMirror annotation() {
        return annotation;
    }

    public @Nullable TreePath path() {
        return path;
    }
}

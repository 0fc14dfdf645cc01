package dev.udfkit.processor.internal.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;

/** A method with {@code @SqlFunction}. */
public final class FunctionMethod {
    /** The constants of the sdk's enum. */
    public enum OnError {
        FAIL,
        SKIP,
        COLUMN
    }

    private final ExecutableElement element;
    private final Annotation annotation;

    private FunctionMethod(ExecutableElement element, Annotation annotation) {
        this.element = element;
        this.annotation = annotation;
    }

    /** The annotated methods that a class declares. */
    public static List<FunctionMethod> in(TypeElement type) {
        List<FunctionMethod> methods = new ArrayList<>();
        for (Element member : type.getEnclosedElements()) {
            Annotation annotation =
                    member.getKind() == ElementKind.METHOD
                            ? Annotation.on(member, Names.SQL_FUNCTION)
                            : null;
            if (annotation != null) {
                methods.add(new FunctionMethod((ExecutableElement) member, annotation));
            }
        }
        return methods;
    }

    public ExecutableElement element() {
        return element;
    }

    public Annotation annotation() {
        return annotation;
    }

    public TypeElement owner() {
        return Mirrors.ownerOf(element);
    }

    public String javaName() {
        return element.getSimpleName().toString();
    }

    public String sqlName() {
        String written = annotation.string("name");
        return written != null ? written : snakeCase(javaName());
    }

    /** An acronym is one word: {@code parseJSONText} gives {@code parse_json_text}. */
    private static String snakeCase(String name) {
        StringBuilder words = new StringBuilder();
        for (int i = 0; i < name.length(); i++) {
            if (i > 0 && Character.isUpperCase(name.charAt(i)) && name.charAt(i - 1) != '_') {
                boolean startsWord =
                        i + 1 < name.length() && Character.isLowerCase(name.charAt(i + 1));
                if (startsWord || !Character.isUpperCase(name.charAt(i - 1))) {
                    words.append('_');
                }
            }
            words.append(name.charAt(i));
        }
        return words.toString().toLowerCase(Locale.ROOT);
    }

    public boolean isStatic() {
        return element.getModifiers().contains(Modifier.STATIC);
    }

    public boolean isDeterministic() {
        return !annotation.isFalse("deterministic");
    }

    public OnError onError() {
        return OnError.valueOf(Objects.requireNonNullElse(annotation.constant("onError"), "FAIL"));
    }

    /** The simple name of the generated class. Catalogs store it, so this rule never changes. */
    public String generatedName() {
        StringBuilder name = new StringBuilder(javaName());
        name.setCharAt(0, Character.toUpperCase(name.charAt(0)));
        for (Element outer = owner();
                outer instanceof TypeElement;
                outer = outer.getEnclosingElement()) {
            name.insert(0, '_').insert(0, outer.getSimpleName());
        }
        return name.toString();
    }

    /** The qualified name of the generated class, which is in the method's package. */
    public String generatedClass(Mirrors mirrors) {
        String packageName = mirrors.packageOf(element);
        return packageName.isEmpty() ? generatedName() : packageName + "." + generatedName();
    }

    /** The method's name after that of its class. Overloads share it. */
    @Override
    public String toString() {
        return owner().getSimpleName() + "." + javaName();
    }
}

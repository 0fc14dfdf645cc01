package dev.udfkit.processor.internal.types;

import dev.udfkit.processor.internal.model.Annotation;
import dev.udfkit.processor.internal.model.Location;
import dev.udfkit.processor.internal.model.Names;
import java.util.Arrays;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** The settings of a {@code @DataTypeHint}, merged with those it inherits from outer hints. */
final class Hint {
    static final Hint NONE = new Hint();

    @Nullable Location location;
    @Nullable String typeString;
    @Nullable TypeMirror bridgedTo;
    @Nullable TypeMirror rawSerializer;
    @Nullable String inputGroup;
    @Nullable String allowRawGlobally;
    @Nullable List<String> allowRawPattern;
    @Nullable List<String> forceRawPattern;
    @Nullable Integer decimalPrecision;
    @Nullable Integer decimalScale;
    @Nullable Integer yearPrecision;
    @Nullable Integer secondPrecision;

    private Hint() {}

    static Hint read(@Nullable Annotation annotation) {
        if (annotation == null) {
            return NONE;
        }
        Hint hint = new Hint();
        hint.location = annotation.location();
        hint.typeString = annotation.string("value");
        TypeMirror bridgedTo = annotation.type("bridgedTo");
        hint.bridgedTo =
                bridgedTo == null || bridgedTo.getKind() == TypeKind.VOID ? null : bridgedTo;
        hint.rawSerializer = annotation.type("rawSerializer");
        hint.inputGroup = unless("UNKNOWN", annotation.constant("inputGroup"));
        hint.allowRawGlobally = unless("UNKNOWN", annotation.constant("allowRawGlobally"));
        hint.allowRawPattern = unless(List.of(""), annotation.strings("allowRawPattern"));
        hint.forceRawPattern = unless(List.of(""), annotation.strings("forceRawPattern"));
        hint.decimalPrecision = unless(-1, annotation.integer("defaultDecimalPrecision"));
        hint.decimalScale = unless(-1, annotation.integer("defaultDecimalScale"));
        hint.yearPrecision = unless(-1, annotation.integer("defaultYearPrecision"));
        hint.secondPrecision = unless(-1, annotation.integer("defaultSecondPrecision"));
        return hint;
    }

    /** The {@code @DataTypeHint} on an element. */
    static Hint on(Element element) {
        return read(Annotation.on(element, Names.DATA_TYPE_HINT));
    }

    private static <T> @Nullable T unless(T absent, @Nullable T value) {
        return absent.equals(value) ? null : value;
    }

    boolean isPresent() {
        return location != null;
    }

    /** Whether the hint names a type, rather than only steering its extraction. */
    boolean declaresType() {
        return typeString != null || bridgedTo != null;
    }

    /** Whether the hint sets nothing, which Flink treats as if it were not written. */
    boolean isEmpty() {
        return !declaresType() && (location == null || settings().equals(NONE.settings()));
    }

    /** The settings, as a value that is equal for equal hints. */
    String settings() {
        return Arrays.asList(
                        typeString,
                        bridgedTo,
                        rawSerializer,
                        inputGroup,
                        allowRawGlobally,
                        allowRawPattern,
                        forceRawPattern,
                        decimalPrecision,
                        decimalScale,
                        yearPrecision,
                        secondPrecision)
                .toString();
    }

    /** The inner hint's type, or none, with its defaults laid over ours. */
    Hint merge(Hint inner) {
        if (!isPresent() && !inner.isPresent()) {
            return NONE;
        }
        Hint merged = new Hint();
        merged.typeString = inner.typeString;
        merged.bridgedTo = inner.bridgedTo;
        merged.location = either(inner.location, location);
        merged.rawSerializer = either(inner.rawSerializer, rawSerializer);
        merged.allowRawGlobally = either(inner.allowRawGlobally, allowRawGlobally);
        merged.allowRawPattern = either(inner.allowRawPattern, allowRawPattern);
        merged.forceRawPattern = either(inner.forceRawPattern, forceRawPattern);
        merged.decimalPrecision = either(inner.decimalPrecision, decimalPrecision);
        merged.decimalScale = either(inner.decimalScale, decimalScale);
        merged.yearPrecision = either(inner.yearPrecision, yearPrecision);
        merged.secondPrecision = either(inner.secondPrecision, secondPrecision);
        return merged;
    }

    private static <T> @Nullable T either(@Nullable T preferred, @Nullable T other) {
        return preferred != null ? preferred : other;
    }

    boolean allowsRaw(@Nullable String binaryName) {
        return "TRUE".equals(allowRawGlobally) || matches(allowRawPattern, binaryName);
    }

    boolean forcesRaw(@Nullable String binaryName) {
        return matches(forceRawPattern, binaryName);
    }

    private static boolean matches(@Nullable List<String> prefixes, @Nullable String binaryName) {
        return prefixes != null
                && binaryName != null
                && prefixes.stream().anyMatch(binaryName::startsWith);
    }
}

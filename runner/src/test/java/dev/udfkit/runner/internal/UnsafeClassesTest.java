package dev.udfkit.runner.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.udfkit.testkit.internal.laws.threads.Sharing;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.junit.jupiter.api.Test;

/** The checker and the testkit cannot share a list, and only the runner has both. */
class UnsafeClassesTest {
    @Test
    void theCheckerAndTheLawsKnowTheSameClassesThatAreNotThreadSafe() throws Exception {
        List<Class<?>> ofChecker = new ArrayList<>();
        for (Object kind :
                Class.forName("dev.udfkit.processor.internal.bodies.NotThreadSafe")
                        .getEnumConstants()) {
            for (Object name : (List<?>) FieldUtils.readField(kind, "classes", true)) {
                ofChecker.add(Class.forName((String) name));
            }
        }
        List<Class<?>> ofLaws = new ArrayList<>();
        ((Map<?, ?>) FieldUtils.readStaticField(Sharing.class, "UNSAFE", true))
                .keySet()
                .forEach(type -> ofLaws.add((Class<?>) type));

        // The checker goes by a field's exact class, and the laws by any superclass.
        assertThat(ofChecker)
                .isNotEmpty()
                .allMatch(type -> ofLaws.stream().anyMatch(known -> known.isAssignableFrom(type)));
        assertThat(ofLaws).allMatch(known -> ofChecker.stream().anyMatch(known::isAssignableFrom));
    }
}

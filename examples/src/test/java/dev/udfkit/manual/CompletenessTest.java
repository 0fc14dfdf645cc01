package dev.udfkit.manual;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.udfkit.testkit.Plan;
import dev.udfkit.testkit.UdfAssertions;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.platform.commons.support.ReflectionSupport;

/** Whatever a test can call or set is named in the manual, as code. */
class CompletenessTest {
    private static final Pattern CODE = Pattern.compile("(?s)```.*?```|`[^`]+`");
    private static final Pattern PROPERTY = Pattern.compile("\"(udfkit\\.[a-zA-Z]+)\"");

    private static final String CODE_IN_MANUAL =
            DocsTest.pages()
                    .filter(page -> page.startsWith("docs"))
                    .flatMap(page -> CODE.matcher(DocsTest.read(page)).results())
                    .map(MatchResult::group)
                    .collect(joining("\n"));

    @Test
    void everyPublicMethodOfTheTestkit() {
        List<Method> methods =
                ReflectionSupport.streamAllClassesInPackage(
                                UdfAssertions.class.getPackageName(),
                                CompletenessTest::isApi,
                                name -> !name.contains(".internal."))
                        .flatMap(type -> Stream.of(type.getMethods()))
                        .filter(CompletenessTest::isTheKitsOwn)
                        .toList();

        assertThat(methods).extracting(Method::getName).contains("obeysLaws", "isDeployable");
        assertThat(
                        methods.stream()
                                .filter(method -> !isNamed(method.getName()))
                                .map(m -> m.getDeclaringClass().getSimpleName() + "." + m.getName())
                                .distinct()
                                .sorted())
                .as("methods that the manual does not name")
                .isEmpty();
    }

    @Test
    void everyPlan() {
        assertThat(Plan.values()).allMatch(plan -> isNamed(plan.name()));
    }

    @Test
    void everySystemProperty() {
        assertThat(
                        DocsTest.files()
                                .filter(file -> file.startsWith("testkit/src/main/java"))
                                .flatMap(file -> PROPERTY.matcher(DocsTest.read(file)).results())
                                .map(property -> property.group(1)))
                .contains("udfkit.seed")
                .allMatch(CompletenessTest::isNamed);
    }

    @Test
    void neitherProseNorAPartOfANameCounts() {
        assertThat(List.of("reflection", "obeysLa")).noneMatch(CompletenessTest::isNamed);
    }

    private static boolean isNamed(String name) {
        return Pattern.compile("\\bD?" + Pattern.quote(name) + "\\b")
                .matcher(CODE_IN_MANUAL)
                .find();
    }

    private static boolean isApi(Class<?> type) {
        return Modifier.isPublic(type.getModifiers())
                && !type.isEnum()
                && (type.getEnclosingClass() == null || isApi(type.getEnclosingClass()));
    }

    /** Leaves out what implements a method of the JDK or of JUnit, and the entry of a program. */
    private static boolean isTheKitsOwn(Method method) {
        Class<?> owner = method.getDeclaringClass();
        return owner.getName().startsWith("dev.udfkit.")
                && !method.getName().equals("main")
                && Stream.concat(
                                Stream.of(owner.getInterfaces()),
                                Stream.ofNullable(owner.getSuperclass()))
                        .flatMap(parent -> Stream.of(parent.getMethods()))
                        .filter(
                                above ->
                                        !above.getDeclaringClass()
                                                .getName()
                                                .startsWith("dev.udfkit."))
                        .noneMatch(above -> above.getName().equals(method.getName()));
    }
}

package dev.udfkit.testkit;

import static dev.udfkit.testkit.Reports.assertMatchesFile;
import static dev.udfkit.testkit.Reports.failureOf;
import static dev.udfkit.testkit.UdfAssertions.assertThatAggregate;
import static dev.udfkit.testkit.UdfAssertions.assertThatScalar;
import static org.assertj.core.api.Assertions.assertThat;

import dev.udfkit.testkit.fixtures.States;
import dev.udfkit.testkit.production.Advised;
import dev.udfkit.testkit.production.Views;
import dev.udfkit.testkit.samples.DoubleSum;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Advice on locale, charset, cost, Kryo and cancellation is given where it is true. */
class ProductionAdviceTest {
    @ParameterizedTest
    @EnumSource(
            names = {
                "DEFAULT_LOCALE",
                "DEFAULT_CHARSET",
                "GROWING_COST",
                "KRYO",
                "CANCELLATION",
                "VIEW_EXPIRY"
            })
    void adviceReadsAsItsReport(Advice advice) throws IOException {
        String text = String.join("\n", advised(advice).obeysLaws().advice().get(advice));

        assertMatchesFile(advice.toString(), text);
        assertThat(Files.readString(Path.of("../docs/laws.md"))).contains("\n### " + advice + "\n");
    }

    @Test
    void adviceCanFailOrBeSilenced() {
        assertThat(failureOf(() -> advised(Advice.DEFAULT_CHARSET).failingOn().obeysLaws()))
                .hasMessageStartingWith("[DefaultCharset] ");
        assertThat(
                        advised(Advice.DEFAULT_CHARSET)
                                .ignoring(Advice.DEFAULT_CHARSET, "ASCII only")
                                .obeysLaws()
                                .advice())
                .isEmpty();
    }

    @Test
    void textThatGoesOnlyIntoALogGetsNoAdvice() {
        assertThat(assertThatScalar(Advised.LogsThroughAVariable.class).obeysLaws().advice())
                .isEmpty();
        assertThat(assertThatScalar(Advised.LogsItsResult.class).obeysLaws().advice())
                .containsOnlyKeys(Advice.DEFAULT_LOCALE);
    }

    @Test
    void crashDropsNoAdvice() {
        assertThat(failureOf(assertThatScalar(Advised.ShoutsAndTrips.class)::obeysLaws))
                .hasMessageStartingWith("[NullArguments] ")
                .hasMessageContaining("\nadvice [DefaultLocale] String.toUpperCase at ");
    }

    @Test
    void scanOfAViewIsAGrowingCost() {
        assertThat(
                        assertThatAggregate(States.ScansListView.class)
                                .obeysLaws()
                                .advice()
                                .get(Advice.GROWING_COST))
                .singleElement(InstanceOfAssertFactories.STRING)
                .contains("goes through a whole data view");
    }

    @Test
    void nearMissesGetNoAdvice() {
        assertThat(assertThatScalar(Advised.Neutral.class).obeysLaws().advice()).isEmpty();
        assertThat(assertThatAggregate(States.InMapView.class).obeysLaws().advice()).isEmpty();
        assertThat(assertThatAggregate(Views.ExpectsExpiry.class).obeysLaws().advice()).isEmpty();
        assertThat(assertThatAggregate(States.Largest.class).obeysLaws().advice()).isEmpty();
        assertThat(assertThatAggregate(DoubleSum.class).withRange(0, 0, 100).obeysLaws().advice())
                .isEmpty();
    }

    private static FunctionAssert<?> advised(Advice advice) {
        return switch (advice) {
            case DEFAULT_LOCALE -> assertThatScalar(Advised.Label.class);
            case DEFAULT_CHARSET -> assertThatScalar(Advised.Base64OfText.class);
            case GROWING_COST -> assertThatAggregate(States.MapField.class);
            case VIEW_EXPIRY -> assertThatAggregate(Views.TrustsItsEntries.class);
            case KRYO -> assertThatAggregate(States.InKryo.class);
            default -> assertThatAggregate(DoubleSum.class);
        };
    }
}

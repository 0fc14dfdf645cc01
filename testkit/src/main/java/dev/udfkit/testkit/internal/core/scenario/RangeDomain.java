package dev.udfkit.testkit.internal.core.scenario;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.udfkit.testkit.internal.core.value.Misfit;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The numbers or times of another domain, folded into a range. */
final class RangeDomain implements Domain {
    private final Line line;
    private final BigDecimal least;
    private final BigDecimal most;

    /** A domain whose values lie on a line. */
    interface Line extends Domain {
        BigDecimal position(Object value);

        Object at(BigDecimal position);
    }

    RangeDomain(Domain domain, @Nullable Object least, @Nullable Object most) {
        if (!(domain instanceof Line) || least == null || most == null) {
            throw new Misfit(
                    "a range is for numbers, dates, times and intervals, and needs both ends");
        }
        this.line = (Line) domain;
        this.least = line.position(least);
        this.most = line.position(most);
        if (this.least.compareTo(this.most) > 0) {
            throw new Misfit("the range from " + least + " to " + most + " is empty");
        }
    }

    @Override
    public Object draw(Draw draw) {
        BigDecimal drawn = line.position(requireNonNull(line.draw(draw)));
        BigDecimal span = most.subtract(least);
        if (draw.oneIn(5) || span.signum() == 0) {
            return line.at(draw.oneIn(2) ? least : most);
        } else if (draw.oneIn(3)) {
            return line.at(
                    least.add(span.multiply(BigDecimal.valueOf(draw.random.nextInt(64) / 64.0))));
        }
        return line.at(spans(drawn) ? drawn : least.add(drawn.abs().remainder(span)));
    }

    @Override
    public List<?> simpler(Object value) {
        return line.simpler(value).stream().filter(this::holds).collect(toList());
    }

    @Override
    public boolean holds(Object value) {
        return spans(line.position(value));
    }

    private boolean spans(BigDecimal position) {
        return position.compareTo(least) >= 0 && position.compareTo(most) <= 0;
    }
}

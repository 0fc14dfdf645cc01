package dev.udfkit.testkit.verdicts;

import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import org.apache.flink.table.functions.ScalarFunction;

/** Right, and prints a stack trace for every bad pattern. */
public class LoudFormat extends ScalarFunction {
    public String eval(LocalDate day, String pattern) {
        try {
            return DateTimeFormatter.ofPattern(pattern).format(day);
        } catch (RuntimeException e) {
            e.printStackTrace();
            return null;
        }
    }
}

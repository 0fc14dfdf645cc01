package dev.udfkit.testkit.evidence;

import org.apache.flink.table.functions.ScalarFunction;

/** Faults of each rank. The labels are model-labelled. */
public final class Ranked {
    private Ranked() {}

    /** Its smallest failing input is odd, and an everyday one fails too. */
    public static class SecondWord extends ScalarFunction {
        public String eval(String text) {
            return text == null ? null : text.split(" ", -1)[1];
        }
    }

    public static class Ruler extends ScalarFunction {
        public String eval(byte width) {
            return new String(new char[width]);
        }
    }

    public static class StripsAPrefix extends ScalarFunction {
        public String eval(String text, String prefix) {
            return text.startsWith(prefix) ? text.substring(prefix.length()) : text;
        }
    }

    public static class DotProduct extends ScalarFunction {
        public Double eval(double[] left, double[] right) {
            double sum = 0;
            for (int i = 0; left != null && right != null && i < left.length; i++) {
                sum += left[i] * right[i];
            }
            return sum;
        }
    }

    /** It has a fault of each rank. */
    public static class Initials extends ScalarFunction {
        private String last = "";

        public String eval(String name, int position) {
            String before = last;
            last = name.trim();
            return position == 7 ? name.substring(name.length() + 1) : before;
        }
    }

    /** It fails on every valid postcode, and on nothing else. */
    public static class Postcode extends ScalarFunction {
        public String eval(String code) {
            return code != null && code.matches("\\d{5}") ? code.substring(2, 6) : null;
        }
    }
}

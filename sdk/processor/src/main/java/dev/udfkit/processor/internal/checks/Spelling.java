package dev.udfkit.processor.internal.checks;

import java.util.Arrays;
import java.util.Locale;

/** Tells a slip of the pen from another word. */
final class Spelling {
    private Spelling() {}

    /** Whether the name differs from the intended one by case or by one or two letters. */
    static boolean isTypo(String written, String intended) {
        String a = written.toLowerCase(Locale.ROOT);
        String b = intended.toLowerCase(Locale.ROOT);
        return a.charAt(0) == b.charAt(0)
                && Math.abs(a.length() - b.length()) <= 2
                && distance(a, b) <= 2;
    }

    /** Whether the name is a typo of the intended one, a shortening or a longer form. */
    static boolean resembles(String written, String intended) {
        return isTypo(written, intended)
                || written.startsWith(intended)
                || (written.length() > 2 && intended.startsWith(written));
    }

    private static int distance(String a, String b) {
        int[] row = new int[b.length() + 1];
        Arrays.setAll(row, column -> column);
        for (int i = 1; i <= a.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j <= b.length(); j++) {
                int replaced = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[b.length()];
    }
}

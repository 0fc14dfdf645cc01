package com.acme.udf;

import com.acme.text.Codes;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import org.apache.commons.lang3.StringUtils;
import org.apache.flink.table.functions.ScalarFunction;

/** Functions on which it matters whose code is whose. */
public class Packaged {
    private static final ObjectMapper MAPPER = new ObjectMapper();

    /** A document may have no city. */
    public static class City extends ScalarFunction {
        public String eval(String json) {
            try {
                return json == null ? null : MAPPER.readTree(json).get("city").asText();
            } catch (IOException e) {
                return null;
            }
        }
    }

    public static class FieldCount extends ScalarFunction {
        public Integer eval(String json) throws IOException {
            return json == null ? null : MAPPER.readTree(json).size();
        }
    }

    /** The library refuses a width below 4. */
    public static class Shortened extends ScalarFunction {
        public Integer eval(String text, int width) {
            return text == null ? null : StringUtils.abbreviate(text, width).length();
        }
    }

    /** Its crash lies in another module of the same team. */
    public static class Coded extends ScalarFunction {
        public String eval(long number) {
            return Codes.of(number);
        }
    }
}

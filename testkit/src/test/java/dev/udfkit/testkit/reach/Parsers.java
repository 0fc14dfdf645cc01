package dev.udfkit.testkit.reach;

import dev.udfkit.testkit.fixtures.Unusual;
import java.io.IOException;
import java.io.StringReader;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.annotation.JsonProperty;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.flink.table.functions.AggregateFunction;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.functions.TableFunction;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** Functions whose main path only valid text reaches. Each has one fault there, or none. */
public final class Parsers {
    private static final ObjectMapper JSON = new ObjectMapper();

    private Parsers() {}

    public static class MonthLetter extends ScalarFunction {
        public String eval(String day) {
            try {
                return day == null
                        ? null
                        : "JFMAMJJASOND".split("", -1)[LocalDate.parse(day).getMonthValue() + 1];
            } catch (DateTimeParseException notADate) {
                return null;
            }
        }
    }

    public static class QuarterOfText extends ScalarFunction {
        public Integer eval(String day) {
            return day == null ? null : (LocalDate.parse(day).getMonthValue() + 2) / 3;
        }
    }

    /** Midnight has no slot. */
    public static class HourOfAccessLog extends ScalarFunction {
        private static final DateTimeFormatter CLOCK =
                DateTimeFormatter.ofPattern("dd/MMM/yyyy:HH:mm:ss Z", Locale.ENGLISH);

        public Integer eval(String line) {
            int start = line == null ? -1 : line.indexOf('[');
            int end = start < 0 ? -1 : line.indexOf(']', start);
            try {
                return end < 0
                        ? null
                        : 24
                                / OffsetDateTime.parse(line.substring(start + 1, end), CLOCK)
                                        .getHour();
            } catch (DateTimeParseException notATime) {
                return null;
            }
        }
    }

    /** It retracts the rows that it has not counted. */
    public static class CountWithoutBots extends AggregateFunction<Long, long[]> {
        private static final Pattern BOT = Pattern.compile("(?i)(google|bing)bot/\\d");

        @Override
        public long[] createAccumulator() {
            return new long[1];
        }

        public void accumulate(long[] count, String agent) {
            count[0] += agent == null || BOT.matcher(agent).find() ? 0 : 1;
        }

        public void retract(long[] count, String agent) {
            count[0] -= agent == null ? 0 : 1;
        }

        @Override
        public Long getValue(long[] count) {
            return count[0];
        }
    }

    /** A refund without a reason crashes it. */
    public static class RefundReason extends ScalarFunction {
        public String eval(String event) {
            try {
                JsonNode order =
                        JSON.readTree(event == null ? "" : event).path("payload").path("order");
                if (!order.path("status").asText().equals("REFUNDED")
                        || order.path("cents").asLong() <= 50_000) {
                    return null;
                }
                return order.get("reason").asText();
            } catch (IOException notJson) {
                return null;
            }
        }
    }

    public static class ItemsOfOrder extends TableFunction<String> {
        public void eval(String order) {
            try {
                for (JsonNode item : JSON.readTree(order == null ? "" : order).path("items")) {
                    if (item.path("quantity").asInt() > 0) {
                        collect(item.path("sku").asText());
                    }
                }
            } catch (IOException notJson) {
                // It has no items then.
            }
        }
    }

    public static class CityOfUser extends ScalarFunction {
        public static class User {
            public Address address;
        }

        public static class Address {
            @JsonProperty("city_name")
            public String city;
        }

        public String eval(String text) {
            try {
                User user = JSON.readValue(text == null ? "" : text, User.class);
                if (user == null || user.address == null || user.address.city == null) {
                    return null;
                }
                return user.address.city.toUpperCase(Locale.ROOT);
            } catch (IOException notAUser) {
                return null;
            }
        }
    }

    public static class PriceInXml extends ScalarFunction {
        public String eval(String xml) throws ParserConfigurationException {
            try {
                DocumentBuilder builder = DocumentBuilderFactory.newInstance().newDocumentBuilder();
                builder.setErrorHandler(new DefaultHandler());
                NodeList prices =
                        builder.parse(new InputSource(new StringReader(xml == null ? "" : xml)))
                                .getElementsByTagName("price");
                if (prices.getLength() == 0
                        || !((Element) prices.item(0)).getAttribute("currency").equals("EUR")) {
                    return null;
                }
                return prices.item(0).getTextContent();
            } catch (IOException | SAXException notXml) {
                return null;
            }
        }
    }

    /** Addresses from 128.0.0.0 on have no class. */
    public static class ClassOfAddress extends ScalarFunction {
        public String eval(String address) {
            String[] parts = address == null ? new String[0] : address.split("\\.", -1);
            int packed = 0;
            for (int i = 0; parts.length == 4 && i < 4; i++) {
                if (!parts[i].matches("\\d{1,3}") || Integer.parseInt(parts[i]) > 255) {
                    return null;
                }
                packed = packed << 8 | Integer.parseInt(parts[i]);
            }
            return parts.length == 4 ? List.of("A", "A", "B", "C").get(packed >> 30) : null;
        }
    }

    public static class TotalOfRecord extends ScalarFunction {
        public Double eval(String record) {
            String[] fields = record == null ? new String[0] : record.split("\\|", -1);
            if (fields.length != 7 || !fields[0].equals("ORDER")) {
                return null;
            }
            try {
                boolean weekend = LocalDate.parse(fields[2]).getDayOfWeek().getValue() > 5;
                return Integer.parseInt(fields[4])
                        * Double.parseDouble(fields[6])
                        * (weekend ? 2 : 1);
            } catch (DateTimeParseException | NumberFormatException badField) {
                return null;
            }
        }
    }

    /** A parameter without a value crashes it. */
    public static class Campaign extends ScalarFunction {
        public String eval(String url) {
            try {
                String query = url == null ? null : new URI(url).getQuery();
                for (String pair : query == null ? new String[0] : query.split("&", -1)) {
                    String[] parts = pair.split("=", -1);
                    if (parts[0].equals("utm_campaign")) {
                        return parts[1];
                    }
                }
                return null;
            } catch (URISyntaxException notAUrl) {
                return null;
            }
        }
    }

    /** One entry of its table has no rate. */
    public static class RateOfCountry extends ScalarFunction {
        private transient Map<String, Integer> rates;

        @Override
        public void open(FunctionContext context) {
            rates = new HashMap<>();
            for (String entry : "DEU 19,FRA 20,HKG 0,NOR 25".split(",", -1)) {
                rates.put(entry.substring(0, 3), Integer.valueOf(entry.substring(4)));
            }
        }

        public Integer eval(String country) {
            Integer rate = rates.get(country);
            return rate == null ? null : 100 / rate;
        }
    }

    public static class UserOfBasicAuth extends ScalarFunction {
        public String eval(String header) {
            if (header == null || !header.startsWith("Basic ")) {
                return null;
            }
            String plain =
                    new String(
                            Base64.getDecoder().decode(header.substring(6)),
                            StandardCharsets.UTF_8);
            int colon = plain.indexOf(':');
            if (colon < 0) {
                return null;
            }
            return plain.substring(0, colon);
        }
    }

    public static class SubjectOfToken extends ScalarFunction {
        public String eval(String token) {
            String[] parts = token == null ? new String[0] : token.split("\\.", -1);
            try {
                JsonNode claims =
                        JSON.readTree(
                                Base64.getUrlDecoder().decode(parts.length == 3 ? parts[1] : ""));
                if (!claims.has("sub")) {
                    return null;
                }
                return claims.get("sub").asText();
            } catch (IOException | IllegalArgumentException noToken) {
                return null;
            }
        }
    }

    public static class MillisOfUnit extends ScalarFunction {
        public Long eval(String unit) {
            return unit == null
                    ? null
                    : TimeUnit.valueOf(unit.toUpperCase(Locale.ROOT)).toMillis(1);
        }
    }

    public static class PackedPairSum extends ScalarFunction {
        public Long eval(byte[] pair) {
            if (pair == null) {
                return null;
            }
            ByteBuffer buffer = ByteBuffer.wrap(pair);
            return Math.addExact(buffer.getLong(), buffer.getLong());
        }
    }

    public static class WidthOfImage extends ScalarFunction {
        public Integer eval(byte[] image) {
            if (image == null
                    || image.length < 24
                    || ByteBuffer.wrap(image).getInt() != 0x89504E47) {
                return null;
            }
            return ByteBuffer.wrap(image).getInt(16);
        }
    }

    /** Only a sample gets past its checksum, and version 3 of the payload crashes it. */
    public static class KindOfPacket extends ScalarFunction {
        public static byte[] packet(int version) {
            return ArrayUtils.add(
                    Unusual.signed("head").getBytes(StandardCharsets.UTF_8), (byte) version);
        }

        public String eval(byte[] packet) {
            if (packet == null
                    || packet.length != 41
                    || !Unusual.isSigned(new String(packet, 0, 40, StandardCharsets.UTF_8))) {
                return null;
            }
            return packet[40] < 0 || packet[40] > 3
                    ? "unknown"
                    : List.of("ping", "data", "bye").get(packet[40]);
        }
    }
}

package dev.udfkit.examples.sensor;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.udfkit.examples.runner.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.StringWriter;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SensorFileTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "a,1,35.8\nb,2,32\n",
                "a,1,35.8\r\nb,2,32",
                "a,1,35.8\rb,2,32\r",
                "\uFEFFa,1,35.8\nb,2,32\n",
                "\uFEFF\"id\",ts,temperature\r\na,1,35.8\r\nb,2,32\r\n",
                " a , 1,\t35.8 \n\"b\", \"2\" , +32.00\n",
                "\n\na,1,35.8\n  \n,,\nb,2,32\n\n",
                "a,1,35.8,,\nb,2,3.2E1,,\n",
                "Sensor ID,Timestamp,Temp (°C)\na,1,35.8\nb,2,32\n",
                "temperature,room,id,ts\n35.8,,a,1\n32,hall,b,2\n",
                "a;1;35.8\nb;2;32\n",
                "sep=;\na;1;35.8\nb;2;32\n",
                "\n\"id\";\"ts\";\"temperature\";\"room, floor, wing\"\r\na;1;35,8;\r\nb;2;32;x\r\n",
                "a;1;35,8\nb;2;32,0\n",
                "id\tts\ttemperature\na\t1\t35.8\nb\t2\t32\n",
                "\tid\tts\ttemperature\n0\ta\t1\t35,8\n\t b \t2\t32\t\n",
                "a,\t\t1,\t\t35.8\t\t\t\nb,\t2,\t32\n",
                ",id,ts,temperature\n0,a,1,35.8\n1,b,2,32\n"
            })
    void readsAFileAsPeopleSaveIt(String file) throws Exception {
        assertThat(clean(file.getBytes(UTF_8)).lines()).containsExactly("a,1,35.8", "b,2,32.0");
    }

    static Stream<Arguments> damagedFiles() {
        return Stream.of(
                arguments("a,1,35.8\r\n\r\nb,2,warm\r\n", "line 3: temperature is 'warm'"),
                arguments("a,1,96F\n", "line 1: temperature is '96F'"),
                arguments("a,1,NaN\n", "line 1: temperature is 'NaN'"),
                arguments("a,1,1e999\n", "line 1: temperature is '1e999'"),
                arguments("a,1,\"35,8\"\n", "line 1: temperature is '35,8'"),
                arguments("a,1,35,8\n", "line 1: expected 3 fields, found 4"),
                arguments("a,1,35.8\nTotal,1,35.8\n", "line 2: 'Total' may be a sum"),
                arguments("a;1;1,250\n", "line 1: the comma in the temperature '1,250' may mark"),
                arguments("a;1;1.250,5\n", "line 1: temperature is '1.250,5'"),
                arguments("a;1;35.8\nb,2,32\n", "line 2: 'b,2,32' is neither"),
                arguments("a\t\t35.8\n", "line 1: ts is missing"),
                arguments("Readings\na,1,35.8\n", "line 1: 'Readings' is neither a header"),
                arguments("id,temperature\n", "line 1: a header needs exactly one column named ts"),
                arguments("a,1,\n", "line 1: temperature is missing"),
                arguments(",1,35.8\n", "line 1: id is missing"),
                arguments("a,1.55E+09,35.8\n", "line 1: ts is '1.55E+09'"),
                arguments("\"a\nb\",1,35.8\nb,now,32\n", "line 3: ts is 'now'"),
                arguments("a,1,35.8\n\"b,2,32\nc,3,4\n", "line 2: a quoted field must end"),
                arguments(
                        "a,n/a,n/a\nb,2,32\n",
                        "line 1: a header needs exactly one column named id"),
                arguments("id,ts,temp,temperature\n", "line 1: a header needs exactly one column"),
                arguments("a,1,35.8\nid,ts,temperature\n", "line 2: ts is 'ts'"),
                arguments("a,1,35.8\n\uFEFFa,2,32\n", "line 2: there is a byte order mark"),
                arguments("id,ts,temperature\n", "has no readings"),
                arguments("", "has no readings"));
    }

    @ParameterizedTest
    @MethodSource("damagedFiles")
    void namesTheLineAndTheCause(String file, String message) {
        assertRefused(file.getBytes(UTF_8), message);
    }

    @Test
    void refusesAnotherEncoding() {
        assertRefused("a,1,2\nküche,1,2\n".getBytes(ISO_8859_1), "line 2: this is not UTF-8");
        assertRefused("a,1,2\n".getBytes(UTF_16), "line 1: this is not UTF-8");
    }

    private static void assertRefused(byte[] file, String message) {
        assertThatThrownBy(() -> clean(file))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith("sensor.csv")
                .hasMessageContaining(message);
    }

    private static String clean(byte[] file) throws Exception {
        StringWriter out = new StringWriter();
        SensorFile.clean("sensor.csv", new ByteArrayInputStream(file), out);
        return out.toString();
    }
}

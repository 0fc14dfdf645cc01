package dev.udfkit.testkit.internal.code;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OwnCodeTest {
    @ParameterizedTest
    @CsvSource({
        "com.acme.flink.udf.F, com.acme.text.Words, true",
        "com.acme.flink.udf.F, com.acme.io.reader.Lines, true",
        "com.acme.flink.udf.F, com.acmesoft.Words, false",
        "com.acme.flink.udf.F, com.acme.shaded.jackson.Mapper, false",
        "com.acme.flink.udf.F, com.acme.x.gson.Gson, false",
        "com.acme.libs.udf.F, com.acme.libs.text.Words, true",
        "com.acme.libs.udf.F, com.acme.libs.gson.Gson, false",
        "com.acme.flink.udf.F, com.acme.libs.com.google.common.Splitter, false",
        "com.acme.flink.udf.F, dev.udfkit.shaded.acme.UnaryScalar, false",
        "cn.edu.pku.udf.F, cn.edu.pku.Words, true",
        "cn.edu.pku.udf.F, cn.edu.tsinghua.Words, false",
        "io.github.ada.F, io.github.bob.Words, false",
        "com.alibaba.udf.F, com.alibaba.fastjson.JSON, false",
        "org.apache.flink.playground.udf.F, org.apache.flink.playground.Words, true",
        "org.apache.flink.playground.udf.F, org.apache.flink.types.Row, false",
        "udf.F, utils.Words, true",
        "udf.F, okhttp3.Request, false",
        "udf.F, com.google.gson.Gson, false",
        "F, Words, true",
        "F, java.lang.String, false"
    })
    void goesByNames(String function, String other, boolean isOwn) {
        assertThat(new OwnCode(List.of(function)).contains(other)).isEqualTo(isOwn);
    }

    @Test
    void theSettingReplacesTheRule() {
        System.setProperty(OwnCode.PROPERTY, "org.shared, com.acme.shop");
        try {
            OwnCode own = new OwnCode(List.of("com.acme.udf.F"));

            assertThat(List.of("org.shared.text.Words", "com.acme.shop.Cart", "com.acme.udf.G"))
                    .allMatch(own::contains);
            assertThat(own.contains("com.acme.commons.Text")).isFalse();
        } finally {
            System.clearProperty(OwnCode.PROPERTY);
        }
    }
}

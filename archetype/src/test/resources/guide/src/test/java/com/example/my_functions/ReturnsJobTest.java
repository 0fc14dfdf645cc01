package com.example.my_functions;

import static dev.udfkit.testkit.UdfAssertions.*;

import dev.udfkit.testkit.QueryAssert;
import dev.udfkit.testkit.Sql;
import dev.udfkit.testkit.SqlExtension;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(SqlExtension.class)
class ReturnsJobTest {
    @Test
    void keepsARateForEachProduct(Sql sql) {
        sql.table("orders", insert("tea", false), insert("tea", true), insert("pot", false));

        QueryAssert job = sql.assertThatFile(Path.of("src/main/sql/returns.sql"));

        job.sink("rates").hasRows(row("tea", 0.5), row("pot", 0.0));
        job.obeysLaws();
    }
}

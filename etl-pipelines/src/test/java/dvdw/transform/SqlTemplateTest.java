package dvdw.transform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.jooq.SQLDialect;
import org.jooq.impl.DSL;
import org.junit.jupiter.api.Test;

class SqlTemplateTest {
    private static final SqlTemplate FACT = SqlTemplate.EMPTY
            .with("expected", DSL.unquotedName("expected_sale"))
            .with("fact_query", DSL.raw("select '{0}; ?' as \"order\", 1 as total"))
            .with("is_affected", DSL.trueCondition());

    @Test
    void columnListIsQuotedWithOneColumnPerLine() {
        SqlTemplate template = FACT.withColumns(
                "columns", List.of(DSL.field(DSL.name("sale", "order")), DSL.field(DSL.name("total"))));

        assertThat(template.renderStatements("fact/expected_rows.sql"))
                .singleElement()
                .satisfies(
                        statement -> assertThat(DSL.using(SQLDialect.POSTGRES).renderInlined(statement))
                                .endsWith("""
                                create temporary table expected_sale on commit drop as
                                select
                                    "order",
                                    "total"
                                from (select '{0}; ?' as "order", 1 as total) as fact
                                where true"""));
    }

    @Test
    void missingParameterIsNamed() {
        assertThatThrownBy(() -> FACT.renderStatements("fact/expected_rows.sql"))
                .hasMessageContaining("{columns}");
    }
}

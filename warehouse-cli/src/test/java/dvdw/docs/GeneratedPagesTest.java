package dvdw.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dvdw.load.plan.LoadPlan;
import dvdw.star.RentalStar;
import dvdw.warehouse.TestWarehouses;
import dvdw.warehouse.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class GeneratedPagesTest {
    private static final String REGENERATE_COMMAND =
            "./mvnw -Dquick -pl warehouse-cli -am test -Dtest=GeneratedPagesTest -Dregenerate";
    private static final String NOTICE = "Generated from the migrations by `" + REGENERATE_COMMAND + "`.\n";

    private static List<Relation> relations;

    @BeforeAll
    static void readSchema() {
        try (Warehouse warehouse = TestWarehouses.open()) {
            relations = Relation.fetchAll(warehouse.dslContext());
        }
    }

    @Test
    void starSchemaIsCurrent() throws IOException {
        assertCurrent("docs/star-schema.md", new StarSchema(relations).renderPage(NOTICE));
    }

    @Test
    void dataDictionaryIsCurrent() throws IOException {
        assertCurrent("docs/data-dictionary.md", new DataDictionary(relations).renderPage(NOTICE));
    }

    @Test
    void everyDocumentedRelationAndColumnHasComment() {
        assertThat(relations)
                .filteredOn(relation -> relation.comment().isEmpty())
                .map(Relation::getQualifiedName)
                .isEmpty();
        assertThat(relations.stream()
                        .filter(relation -> !DataDictionary.isListedOnly(relation))
                        .flatMap(table -> table.columns().stream()
                                .filter(column -> column.comment().isEmpty())
                                .map(column -> table.getQualifiedName() + "." + column.name())))
                .as("Columns with no COMMENT ON")
                .isEmpty();
    }

    @Test
    void loadStepsPageListsEveryPlanStep() {
        var plan = LoadPlan.forLoad(RentalStar.MODEL, RentalStar.MODEL.sourceTables());

        assertThat(Page.of("docs/load-steps.md").readText())
                .contains(plan.listSteps().stream()
                        .map(step -> "`" + step.name().replaceFirst("^(extract|stage) .*", "$1 TABLE") + "`")
                        .toList());
    }

    private static void assertCurrent(String path, String expectedText) throws IOException {
        Page page = Page.of(path);
        if (Boolean.getBoolean("regenerate")) {
            Files.writeString(page.file(), expectedText);
        }
        assertThat(page.readText())
                .withFailMessage("%s is stale. Run: %s", path, REGENERATE_COMMAND)
                .isEqualTo(expectedText);
    }
}

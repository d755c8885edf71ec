package dvdw.load;

import static dvdw.load.FailureAssertions.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dvdw.server.TestPostgres;
import dvdw.staging.TableLoadResult;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.jooq.CloseableDSLContext;
import org.jooq.impl.DSL;
import org.junit.jupiter.api.Test;

/** One sheet of transactions feeds five tables. */
class TransactionSheetTest extends WarehouseTestBase {
    private static final String TABLES = """
                tables:
                  rental:
                    from: transactions
                    columns: {rental_id: [Till, Receipt], customer_id: Member No, inventory_id: Barcode, rental_date: Out, return_date: Back}
                  payment:
                    from: transactions
                    columns: {payment_id: [Till, Receipt], rental_id: [Till, Receipt], customer_id: Member No, payment_date: Out, amount: Paid}
                    deleted_when: voided_at
                  inventory: {from: transactions, columns: {inventory_id: Barcode, film_id: Title}, constants: {store_id: 1}}
                  customer: {from: transactions, columns: {customer_id: Member No, full_name: Name, phone: Phone, city: Town}}
                  film: {from: transactions, columns: {film_id: Title, title: Title, category: Genre}}
            """;

    private static final String HEADER =
            "Till,Receipt,Member No,Name,Phone,Town,Barcode,Title,Genre,Out,Back,Paid,voided_at,Status";

    /** Ann moves to York and back. Then a walk-in, a sale, an unpaid rental and a voided payment. */
    private static final List<String> ROWS = List.of(
            "1,R-1,M-1,Ann Lee,,Leeds,D1,Alien,Horror,2024-03-01 10:00,2024-03-02 10:00,3.00,,closed",
            "2,R-1,M-1,Ann Lee,555-01,Leeds,D2,Heat,Crime,2024-03-02 11:00,2024-03-03 10:00,4.00,,closed",
            "1,R-2,M-1,Ann Lee,,York,D1,Alien,,2024-03-03 12:00,2024-03-04 10:00,3.00,,closed",
            "1,R-3,M-1,Ann Lee,555-01,Leeds,D1,Alien,Horror,2024-03-05 13:00,,3.00,,open",
            "1,R-4,,,,,D2,Heat,Crime,2024-03-05 14:00,2024-03-06 10:00,4.00,,closed",
            "1,R-5,M-2,Bo Chen,555-02,Hull,,Popcorn,,2024-03-06 15:00,,1.50,,closed",
            "1,R-6,M-2,Bo Chen,555-02,Hull,D2,Heat,Crime,2024-03-06 16:00,,,,open",
            "1,R-7,M-3,Cy Roe,555-03,Bath,D3,Heat,Crime,2024-03-06 17:00,,4.00,2024-03-06 17:05,open");

    private static final List<String> ANNS_VERSIONS = List.of(
            "1900-01-01 00:00 | Leeds | 555-01",
            "2024-03-03 12:00 | York | 555-01",
            "2024-03-05 13:00 | Leeds | 555-01");

    @Test
    void everyFormatGivesTheSameWarehouse() throws IOException {
        writeSheet("transactions.csv", ROWS.reversed());
        LoadResult result = loadSheets();

        assertExampleWarehouse();
        assertThat(getRowCounts(result, "customer")).containsExactly(7L, 5L, 2L, 0L, 0L);
        assertThat(result.tables())
                .flatMap(TableLoadResult::warnings)
                .containsExactlyInAnyOrder(
                        "rental: columns not used: Status.",
                        "rental: 1 row was skipped for an empty Barcode.",
                        "payment: 1 row was skipped for an empty Paid.",
                        "payment: 1 row was marked as deleted in the source.");

        Files.delete(fixture.getExportDirectory().resolve("transactions.csv"));
        writeWorkbook();
        assertNothingIsLoaded(loadSheets());

        Files.delete(fixture.getExportDirectory().resolve("transactions.xls"));
        writeFile(
                "export/transactions.jsonl",
                ROWS.stream().map(TransactionSheetTest::formatJson).toArray(String[]::new));
        assertNothingIsLoaded(loadSheets());
    }

    @Test
    void databaseTableFeedsSeveralTables() {
        String url = TestPostgres.createDatabase();
        try (CloseableDSLContext source = DSL.using(url)) {
            source.execute("""
                    create table transactions (
                        till integer, receipt text, member_no text, name text, phone text, town text, barcode text, title text,
                        genre text, "out" timestamp, back timestamp, paid numeric(5, 2), voided_at timestamp, status text)""");
            ROWS.forEach(row -> source.execute("insert into transactions values ('"
                    + row.replace(",", "','").concat("')").replace("''", "null")));
            fixture.writeSettings("sources:\n  north:\n    location: '" + url + "'\n" + TABLES);
            fixture.loadSources(request -> request);
            assertExampleWarehouse();

            source.execute("update transactions set town = 'Leeds', paid = null where receipt = 'R-2'");
            source.execute("delete from transactions where member_no = 'M-3'");
            fixture.loadSources(request -> request);
        }

        assertThat(fetchAnnsVersions()).containsExactly("1900-01-01 00:00 | Leeds | 555-01");
        assertThat(fetchRevenue()).isEqualTo("5 | 15.50");
        assertThat(fetchRows("select count(*) from dw.dim_customer where is_deleted"))
                .containsExactly("0");
    }

    @Test
    void historyIsIndependentOfLoadOrderAndFollowsCorrections() {
        writeSheet("transactions_2024-03-06.csv", ROWS.subList(3, 8));
        writeSheet("transactions_2024-03-02_part1.csv", ROWS.subList(0, 1));
        writeSheet("transactions_2024-03-02_part2.csv", ROWS.subList(1, 2));
        loadSheets();
        assertThat(fetchAnnsVersions()).containsExactly("1900-01-01 00:00 | Leeds | 555-01");

        writeSheet("transactions_2024-03-04.csv", ROWS.subList(2, 3));
        loadSheets();
        assertExampleWarehouse();

        writeSheet("transactions_2024-03-04.csv", List.of(ROWS.get(2).replace("York", "Bath")));
        assertThat(getRowCounts(loadSheets(), "customer")).containsExactly(7L, 1L, 6L, 0L, 0L);
        assertThat(fetchAnnsVersions()).element(1).isEqualTo("2024-03-03 12:00 | Bath | 555-01");

        // The row was Cy's, so Ann never moved.
        List<String> cumulativeRows = new ArrayList<>(ROWS);
        cumulativeRows.set(2, ROWS.get(2).replace("M-1,Ann Lee,,York", "M-3,Cy Roe,,Bath"));
        writeSheet("transactions_2024-03-07.csv", cumulativeRows);
        loadSheets();
        assertThat(fetchRows("select customer_code, city from dw.dim_customer where customer_key > 0 order by 1"))
                .containsExactly("M-1 | Leeds", "M-2 | Hull", "M-3 | Bath");
    }

    @Test
    void receiptWithSeveralItemsIsRefusedUntilTheKeyIsComposite() {
        writeSheet(
                "transactions.csv",
                List.of(
                        "1,R-1,M-1,Ann Lee,,Leeds,D1,Alien,Horror,2024-03-01 10:00,,3.00,,",
                        "1,R-1,M-1,Ann Lee,,Leeds,D2,Heat,Crime,2024-03-01 10:00,,3.00,,",
                        "1,R-1,,,,,,,,2024-03-01 10:00,,1.50,,"));
        String compositeKey = "[Till, Receipt, Barcode]";

        assertRefused(
                this::loadSheets,
                "transactions.csv, line 2 and transactions.csv, line 3",
                "rental_id: " + compositeKey);
        assertRefused(
                () -> loadSheets(TABLES.replace("{rental_id: [Till, Receipt]", "{rental_id: " + compositeKey)),
                "payment_id: " + compositeKey);
        loadSheets(TABLES.replace("[Till, Receipt]", compositeKey));

        assertThat(fetchRows("select rental_code from dw.fact_rental order by 1"))
                .containsExactly("1/R-1/D1", "1/R-1/D2");
        assertThat(fetchRevenue()).isEqualTo("3 | 7.50");
    }

    @Test
    void sheetsOfTwoSourcesAndAMemberListFormOneHistory() {
        writeFile("office/customer.csv", "customer_id,email", "M-1,ann@example.org");
        writeFile("north/transactions.csv", HEADER, ROWS.get(3), ROWS.get(1));
        writeFile("south/transactions.csv", HEADER, ROWS.get(2).replace("1,R-2", "1,R-3"));
        String shop = "  %s:\n    location: %<s\n    local_keys: [rental, payment]\n" + TABLES;
        fixture.writeSettings("sources:\n  office: {location: office, tables: [customer]}\n" + shop.formatted("north")
                + shop.formatted("south"));

        fixture.loadSources(request -> request);

        assertThat(fetchRentalDimension("customer", "city, phone, email"))
                .containsExactlyInAnyOrder(
                        "Leeds | 555-01 | ann@example.org",
                        "York | 555-01 | ann@example.org",
                        "Leeds | 555-01 | ann@example.org");
    }

    private void assertExampleWarehouse() {
        assertThat(fetchAnnsVersions()).isEqualTo(ANNS_VERSIONS);
        assertThat(fetchRows("""
                select rental_code, customer.city, title, category_l1
                from dw.fact_rental
                inner join dw.dim_customer as customer using (customer_key)
                inner join dw.dim_film using (film_key)
                order by rented_at"""))
                .containsExactly(
                        "1/R-1 | Leeds | Alien | Horror",
                        "2/R-1 | Leeds | Heat | Crime",
                        "1/R-2 | York | Alien | Horror",
                        "1/R-3 | Leeds | Alien | Horror",
                        "1/R-4 | null | Heat | Crime",
                        "1/R-6 | Hull | Heat | Crime",
                        "1/R-7 | Bath | Heat | Crime");
        assertThat(fetchRevenue()).isEqualTo("6 | 18.50");
        assertThat(fetchRows("select payment_code from dw.fact_payment where rental_id is null"))
                .containsExactly("1/R-5");
        assertThat(fetchRows("select title from dw.dim_film where film_key > 0 order by 1"))
                .containsExactly("Alien", "Heat");
        assertThat(fetchRows("select count(*), count(*) filter (where is_deleted) from dw.dim_copy where copy_key > 0"))
                .containsExactly("3 | 0");
    }

    private static void assertNothingIsLoaded(LoadResult result) {
        assertThat(result.tables())
                .hasSize(5)
                .allSatisfy(table -> assertThat(table.unchanged()).isPositive().isEqualTo(table.read()));
    }

    private List<String> fetchAnnsVersions() {
        return fetchRows("select to_char(effective_date, 'YYYY-MM-DD HH24:MI'), city, phone from dw.dim_customer"
                + " where customer_code = 'M-1' order by version");
    }

    private LoadResult loadSheets() {
        return loadSheets(TABLES);
    }

    private LoadResult loadSheets(String tables) {
        fixture.writeSettings("sources:\n  north:\n    location: export\n" + tables);
        return fixture.loadSources(request -> request);
    }

    private void writeSheet(String fileName, List<String> rows) {
        writeFile("export/" + fileName, HEADER, String.join("\n", rows));
    }

    private void writeWorkbook() throws IOException {
        try (var workbook = new HSSFWorkbook();
                OutputStream output =
                        Files.newOutputStream(fixture.getExportDirectory().resolve("transactions.xls"))) {
            Sheet sheet = workbook.createSheet("Sheet1");
            for (int rowIndex = 0; rowIndex <= ROWS.size(); rowIndex++) {
                Row row = sheet.createRow(rowIndex);
                String[] cells = (rowIndex == 0 ? HEADER : ROWS.get(rowIndex - 1)).split(",", -1);
                for (int index = 0; index < cells.length; index++) {
                    row.createCell(index).setCellValue(cells[index]);
                }
            }
            workbook.write(output);
        }
    }

    /** Omits the empty fields. */
    private static String formatJson(String row) {
        String[] names = HEADER.split(",", -1);
        String[] cells = row.split(",", -1);
        var object = new StringJoiner(", ", "{", "}");
        for (int index = 0; index < names.length; index++) {
            if (!cells[index].isEmpty()) {
                object.add("\"%s\": \"%s\"".formatted(names[index], cells[index]));
            }
        }
        return object.toString();
    }
}

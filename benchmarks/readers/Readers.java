import com.sun.net.httpserver.HttpServer;
import dvdw.server.EmbeddedServer;
import dvdw.simulator.Simulator;
import dvdw.simulator.model.Plan;
import dvdw.warehouse.Home;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.concurrent.TimeUnit;
import java.util.zip.GZIPOutputStream;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.xssf.streaming.SXSSFWorkbook;
import org.postgresql.PGConnection;

/**
 * Loads the same payments with each reader into an empty warehouse and checks their count and sum. From
 * the opening of the source, it times how soon the rows are in staging, and how soon they are also indexed and counted.
 * The bare COPY has no index, so it is compared with the first.
 */
final class Readers {
    /** A sheet that ends at line 65,536 is refused as truncated. */
    private static final int MAX_XLS_ROWS = 65_000;
    private static final int PAGE_SIZE = 1_000;
    private static final double MIN_COPY_SPEED_RATIO = 0.5;
    private static final String TABLE = """
            create table payment (
                payment_id bigint %s, customer_id bigint, staff_id bigint, rental_id bigint, amount numeric(14, 2),
                payment_date %2$s, payment_method text, payment_type text, last_update %2$s)""";
    private static final String NO_SUCH_TABLE = "42P01";
    private static final String SECONDS_IF_STAGED = """
            select extract(epoch from clock_timestamp() - started_at)
            from etl.step_run
            where step = 'open sources'
                and not exists (select from pg_stat_progress_copy)
                and exists (select from staging.payment)""";

    private final String launcher;
    private final Path workDirectory;
    private final EmbeddedServer server;
    private final int mariaDbPort;
    private final Path csv;
    private final String[] header;
    private final List<String> lines;
    private HttpServer api;

    public static void main(String[] arguments) throws Exception {
        Path workDirectory = Path.of(arguments[1]);
        long seed = Long.parseLong(arguments[3]);
        boolean isFastEnough = true;
        System.out.printf(
                "Seed %d%n%-11s %9s %11s %10s %11s %13s%n", seed, "reader", "rows", "in staging", "rows/s", "indexed", "whole command");
        try (var server = EmbeddedServer.open(new Home(workDirectory.resolve("home")).create().serverDirectory())) {
            for (String rows : arguments[4].split(",")) {
                var readers = new Readers(
                        arguments[0], workDirectory.resolve(rows), server, Integer.parseInt(arguments[2]), seed, Integer.parseInt(rows));
                isFastEnough = readers.timeAll(arguments[5].split(","));
            }
        }
        // Only the last size is checked: a small file measures the JVM's start.
        System.exit(isFastEnough ? 0 : 1);
    }

    private Readers(String launcher, Path workDirectory, EmbeddedServer server, int mariaDbPort, long seed, int rows) throws IOException {
        this.launcher = launcher;
        this.workDirectory = workDirectory;
        this.server = server;
        this.mariaDbPort = mariaDbPort;
        Simulator.inFolder(workDirectory.resolve("chain")).create(new Plan(seed, rows + rows / 4, 365));
        try (var files = Files.newDirectoryStream(workDirectory.resolve("chain"), "payment_*.csv");
                var simulated = Files.lines(files.iterator().next())) {
            List<String> all = simulated.limit(rows + 1).toList();
            csv = Files.write(workDirectory.resolve("payment.csv"), all);
            header = all.getFirst().split(",");
            lines = all.subList(1, all.size());
        }
    }

    /** Returns whether the CSV reader reached MIN_COPY_SPEED_RATIO. */
    private boolean timeAll(String[] readers) throws Exception {
        double copy = copyInto(createDatabase("bare"), "");
        System.out.printf(Locale.ROOT, "%-11s %,9d %9.2f s %,10.0f%n", "bare COPY", lines.size(), copy, lines.size() / copy);
        boolean isFastEnough = true;
        for (String reader : readers) {
            if (reader.equals("mariadb") && mariaDbPort == 0) {
                System.out.println("mariadb     is not installed");
                continue;
            }
            double speedRatio;
            try (var sftp = reader.equals("sftp") ? SftpServer.start(workDirectory) : null) {
                speedRatio = copy / timeReader(reader, sftp);
            }
            if (reader.equals("csv")) {
                System.out.printf(Locale.ROOT, "%-11s is %.0f%% as fast as the bare COPY%n", "", 100 * speedRatio);
                isFastEnough = speedRatio >= MIN_COPY_SPEED_RATIO;
            }
        }
        return isFastEnough;
    }

    /** {@code sftp} is null for the other readers. */
    private double timeReader(String reader, SftpServer sftp) throws Exception {
        List<String> rows = reader.equals("xls") ? lines.subList(0, Math.min(lines.size(), MAX_XLS_ROWS)) : lines;
        Home home = new Home(workDirectory.resolve(reader)).create();
        String sftpSettings = sftp == null ? "" : ", sftp: {fingerprint: '" + sftp.fingerprint() + "'}";
        Files.writeString(home.getSettingsFile(), "sources: {pos: {tables: [payment], location: '${SOURCE}'" + sftpSettings + "}}");
        String warehouse = createDatabase(reader);
        Path log = workDirectory.resolve("load.log");
        var load = new ProcessBuilder(launcher, "load", "--home", home.directory().toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        load.environment().put("SOURCE", sftp == null ? createSource(reader, rows) : sftp.getUrl("payment.csv"));
        load.environment().put("DVDW_DB", warehouse);
        long startNanos = System.nanoTime();
        Process loading = load.start();
        double staged = waitUntilStaged(warehouse, loading);
        int exitCode = loading.waitFor();
        double totalSeconds = getSecondsSince(startNanos);
        if (api != null) {
            api.stop(0);
            api = null;
        }
        BigDecimal sum = rows.stream().map(row -> new BigDecimal(row.split(",")[4])).reduce(BigDecimal.ZERO, BigDecimal::add);
        if (exitCode != 0 || !fetchValue(warehouse, "select count(*) || ' ' || sum(amount) from dw.fact_payment").equals(rows.size() + " " + sum)) {
            throw new IllegalStateException(reader + " did not load every payment:\n" + Files.readString(log));
        }
        double indexed = Double.parseDouble(
                fetchValue(warehouse, "select sum(milliseconds) / 1000.0 from etl.step_run where step ~ '^(open|extract|stage)'"));
        System.out.printf(
                Locale.ROOT, "%-11s %,9d %9.2f s %,10.0f %9.2f s %11.1f s%n", reader, rows.size(), staged, rows.size() / staged, indexed, totalSeconds);
        return staged;
    }

    /** Returns the seconds. A single COPY writes all rows, so they become visible together. */
    private static double waitUntilStaged(String warehouse, Process loading) throws SQLException, InterruptedException {
        try (var connection = DriverManager.getConnection(warehouse)) {
            while (!loading.waitFor(20, TimeUnit.MILLISECONDS)) {
                try (var row = connection.createStatement().executeQuery(SECONDS_IF_STAGED)) {
                    if (row.next()) {
                        return row.getDouble(1);
                    }
                } catch (SQLException e) {
                    if (!NO_SUCH_TABLE.equals(e.getSQLState())) {
                        throw e;
                    }
                }
            }
            return Double.NaN;
        }
    }

    /** Returns the source's location. */
    private String createSource(String reader, List<String> rows) throws IOException, SQLException {
        Path file = workDirectory.resolve("payment." + reader);
        switch (reader) {
            case "csv" -> {}
            case "gz" -> {
                try (var out = new GZIPOutputStream(Files.newOutputStream(file))) {
                    Files.copy(csv, out);
                }
            }
            case "xlsx" -> writeWorkbook(new SXSSFWorkbook(null, 100, false, true), rows, file);
            case "xls" -> writeWorkbook(new HSSFWorkbook(), rows, file);
            case "json" -> Files.writeString(file, formatJsonArray(rows));
            case "jsonl" -> Files.write(file, rows.stream().map(this::formatJsonObject).toList());
            case "parquet" -> new PaymentFiles(header, rows).writeParquet(file);
            case "sqlite" -> new PaymentFiles(header, rows).writeSqlite(file);
            case "xml" -> new PaymentFiles(header, rows).writeXml(file);
            case "fwf" -> new PaymentFiles(header, rows).writeFixedWidth(file);
            case "rest" -> {
                return startApi(rows);
            }
            case "postgresql" -> {
                copyInto(createDatabase("source"), "primary key");
                return createDatabase("source");
            }
            case "mariadb" -> {
                return fillMariaDb();
            }
            default -> throw new IllegalArgumentException("There is no reader " + reader);
        }
        return file.toString();
    }

    /** Numbers and dates become typed cells, as in a workbook that a person saved. */
    private void writeWorkbook(Workbook workbook, List<String> rows, Path file) throws IOException {
        try (workbook;
                var out = Files.newOutputStream(file)) {
            var sheet = workbook.createSheet("payment");
            var time = workbook.createCellStyle();
            time.setDataFormat(workbook.createDataFormat().getFormat("yyyy-mm-dd hh:mm:ss"));
            for (int index = 0; index <= rows.size(); index++) {
                String[] values = index == 0 ? header : rows.get(index - 1).split(",");
                var row = sheet.createRow(index);
                for (int column = 0; column < values.length; column++) {
                    String value = values[column];
                    var cell = row.createCell(column);
                    if (value.contains(":")) {
                        cell.setCellValue(LocalDateTime.parse(value.substring(0, 19).replace(' ', 'T')));
                        cell.setCellStyle(time);
                    } else if (isNumber(value)) {
                        cell.setCellValue(Double.parseDouble(value));
                    } else {
                        cell.setCellValue(value);
                    }
                }
            }
            workbook.write(out);
        }
    }

    private String formatJsonArray(List<String> rows) {
        return "[" + String.join(",\n", rows.stream().map(this::formatJsonObject).toList()) + "]";
    }

    private String formatJsonObject(String row) {
        String[] values = row.split(",");
        var object = new StringJoiner(", ", "{", "}");
        for (int column = 0; column < values.length; column++) {
            object.add('"' + header[column] + "\": " + (isNumber(values[column]) ? values[column] : '"' + values[column] + '"'));
        }
        return object.toString();
    }

    private static boolean isNumber(String value) {
        return !value.isEmpty() && !value.contains(":") && !Character.isLetter(value.charAt(0));
    }

    private String startApi(List<String> rows) throws IOException {
        // Otherwise the JDK's server waits 40 ms for an acknowledgement on every page.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        api = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        String url = "http://127.0.0.1:" + api.getAddress().getPort();
        List<byte[]> pages = new ArrayList<>();
        for (int first = 0; first < rows.size(); first += PAGE_SIZE) {
            int end = Math.min(first + PAGE_SIZE, rows.size());
            String next = end < rows.size() ? '"' + url + "/payment?" + (pages.size() + 1) + '"' : "null";
            pages.add(("{\"data\": " + formatJsonArray(rows.subList(first, end)) + ", \"next\": " + next + "}").getBytes(StandardCharsets.UTF_8));
        }
        api.createContext("/payment", exchange -> {
            String number = exchange.getRequestURI().getQuery();
            byte[] page = pages.get(number == null ? 0 : Integer.parseInt(number));
            exchange.sendResponseHeaders(200, page.length);
            exchange.getResponseBody().write(page);
            exchange.close();
        });
        api.start();
        return url;
    }

    /** Returns the seconds that the COPY took. */
    private double copyInto(String database, String key) throws IOException, SQLException {
        try (var connection = DriverManager.getConnection(database);
                var file = Files.newInputStream(csv)) {
            connection.createStatement().execute(TABLE.formatted(key, "timestamptz"));
            long startNanos = System.nanoTime();
            connection.unwrap(PGConnection.class).getCopyAPI().copyIn("copy payment from stdin (format csv, header match)", file);
            return getSecondsSince(startNanos);
        }
    }

    private String fillMariaDb() throws SQLException {
        String url = "jdbc:mariadb://127.0.0.1:" + mariaDbPort + "/%s?user=root&sslMode=disable";
        try (var connection = DriverManager.getConnection(url.formatted("") + "&allowMultiQueries=true")) {
            connection.createStatement().execute("create or replace database shop; use shop; " + TABLE.formatted("primary key", "datetime")
                    + "; load data infile '" + csv + "' into table payment fields terminated by ',' ignore 1 lines");
        }
        return url.formatted("shop");
    }

    private String createDatabase(String name) {
        return server.ensureDatabase(name + "_" + lines.size());
    }

    private static String fetchValue(String database, String query) throws SQLException {
        try (var connection = DriverManager.getConnection(database);
                var row = connection.createStatement().executeQuery(query)) {
            row.next();
            return row.getString(1);
        }
    }

    private static double getSecondsSince(long startNanos) {
        return (System.nanoTime() - startNanos) / 1e9;
    }
}

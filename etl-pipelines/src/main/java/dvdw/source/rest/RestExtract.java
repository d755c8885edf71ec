package dvdw.source.rest;

import dvdw.model.Column;
import dvdw.model.SourceTable;
import dvdw.source.config.ApiSettings;
import dvdw.source.config.SourceSettings;
import dvdw.source.config.TableSettings;
import dvdw.source.json.JsonRowParser;
import dvdw.source.spi.Extract;
import dvdw.source.spi.ExtractSchema;
import dvdw.source.spi.ReadPlan;
import dvdw.source.spi.RowSink;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** One table of an API. */
final class RestExtract implements Extract {
    private final ApiClient client;
    private final ApiSettings api;
    private final TableSettings settings;
    private final Optional<String> startCursor;
    private final Consumer<String> warningListener;
    private final String extractName;
    private final ExtractSchema schema;
    private final URI url;

    RestExtract(
            ApiClient client,
            SourceSettings source,
            SourceTable table,
            Optional<String> startCursor,
            Consumer<String> warningListener) {
        this.client = client;
        this.api = source.api();
        this.settings = source.getTableSettings(table);
        this.startCursor = startCursor;
        this.warningListener = warningListener;
        this.extractName = source.name() + "/" + table.name();
        this.schema = JsonRowParser.createSchema(table, extractName, settings);
        this.url = client.buildTableUrl(settings.sourceName());
    }

    @Override
    public String name() {
        return extractName;
    }

    @Override
    public ExtractSchema schema() {
        return schema;
    }

    boolean exists() {
        return createPaginator().hasFirstPage();
    }

    @Override
    public ReadPlan planRead(int maxSplitCount) {
        Paginator paginator = createPaginator();
        return ReadPlan.of(List.of(sink -> readPages(paginator, sink)), () -> paginator.getCoverage(warningListener));
    }

    private void readPages(Paginator paginator, RowSink sink) {
        JsonRowParser rowParser = new JsonRowParser(schema.table(), settings);
        AtomicLong rowCount = new AtomicLong();
        for (var page = paginator.fetchNextPage(); page.isPresent(); page = paginator.fetchNextPage()) {
            page.get().forEachRow(parser -> rowParser.parseRow(parser).sendTo(sink, rowCount.incrementAndGet()));
        }
        if (rowCount.get() > 0) {
            // A nullable column may be absent from every row of a small set of changes.
            rowParser
                    .checkColumns(
                            extractName,
                            column -> column.requirement() == Column.Requirement.NOT_NULL
                                    || (column.requirement() == Column.Requirement.NULLABLE && startCursor.isEmpty()))
                    .filter(warning -> startCursor.isEmpty())
                    .ifPresent(warningListener);
        }
    }

    private Paginator createPaginator() {
        return new Paginator(client, api, url, startCursor, extractName);
    }
}

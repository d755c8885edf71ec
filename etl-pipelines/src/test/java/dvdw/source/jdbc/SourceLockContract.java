package dvdw.source.jdbc;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dvdw.extract.SourceTables;
import dvdw.source.SourceFixture;
import dvdw.source.config.SourceSettings;
import dvdw.source.spi.RowSink;
import dvdw.source.spi.Source;
import dvdw.source.spi.SourceState;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** How a load and the other clients of its source interact, on every server. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class SourceLockContract {
    private static final LockGuard.Timeouts TIMEOUTS =
            new LockGuard.Timeouts(Duration.ofSeconds(3), Duration.ofSeconds(1));

    abstract String getUrl();

    abstract Connection connect() throws SQLException;

    /** Locks the table country against readers, until the connection closes. */
    abstract String getLockStatement();

    @BeforeEach
    void createCountry() {
        execute("create table country (country_id integer, country varchar(20))");
        execute("insert into country values (1, 'Peru'), (2, 'Chile')");
    }

    @Test
    void ddlBetweenReadsNeitherWaitsNorFailsTheLoad() {
        try (Source source = open(_ -> {})) {
            assertThat(readKeys(source, () -> {})).containsExactly(1L, 2L);

            execute("alter table country add column remark text");

            assertThat(readKeys(source, () -> {})).containsExactly(1L, 2L);
        }
    }

    @Test
    void readThatBlocksDdlIsAborted() {
        var isAltered = new CompletableFuture<Boolean>();
        try (Source source = open(_ -> {})) {
            Runnable alterTableOnce = () -> {
                if (!isAltered.isDone()) {
                    execute("alter table country add column remark text");
                    isAltered.complete(true);
                }
            };

            assertThatThrownBy(() -> readKeys(source, alterTableOnce))
                    .hasMessageContainingAll("table country", "was aborted", "Nothing was loaded");
            assertThat(isAltered).isCompleted();
        }
    }

    @Test
    void tableThatIsRewrittenAfterTheSnapshotIsNotReadAsEmpty() {
        try (Source source = open(_ -> {})) {
            execute("truncate table country");
            execute("insert into country values (1, 'Peru'), (2, 'Chile')");

            assertThatThrownBy(() -> readKeys(source, () -> {}))
                    .hasMessageContainingAll("Could not read table country", "Nothing was loaded");
        }
    }

    @Test
    void lockedTableIsReportedAndTimesOut() throws SQLException {
        List<String> messages = new CopyOnWriteArrayList<>();
        try (var _ = lockCountry()) {
            assertThatThrownBy(() -> open(messages::add))
                    .hasMessageContaining("Timed out after 3 s waiting for a lock on table country");
        }
        assertThat(messages).singleElement().asString().contains("Waiting up to 3 s for a lock on table country");
    }

    @Test
    void loadContinuesWhenTheLockIsReleased() throws Exception {
        var waitMessage = new CompletableFuture<String>();
        CompletableFuture<Source> opening;
        try (var _ = lockCountry()) {
            opening = CompletableFuture.supplyAsync(() -> open(waitMessage::complete));
            waitMessage.get(30, SECONDS);
        }
        assertThat(SourceFixture.of(opening.get()).rows()).containsExactly("1|Peru", "2|Chile");
    }

    private Connection lockCountry() throws SQLException {
        Connection connection = connect();
        connection.setAutoCommit(false);
        connection.createStatement().execute(getLockStatement());
        return connection;
    }

    Source open(Consumer<String> waitListener) {
        var settings = SourceSettings.ofLocation(getUrl(), SourceTables.ALL, SourceFixture.UTC);
        return DatabaseSource.open(settings, SourceState.NONE, Optional.empty(), waitListener, TIMEOUTS);
    }

    private static List<Object> readKeys(Source source, Runnable afterEachRow) {
        List<Object> keys = new ArrayList<>();
        source.listExtracts().getFirst().read(new RowSink() {
            @Override
            public void acceptRow(long line, Object[] bindings, Long checksum) {
                keys.add(bindings[0]);
                afterEachRow.run();
            }

            @Override
            public void rejectMalformedRow(long line, String reason) {
                throw new AssertionError(reason);
            }
        });
        return keys;
    }

    void execute(String sql) {
        try (Connection connection = connect()) {
            connection.createStatement().execute(sql);
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }
}

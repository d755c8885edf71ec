package dvdw.load.quality;

import static dvdw.load.SourceRowBuilder.customer;
import static dvdw.load.SourceRowBuilder.rental;

import dvdw.extract.SourceTables;
import dvdw.load.LoadListener;
import dvdw.load.LoadRequest;
import dvdw.load.LoadSettings;
import dvdw.load.Loader;
import dvdw.settings.SettingsFile;
import dvdw.source.config.SourceSettings;
import dvdw.star.RentalStar;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TimelinessChecksTest extends QualityCheckTestBase {
    private static final String DAILY_SOURCE = "sources: {shop: {location: export, every: 1d}}\n";

    @Test
    void dailySourceWarnsAfterTwoDaysWithoutChanges() {
        fixture.writeSettings(DAILY_SOURCE);
        fixture.writeExport(List.of(rental(1, "2024-03-01 18:00")));
        loadAt("2024-03-02T02:00:00Z");
        loadAt("2024-03-03T02:00:00Z");
        assertCheckPassed("source_rhythm");

        loadAt("2024-03-04T02:10:00Z");
        assertCheckFailed(
                "source_rhythm", "warned", "source_name=shop, every=24:00:00, last_news_at=2024-03-02 02:00:00+00");
    }

    @Test
    void loadAfterTheAlertTimeWarnsUnlessThatDaysLoadWasPublished() {
        fixture.writeSettings(DAILY_SOURCE);
        fixture.writeExport(List.of(rental(1, "2024-03-01 18:00")));
        loadAt("2024-03-02T02:00:00Z");
        loadAt("2024-03-03T02:59:00Z");
        assertCheckPassed("load_deadline");
        loadAt("2024-03-03T15:00:00Z");
        assertCheckPassed("load_deadline");

        loadAt("2024-03-04T03:01:00Z");
        assertCheckFailed(
                "load_deadline",
                "warned",
                "due_at=2024-03-04 02:00:00+00, alert_at=2024-03-04 03:00:00+00,"
                        + " last_published_at=2024-03-03 15:00:00+00");
    }

    @Test
    void deadlineUsesLocalTimeAndMaySpanMidnight() {
        fixture.writeSettings("""
                timezone: Asia/Shanghai
                sources: {shop: {location: export}}
                checks: {load_deadline: {due: "23:30", alert: "0:30"}}
                """);
        fixture.writeExport(List.of(rental(1, "2024-03-01 18:00")));
        loadAt("2024-03-01T15:30:00Z");
        loadAt("2024-03-02T16:15:00Z");
        assertCheckPassed("load_deadline");

        loadAt("2024-03-03T16:45:00Z");
        assertCheckFailed(
                "load_deadline",
                "warned",
                "due_at=2024-03-03 23:30:00+08, alert_at=2024-03-04 00:30:00+08,"
                        + " last_published_at=2024-03-03 00:15:00+08");
    }

    @Test
    void historicalExportIsNeverLate() {
        fixture.writeSettings(DAILY_SOURCE);
        fixture.writeExport(List.of(rental(1, "2005-05-24 22:53")));
        loadAt("2024-03-02T12:00:00Z");
        loadAt("2024-03-20T12:00:00Z");

        assertCheckPassed("source_rhythm");
        assertCheckPassed("load_deadline");
    }

    @Test
    void lateArrivingRentalWarnsButAReturnAndABackfillDoNot() {
        fixture.load(rental(1, "2024-03-01 10:00"), rental(3, "2024-03-01 21:00"));
        fixture.load(rental(1, "2024-03-01 10:00").with("return_date", "2024-03-02 21:00"));
        assertCheckPassed("late_facts");
        fixture.load(rental(2, "2024-02-29 12:00"));
        assertCheckPassed("late_facts");

        fixture.load(rental(4, "2024-03-02 11:00"), rental(5, "2024-03-03 21:00"));
        assertCheckFailed("late_facts", "warned", "rental_id=4, rented_at=2024-03-02 11:00:00+00");
    }

    @Test
    void changeDatedBeforePublishedEventsIsLate() {
        fixture.load(customer(1).updatedAt("2024-01-01"), rental(1, "2024-03-01 21:00"));
        fixture.load(customer(1).withStore(2).updatedAt("2024-03-02 09:00"), rental(2, "2024-03-02 21:00"));
        assertCheckPassed("late_changes");

        fixture.load(customer(1).withStore(3).updatedAt("2024-03-02 12:00"), rental(3, "2024-03-03 21:00"));
        assertCheckFailed("late_changes", "warned", "table_name=customer, id=1, changed_at=2024-03-02 12:00:00+00");
    }

    private void loadAt(String time) {
        var file = SettingsFile.of(fixture.home(), Map.of());
        var settings = LoadSettings.from(file);
        var clock = Clock.fixed(Instant.parse(time), ZoneOffset.UTC);
        new Loader(fixture.warehouse(), RentalStar.MODEL, settings, clock, LoadListener.SILENT)
                .load(LoadRequest.of(
                        SourceSettings.parseDeclared(file.get("sources"), SourceTables.ALL, settings.zone())));
    }
}

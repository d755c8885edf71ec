package dvdw.analytics;

import static dvdw.analytics.AnalyticsFixture.copy;
import static dvdw.analytics.AnalyticsFixture.withFirstName;
import static dvdw.load.SourceRowBuilder.staff;
import static org.assertj.core.api.Assertions.assertThat;

import dvdw.load.SourceRowBuilder;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * Ann manages North and serves twice as many rentals as Bob, who then moves to South and serves as many as Cy.
 * Cy also works a busy evening alone, which must not affect pace.
 */
class StaffTest {
    @AutoClose
    private static final AnalyticsFixture FIXTURE = new AnalyticsFixture();

    @BeforeAll
    static void loadData() {
        FIXTURE.add(
                        SourceRowBuilder.store(1).with("name", "North").with("manager_staff_id", 1),
                        copy(1, 1, 1),
                        copy(2, 1, 2))
                .add(
                        withFirstName(staff(1), "Ann"),
                        withFirstName(staff(3), "Cy").withStore(2))
                .add(withFirstName(staff(2), "Bob").updatedAt("2024-01-01"))
                .add(withFirstName(staff(2), "Bob").withStore(2).updatedAt("2024-03-06"));
        addServedRentals(1, 1, "2024-03-04 10:15:00", 40);
        addServedRentals(2, 1, "2024-03-04 10:45:00", 20);
        addServedRentals(2, 2, "2024-03-11 10:15:00", 20);
        addServedRentals(3, 2, "2024-03-11 10:15:00", 20);
        addServedRentals(3, 2, "2024-03-11 19:00:00", 50);
        addServedRentals(1, 1, "2024-03-18 10:00:00", 12);
        FIXTURE.load();
    }

    private static void addServedRentals(long staffId, long copyId, String timestamp, int rentalCount) {
        for (int i = 0; i < rentalCount; i++) {
            SourceRowBuilder rental = FIXTURE.createRental(1, copyId, timestamp).with("staff_id", staffId);
            FIXTURE.add(rental, FIXTURE.createPayment(rental, timestamp, "2.00"));
        }
    }

    @Test
    void paceComparesOnlyOverlappingHours() {
        assertThat(FIXTURE.queryMetric(Metric.STAFF, MetricFilter.ALL))
                .containsExactly(
                        "1 | Ann | 1 | 2 | 52 | 104.00 | 26.0 | 200",
                        "3 | Cy | 1 | 1 | 70 | 140.00 | 70.0 | 100",
                        "2 | Bob | 2 | 2 | 40 | 80.00 | 20.0 | 67");
    }

    @Test
    void managersAreComparedWithColleaguesOnSameShift() {
        assertThat(FIXTURE.queryMetric(Metric.MANAGERS, MetricFilter.ALL, "role", "employees", "rentals", "pace"))
                .containsExactly("manager | 1 | 52 | 200", "other | 2 | 110 | 50");
    }

    @Test
    void headcountCoversPeakDemandAtTwelveRentalsPerEmployee() {
        // North: 72 on two Mondays is 36 a day, and 36 + 1.28 x 6 needs four. 40 + 8.1 and 50 + 9.1 need five.
        assertThat(FIXTURE.queryMetric(Metric.STAFFING, MetricFilter.ALL))
                .containsExactly(
                        "1 | 1 | 10 | 72 | 36.00 | 4", "2 | 1 | 10 | 40 | 40.00 | 5", "2 | 1 | 19 | 50 | 50.00 | 5");
    }
}

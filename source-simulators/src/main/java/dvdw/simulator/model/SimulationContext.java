package dvdw.simulator.model;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;

/** The state that the parts of the chain share: the clock, the random stream, the event queue and today's events. */
final class SimulationContext {
    private record Event(long timestamp, long sequence, Runnable action) {}

    final Plan plan;
    final SeededRandom random;

    // Only today's events are kept sorted, which keeps the queue small.
    private final Map<Integer, List<Event>> futureEventsByDay = new HashMap<>();
    private final PriorityQueue<Event> todayQueue =
            new PriorityQueue<>(Comparator.comparingLong(Event::timestamp).thenComparingLong(Event::sequence));
    private long nextSequence;
    private long now = SimulationCalendar.toTimestamp(-1, 12);
    private DailyEvents today = new DailyEvents(0);

    SimulationContext(Plan plan) {
        this.plan = plan;
        this.random = new SeededRandom(plan.seed());
    }

    long getNow() {
        return now;
    }

    int getDay() {
        return today.number();
    }

    DailyEvents getDailyEvents() {
        return today;
    }

    <R extends SourceRecord> R recordChange(R row) {
        today.changes().add(row);
        return row;
    }

    void scheduleAt(long timestamp, Runnable action) {
        var event = new Event(timestamp, nextSequence++, action);
        if (SimulationCalendar.toDay(timestamp) == getDay()) {
            todayQueue.add(event);
        } else if (!SimulationCalendar.isAfterCalendar(SimulationCalendar.toDay(timestamp))) {
            futureEventsByDay
                    .computeIfAbsent(SimulationCalendar.toDay(timestamp), key -> new ArrayList<>())
                    .add(event);
        }
    }

    /** Each kind of change is scheduled at a different hour, so that no row changes twice in one second. */
    void scheduleAfterDays(int days, int hour, Runnable action) {
        scheduleAt(SimulationCalendar.toTimestamp(getDay() + days, hour), action);
    }

    DailyEvents runDay() {
        todayQueue.addAll(futureEventsByDay.getOrDefault(getDay(), List.of()));
        futureEventsByDay.remove(getDay());
        for (Event event = todayQueue.poll(); event != null; event = todayQueue.poll()) {
            now = event.timestamp();
            event.action().run();
        }
        DailyEvents completedDay = today;
        today = new DailyEvents(getDay() + 1);
        return completedDay;
    }
}

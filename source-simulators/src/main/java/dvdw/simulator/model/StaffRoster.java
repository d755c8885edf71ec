package dvdw.simulator.model;

import dvdw.simulator.model.Geography.SimulatedStore;
import dvdw.simulator.model.PartyRecords.Name;
import dvdw.simulator.model.PartyRecords.Staff;
import dvdw.simulator.model.PartyRecords.Store;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Assigns staff to stores. It changes on Monday mornings, when the week's roster is published. */
final class StaffRoster {
    private static final int LATE_SHIFT_HOUR = 17;

    /** {@code skill} scales the probability that a customer rents an additional film. */
    record StaffMember(int id, Name name, double skill) {}

    private final SimulationContext context;
    private final NameGenerator nameGenerator;
    private final Geography geography;
    /** By store, the manager first. */
    private final List<List<StaffMember>> teams = new ArrayList<>();

    private int lastStaffId;

    StaffRoster(SimulationContext context, NameGenerator nameGenerator, Geography geography) {
        this.context = context;
        this.nameGenerator = nameGenerator;
        this.geography = geography;
        for (SimulatedStore store : geography.getStores()) {
            teams.add(new ArrayList<>());
            for (int i = 0; i < context.plan.getStaffPerStore(); i++) {
                hireStaffMember(store);
            }
            saveStore(store);
        }
    }

    /** Each staff member is biased to the early or the late shift, alternating each week. */
    StaffMember sampleStaffOnDuty(SimulatedStore store) {
        List<StaffMember> team = getTeam(store);
        int shift = (context.getNow() % SimulationCalendar.DAY >= LATE_SHIFT_HOUR * SimulationCalendar.HOUR ? 1 : 0)
                + context.getDay() / 7;
        int index = context.random.nextInt(team.size());
        return team.get((index + shift) % 2 == 0 ? index : context.random.nextInt(team.size()));
    }

    /** At most one change a week for each pair of stores, so that no staff row changes twice in one morning. */
    void startWeek() {
        for (int i = 0; i + 1 < teams.size(); i += 2) {
            SimulatedStore store = geography.getStores().get(i + context.random.nextInt(2));
            if (context.random.nextBoolean(0.06)) {
                replaceStaffMember(store);
            } else if (context.random.nextBoolean(0.05)) {
                swapStaff(geography.getStores().get(i), geography.getStores().get(i + 1));
            }
        }
    }

    private void replaceStaffMember(SimulatedStore store) {
        List<StaffMember> team = getTeam(store);
        int index = context.random.nextInt(team.size());
        saveStaffMember(team.remove(index), store, false);
        if (index == 0) {
            StaffMember mostSkilled = Collections.max(team, Comparator.comparingDouble(StaffMember::skill));
            Collections.swap(team, 0, team.indexOf(mostSkilled));
            saveStore(store);
        }
        hireStaffMember(store);
    }

    private void swapStaff(SimulatedStore firstStore, SimulatedStore secondStore) {
        int index = context.random.nextIntBetween(1, getTeam(firstStore).size() - 1);
        getTeam(firstStore)
                .set(index, getTeam(secondStore).set(index, getTeam(firstStore).get(index)));
        saveStaffMember(getTeam(firstStore).get(index), firstStore, true);
        saveStaffMember(getTeam(secondStore).get(index), secondStore, true);
    }

    private void hireStaffMember(SimulatedStore store) {
        var staffMember = new StaffMember(
                ++lastStaffId, nameGenerator.generatePersonName(), 0.65 + 0.7 * context.random.nextDouble());
        getTeam(store).add(staffMember);
        saveStaffMember(staffMember, store, true);
    }

    private void saveStaffMember(StaffMember staffMember, SimulatedStore store, boolean isActive) {
        context.recordChange(new Staff(staffMember.id(), staffMember.name(), store.id(), isActive, context.getNow()));
    }

    private void saveStore(SimulatedStore store) {
        context.recordChange(
                new Store(store.id(), getTeam(store).getFirst().id(), store.address(), store.name(), context.getNow()));
    }

    private List<StaffMember> getTeam(SimulatedStore store) {
        return teams.get(store.id() - 1);
    }
}

package dvdw.simulator.model;

import dvdw.simulator.model.PartyRecords.Address;
import dvdw.simulator.model.PartyRecords.City;
import dvdw.simulator.model.PartyRecords.Country;
import java.util.ArrayList;
import java.util.List;

/** The fictional regions, cities and stores: three stores for every two cities, and two cities per region. */
final class Geography {
    private static final List<String> REGIONS = List.of("North", "Coast", "Lakes", "South", "Uplands", "Isles");
    private static final List<String> CITIES = List.of(
            "Harrowmere",
            "Kestrel Bridge",
            "Port Ansel",
            "Saltwick",
            "Linwater",
            "青岚",
            "Dunmarrow",
            "Veyford",
            "Highcombe",
            "Tarn Cross",
            "Skerrow",
            "云汀");
    private static final List<String> NEIGHBOURHOODS = List.of("Central", "Riverside", "Station", "Old Town");
    private static final List<Integer> SURCHARGES = List.of(50, 0, 0, -20);

    /**
     * A store.
     *
     * @param popularity its weight in customers' choice of a store; stock is the same everywhere, so turnover varies
     * @param surcharge the cents that it adds to a list price
     */
    record SimulatedStore(int id, String name, Address address, double popularity, int surcharge) {}

    private final SimulationContext context;
    private final NameGenerator nameGenerator;
    private final List<SimulatedStore> stores = new ArrayList<>();
    private int lastAddressId;

    Geography(SimulationContext context, NameGenerator nameGenerator) {
        this.context = context;
        this.nameGenerator = nameGenerator;
        Country country = context.recordChange(new Country(1, "Meridia", context.getNow()));
        List<City> cities = new ArrayList<>();
        int[] storeCountsByCity = new int[CITIES.size()];
        for (int storeIndex = 0; storeIndex < context.plan.getStoreCount(); storeIndex++) {
            int cityIndex = (2 * storeIndex + 1) / 3 % CITIES.size();
            if (cityIndex == cities.size()) {
                cities.add(context.recordChange(new City(
                        cityIndex + 1, CITIES.get(cityIndex), REGIONS.get(cityIndex / 2), country, context.getNow())));
            }
            int indexInCity = storeCountsByCity[cityIndex]++;
            String name = CITIES.get(cityIndex) + " "
                    + (indexInCity < NEIGHBOURHOODS.size()
                            ? NEIGHBOURHOODS.get(indexInCity)
                            : String.valueOf(indexInCity + 1));
            Address address = createAddress(cities.get(cityIndex), 1000 + storeIndex);
            stores.add(new SimulatedStore(
                    storeIndex + 1,
                    name,
                    address,
                    context.random.nextLogNormal(0.3),
                    SURCHARGES.get(storeIndex % SURCHARGES.size())));
        }
    }

    List<SimulatedStore> getStores() {
        return stores;
    }

    SimulatedStore getNextStore(SimulatedStore store) {
        return stores.get(store.id() % stores.size());
    }

    Address createAddress(City city, int phoneNumber) {
        return saveAddress(++lastAddressId, city, phoneNumber);
    }

    /** Records a new street and postal code for the address row {@code id}. */
    Address saveAddress(int id, City city, int phoneNumber) {
        String postalCode = nameGenerator.intern(city.formatPostalCode(context.random.nextInt(40)));
        return context.recordChange(
                new Address(id, nameGenerator.generateStreet(), city, postalCode, phoneNumber, context.getNow()));
    }
}

package dvdw.simulator.model;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Sakila's tables, with the columns that the simulator populates. */
public enum SakilaTable {
    COUNTRY("country_id country"),
    CITY("city_id city country_id"),
    ADDRESS("address_id address district city_id postal_code phone"),
    CUSTOMER("customer_id store_id first_name last_name email address_id active membership_tier create_date"),
    STORE("store_id manager_staff_id address_id name region"),
    STAFF("staff_id first_name last_name store_id active"),
    LANGUAGE("language_id name"),
    CATEGORY("category_id name parent_category_id"),
    ACTOR("actor_id first_name last_name"),
    FILM("film_id title release_year language_id rental_duration rental_rate length replacement_cost rating"),
    FILM_ACTOR("film_id actor_id"),
    FILM_CATEGORY("film_id category_id"),
    INVENTORY("inventory_id film_id store_id status acquired_date"),
    RENTAL("rental_id rental_date inventory_id customer_id staff_id return_date rental_price"),
    PAYMENT("payment_id customer_id staff_id rental_id amount payment_date payment_method payment_type");

    private final String columns;

    SakilaTable(String columns) {
        this.columns = columns;
    }

    public List<String> getColumns() {
        return Stream.of((columns + " last_update").split(" ")).toList();
    }

    public boolean isFactTable() {
        return this == RENTAL || this == PAYMENT;
    }

    public boolean isLinkTable() {
        return this == FILM_ACTOR || this == FILM_CATEGORY;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}

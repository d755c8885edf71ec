package dvdw.star;

import static dvdw.extract.SourceTables.ACTOR;
import static dvdw.extract.SourceTables.CATEGORY;
import static dvdw.extract.SourceTables.CUSTOMER;
import static dvdw.extract.SourceTables.FILM;
import static dvdw.extract.SourceTables.FILM_ACTOR;
import static dvdw.extract.SourceTables.FILM_CATEGORY;
import static dvdw.extract.SourceTables.INVENTORY;
import static dvdw.extract.SourceTables.PAYMENT;
import static dvdw.extract.SourceTables.RENTAL;
import static dvdw.extract.SourceTables.STAFF;
import static dvdw.extract.SourceTables.STORE;
import static dvdw.schema.dw.Tables.BRIDGE_FILM_ACTOR;
import static dvdw.schema.dw.Tables.BRIDGE_FILM_CATEGORY;
import static dvdw.schema.dw.Tables.DIM_ACTOR;
import static dvdw.schema.dw.Tables.DIM_CATEGORY;
import static dvdw.schema.dw.Tables.DIM_COPY;
import static dvdw.schema.dw.Tables.DIM_CUSTOMER;
import static dvdw.schema.dw.Tables.DIM_FILM;
import static dvdw.schema.dw.Tables.DIM_FILM_RATE;
import static dvdw.schema.dw.Tables.DIM_STAFF;
import static dvdw.schema.dw.Tables.DIM_STORE;
import static dvdw.schema.dw.Tables.FACT_PAYMENT;
import static dvdw.schema.dw.Tables.FACT_RENTAL;

import dvdw.extract.SourceTables;
import dvdw.model.Bridge;
import dvdw.model.Dimension;
import dvdw.model.Fact;
import dvdw.model.WarehouseModel;
import java.util.List;

/** The rental chain's star schema: each table's keys, its Type 1 and Type 2 columns, and its dependencies. */
public final class RentalStar {
    public static final Dimension CUSTOMERS = Dimension.of(
                    DIM_CUSTOMER, CUSTOMER, DIM_CUSTOMER.CUSTOMER_KEY, DIM_CUSTOMER.CUSTOMER_ID)
            .type1(DIM_CUSTOMER.FIRST_NAME, DIM_CUSTOMER.LAST_NAME)
            .type2(
                    DIM_CUSTOMER.EMAIL,
                    DIM_CUSTOMER.PHONE,
                    DIM_CUSTOMER.ADDRESS,
                    DIM_CUSTOMER.ADDRESS2,
                    DIM_CUSTOMER.DISTRICT,
                    DIM_CUSTOMER.POSTAL_CODE,
                    DIM_CUSTOMER.CITY,
                    DIM_CUSTOMER.COUNTRY,
                    DIM_CUSTOMER.STORE_ID,
                    DIM_CUSTOMER.MEMBERSHIP_TIER,
                    DIM_CUSTOMER.IS_ACTIVE)
            .namedBy(RENTAL, PAYMENT);

    public static final Dimension EMPLOYEES = Dimension.of(DIM_STAFF, STAFF, DIM_STAFF.STAFF_KEY, DIM_STAFF.STAFF_ID)
            .type1(DIM_STAFF.FIRST_NAME, DIM_STAFF.LAST_NAME)
            .type2(DIM_STAFF.STORE_ID, DIM_STAFF.IS_MANAGER, DIM_STAFF.IS_ACTIVE)
            .namedBy(RENTAL, PAYMENT);

    public static final Dimension COPIES = Dimension.of(DIM_COPY, INVENTORY, DIM_COPY.COPY_KEY, DIM_COPY.INVENTORY_ID)
            .type1(DIM_COPY.ACQUIRED_AT)
            .type2(DIM_COPY.FILM_ID, DIM_COPY.STORE_ID, DIM_COPY.STATUS)
            .namedBy(RENTAL);

    public static final Dimension FILM_RATES = Dimension.of(
                    DIM_FILM_RATE, FILM, DIM_FILM_RATE.FILM_RATE_KEY, DIM_FILM_RATE.FILM_ID)
            .type2(DIM_FILM_RATE.RENTAL_RATE)
            .namedBy(INVENTORY, RENTAL);

    public static final Dimension STORES = Dimension.of(DIM_STORE, STORE, DIM_STORE.STORE_KEY, DIM_STORE.STORE_ID)
            .type1(DIM_STORE.NAME, DIM_STORE.ADDRESS, DIM_STORE.CITY, DIM_STORE.REGION, DIM_STORE.COUNTRY)
            .namedBy(INVENTORY, STAFF, CUSTOMER, RENTAL);

    public static final Dimension CATEGORIES = Dimension.of(
                    DIM_CATEGORY, CATEGORY, DIM_CATEGORY.CATEGORY_KEY, DIM_CATEGORY.CATEGORY_ID)
            .type1(DIM_CATEGORY.NAME, DIM_CATEGORY.CATEGORY_L1, DIM_CATEGORY.CATEGORY_L2, DIM_CATEGORY.CATEGORY_L3)
            .namedBy(FILM_CATEGORY);

    public static final Dimension ACTORS = Dimension.of(DIM_ACTOR, ACTOR, DIM_ACTOR.ACTOR_KEY, DIM_ACTOR.ACTOR_ID)
            .type1(DIM_ACTOR.FIRST_NAME, DIM_ACTOR.LAST_NAME)
            .namedBy(FILM_ACTOR);

    public static final Dimension FILMS = Dimension.of(DIM_FILM, FILM, DIM_FILM.FILM_KEY, DIM_FILM.FILM_ID)
            .withDependencies(CATEGORIES)
            .type1(
                    DIM_FILM.TITLE,
                    DIM_FILM.RATING,
                    DIM_FILM.RELEASE_YEAR,
                    DIM_FILM.LANGUAGE,
                    DIM_FILM.LENGTH,
                    DIM_FILM.RENTAL_DURATION,
                    DIM_FILM.RENTAL_RATE,
                    DIM_FILM.REPLACEMENT_COST,
                    DIM_FILM.PRICE_TIER,
                    DIM_FILM.CATEGORY,
                    DIM_FILM.CATEGORY_L1,
                    DIM_FILM.CATEGORY_L2,
                    DIM_FILM.CATEGORY_L3)
            .namedBy(INVENTORY, RENTAL);

    public static final Fact RENTALS = Fact.of(
                    FACT_RENTAL, RENTAL, FACT_RENTAL.RENTAL_ID, FACT_RENTAL.RENTED_AT, FACT_RENTAL.RENTAL_DATE_KEY)
            .pointingAt(CUSTOMERS, EMPLOYEES, COPIES, FILM_RATES);

    public static final Fact PAYMENTS = Fact.of(
                    FACT_PAYMENT, PAYMENT, FACT_PAYMENT.PAYMENT_ID, FACT_PAYMENT.PAID_AT, FACT_PAYMENT.PAYMENT_DATE_KEY)
            .pointingAt(CUSTOMERS, EMPLOYEES)
            .withParents(RENTALS);

    public static final WarehouseModel MODEL = new WarehouseModel(
            RentalStar.class,
            SourceTables.ALL,
            List.of(
                    CUSTOMERS,
                    EMPLOYEES,
                    COPIES,
                    FILM_RATES,
                    STORES,
                    CATEGORIES,
                    ACTORS,
                    FILMS,
                    new Bridge(BRIDGE_FILM_ACTOR, FILMS, ACTORS, FILM_ACTOR),
                    new Bridge(BRIDGE_FILM_CATEGORY, FILMS, CATEGORIES, FILM_CATEGORY),
                    RENTALS,
                    PAYMENTS));

    private RentalStar() {}
}

package dvdw.extract;

import static dvdw.model.Column.Type.EVENT;
import static dvdw.model.Column.Type.FLAG;
import static dvdw.model.Column.Type.ID;
import static dvdw.model.Column.Type.INTEGER;
import static dvdw.model.Column.Type.MONEY;
import static dvdw.model.Column.Type.TEXT;
import static dvdw.model.Column.Type.TIME;
import static dvdw.model.Column.nullable;
import static dvdw.model.Column.optional;
import static dvdw.model.Column.required;

import dvdw.model.SourceTable;
import java.util.List;

/** The source model: Sakila's tables, less what no analysis uses, plus optional columns for denormalised sources. */
public final class SourceTables {
    public static final SourceTable RENTAL = SourceTable.of(
                    "rental",
                    required("rental_date", EVENT),
                    optional("inventory_id", ID).asCore(),
                    nullable("customer_id", ID).asCore(),
                    optional("staff_id", ID).asCore(),
                    nullable("return_date", EVENT),
                    optional("rental_price", MONEY),
                    optional("film_id", ID).asFallbackFor("inventory_id"),
                    optional("store_id", ID).asFallbackFor("inventory_id"))
            .identifiedBy("customer_id", "inventory_id", "film_id");

    public static final SourceTable PAYMENT = SourceTable.of(
                    "payment",
                    nullable("customer_id", ID).asCore(),
                    optional("staff_id", ID).asCore(),
                    nullable("rental_id", ID),
                    required("amount", MONEY),
                    required("payment_date", EVENT),
                    optional("payment_method", TEXT),
                    optional("payment_type", TEXT))
            .identifiedBy("customer_id", "rental_id");

    public static final SourceTable INVENTORY = SourceTable.of(
            "inventory",
            required("film_id", ID),
            optional("store_id", ID).asCore(),
            optional("status", TEXT),
            optional("acquired_date", TIME));

    public static final SourceTable CUSTOMER = SourceTable.of(
            "customer",
            optional("store_id", ID),
            optional("first_name", TEXT),
            optional("last_name", TEXT),
            optional("email", TEXT),
            optional("address_id", ID),
            optional("active", FLAG),
            optional("activebool", FLAG),
            optional("membership_tier", TEXT),
            optional("full_name", TEXT).asFallbackFor("last_name"),
            optional("phone", TEXT).asFallbackFor("address_id"),
            optional("address", TEXT).asFallbackFor("address_id"),
            optional("address2", TEXT).asFallbackFor("address_id"),
            optional("district", TEXT).asFallbackFor("address_id"),
            optional("postal_code", TEXT).asFallbackFor("address_id"),
            optional("city", TEXT).asFallbackFor("address_id"),
            optional("country", TEXT).asFallbackFor("address_id"));

    public static final SourceTable ADDRESS = SourceTable.of(
            "address",
            optional("address", TEXT),
            optional("address2", TEXT),
            optional("district", TEXT),
            nullable("city_id", ID),
            optional("postal_code", TEXT),
            optional("phone", TEXT));

    public static final SourceTable CITY = SourceTable.of("city", optional("city", TEXT), nullable("country_id", ID));

    public static final SourceTable COUNTRY = SourceTable.of("country", optional("country", TEXT));

    public static final SourceTable STAFF = SourceTable.of(
            "staff",
            optional("first_name", TEXT),
            optional("last_name", TEXT),
            optional("store_id", ID),
            optional("active", FLAG),
            optional("full_name", TEXT).asFallbackFor("last_name"));

    public static final SourceTable STORE = SourceTable.of(
            "store",
            optional("manager_staff_id", ID),
            optional("address_id", ID),
            optional("name", TEXT),
            optional("region", TEXT));

    public static final SourceTable FILM = SourceTable.of(
            "film",
            optional("title", TEXT),
            optional("release_year", INTEGER),
            optional("language_id", ID),
            optional("rental_duration", INTEGER),
            optional("rental_rate", MONEY),
            optional("length", INTEGER),
            optional("replacement_cost", MONEY),
            optional("rating", TEXT),
            optional("category", TEXT).asFallbackFor("film_category"));

    public static final SourceTable LANGUAGE = SourceTable.of("language", optional("name", TEXT));

    public static final SourceTable CATEGORY =
            SourceTable.of("category", optional("name", TEXT), optional("parent_category_id", ID));

    public static final SourceTable ACTOR =
            SourceTable.of("actor", optional("first_name", TEXT), optional("last_name", TEXT));

    public static final SourceTable FILM_ACTOR = SourceTable.links("film_actor", "film_id", "actor_id");

    public static final SourceTable FILM_CATEGORY = SourceTable.links("film_category", "film_id", "category_id");

    /** The largest first, so that tables that are extracted in parallel finish at about the same time. */
    public static final List<SourceTable> ALL = List.of(
            RENTAL,
            PAYMENT,
            INVENTORY,
            CUSTOMER,
            ADDRESS,
            CITY,
            COUNTRY,
            STAFF,
            STORE,
            FILM,
            LANGUAGE,
            CATEGORY,
            ACTOR,
            FILM_ACTOR,
            FILM_CATEGORY);

    private SourceTables() {}
}

package dvdw.api.init;

import dvdw.source.config.ColumnMatcher;
import dvdw.source.profile.ColumnProfile;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** What a source column may mean, judged by its normalized name and its values. */
enum ColumnRole {
    OWN_KEY("id|no|number|code|ref|key|uuid", ColumnRole::isCode),
    RECEIPT("(receipt|transaction|txn|trans|ticket|invoice|order|sale|hire|loan|rental)#?", ColumnRole::isCode),
    PAYMENT_KEY("payment#", ColumnRole::isCode),
    TERMINAL("(till|register|terminal|pos)#?", _ -> true),
    CUSTOMER_KEY("(member|membership|customer|cust|client|account|patron|card)#?", ColumnRole::isCode),
    COPY_KEY("barcode|(disc|disk|dvd|copy|item|inventory|stock|asset)(#|barcode)?", ColumnRole::isCode),
    FILM_KEY("(film|movie|title)#|upc|ean|imdb(id)?", ColumnRole::isCode),
    /** A mapped staff column must have a value in every row. */
    STAFF_KEY("(staff|clerk|cashier|employee|operator|servedby)#?", column -> column.nullRatio() == 0),
    STORE_KEY("(store|shop|branch)#?", _ -> true),

    RENTAL_DATE(
            "(date|time)?(out|rented|hired|issued|borrowed|checkedout|checkout)(on|at|date|time)?"
                    + "|(rental|hire|loan|issue|transaction|txn)?(date|datetime|timestamp)",
            column -> column.type().isTemporal()),
    RETURN_DATE(
            "(date|time)?(back|in|returned|return|checkedin|checkin)(on|at|date|time)?",
            column -> column.type().isTemporal() || column.distinctCount() == 0),
    PAYMENT_DATE(
            "(payment|pay)(date|time)|paid(on|at|date)?|datepaid",
            column -> column.type().isTemporal()),
    UPDATED_AT(
            "(last)?(update|updated|modified|changed)(on|at|date)?",
            column -> column.type().isTemporal()),
    AMOUNT(
            "(amount|total)?paid|(payment|total)?amount|total|price|charge|fee|(rental|hire)(fee|charge|price)",
            column -> column.type().isNumeric()),
    PAYMENT_METHOD("(payment|pay)?method|tender(type)?|paidby|paidwith", ColumnRole::isText),

    FULL_NAME("(full|member|customer|client)?name|member|customer|client", ColumnRole::isText),
    FIRST_NAME("(first|given|fore)name", ColumnRole::isText),
    LAST_NAME("(last|family|sur)name", ColumnRole::isText),
    EMAIL("email(address)?|mail", ColumnRole::isText),
    PHONE("(tel|telephone|phone|mobile|cell)(no|number)?", _ -> true),
    ADDRESS("address1?|street(address)?", ColumnRole::isText),
    POSTAL_CODE("(post|postal|zip)code|zip", _ -> true),
    CITY("city|town", ColumnRole::isText),

    TITLE("(film|movie|dvd)?title|(film|movie)(name)?", _ -> true),
    CATEGORY("(genre|category)(name)?", ColumnRole::isText),
    RATING("rating|certificate|cert", _ -> true);

    private static final String KEY_SUFFIX = "(id|no|nr|num|number|code|ref|key)";

    @SuppressWarnings("ImmutableEnumChecker") // The lambdas are stateless.
    private final Predicate<ColumnProfile> matcher;

    /** @param namePattern a regular expression, in which {@code #} is a key's suffix such as "id" or "no" */
    ColumnRole(String namePattern, Predicate<ColumnProfile> hasValidValues) {
        Pattern name = Pattern.compile(namePattern.replace("#", KEY_SUFFIX));
        matcher = column ->
                name.matcher(ColumnMatcher.normalizeName(column.name())).matches() && hasValidValues.test(column);
    }

    boolean matches(ColumnProfile column) {
        return matcher.test(column);
    }

    /** A column "Member" may contain numbers or names. Only a code has digits. */
    private static boolean isCode(ColumnProfile column) {
        return !column.type().isTemporal()
                && column.samples().stream().allMatch(sample -> sample.matches("(?s).*\\d.*"));
    }

    private static boolean isText(ColumnProfile column) {
        return !column.type().isNumeric() && !column.type().isTemporal() && !hasOnlyCodes(column);
    }

    private static boolean hasOnlyCodes(ColumnProfile column) {
        return !column.samples().isEmpty()
                && column.samples().stream().allMatch(sample -> sample.matches("[\\p{L}_-]{0,5}\\d[\\w-]*"));
    }
}

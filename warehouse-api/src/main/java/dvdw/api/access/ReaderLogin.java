package dvdw.api.access;

import dvdw.warehouse.Failure;
import dvdw.warehouse.Home;
import dvdw.warehouse.SqlFile;
import dvdw.warehouse.UrlRedactor;
import dvdw.warehouse.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.regex.Pattern;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;
import org.postgresql.util.PasswordUtil;

/**
 * A PostgreSQL role that can read only the schemas {@code dw} and {@code analytics}. Its credentials are stored in the
 * home directory, so that a BI tool's saved connection stays valid. Its name is random, to avoid an existing role's.
 *
 * @param jdbcUrl without parameters
 */
public record ReaderLogin(String jdbcUrl, String user, String password) {
    private static final String FILE_NAME = "reader-login";
    private static final Pattern FILE_FORMAT = Pattern.compile("(dvdw_reader_[0-9a-f]+):([0-9a-f]+)\\s*");

    /** Generates the credentials on first use. They are valid once {@link #grantAccess} has succeeded. */
    public static ReaderLogin readOrCreate(Home home, Warehouse warehouse) {
        Path file = home.create().directory().resolve(FILE_NAME);
        try {
            if (!Files.exists(file)) {
                // createTempFile sets owner-only permissions before any content is written.
                Path temporaryFile = Files.createTempFile(home.directory(), FILE_NAME, null);
                Files.writeString(
                        temporaryFile,
                        "dvdw_reader_" + RandomTokens.generateHex(4) + ":" + RandomTokens.generateHex(16) + "\n");
                Files.move(temporaryFile, file, StandardCopyOption.ATOMIC_MOVE);
            }
            var credentials = FILE_FORMAT.matcher(Files.readString(file));
            if (!credentials.matches()) {
                throw Failure.usage(file + " is malformed. Delete it to generate a new login.");
            }
            return new ReaderLogin(
                    UrlRedactor.getLocation(warehouse.url()), credentials.group(1), credentials.group(2));
        } catch (IOException e) {
            throw Failure.failed("Could not read or write the read-only login in " + file + " (" + e + ").", e);
        }
    }

    /**
     * Creates the role if it is missing, and grants its privileges. Returns false if the warehouse's user may not create
     * roles, so that an administrator must first run {@link #buildCreateRoleSql}.
     */
    public boolean grantAccess(Warehouse warehouse) {
        return warehouse.inWriteTransaction(transaction -> {
            // Concurrent grants on one table fail instead of waiting for each other.
            transaction.fetch("select pg_advisory_xact_lock(hashtext('dvdw reader'))");
            if (transaction.fetchOne("select from pg_roles where rolname = ?", user) == null) {
                if (!canCreateRoles(transaction)) {
                    return false;
                }
                transaction.execute(buildCreateRoleSql());
            }
            String database =
                    transaction.fetchSingle("select current_database()").get(0, String.class);
            transaction.execute(SqlFile.of(ReaderLogin.class, "grant_read_access.sql")
                    .with("role", DSL.name(user))
                    .with("database", DSL.name(database))
                    .toSql());
            return true;
        });
    }

    private static boolean canCreateRoles(DSLContext transaction) {
        return transaction
                .fetchSingle("select rolcreaterole or rolsuper from pg_roles where rolname = current_user")
                .get(0, boolean.class);
    }

    /** The statement contains a SCRAM hash, so that the password cannot appear in the server's log. */
    public String buildCreateRoleSql() {
        return "create role " + user + " login password '" + PasswordUtil.encodeScramSha256(password.toCharArray())
                + "';";
    }

    /** The libpq connection URI, with the password. */
    public String toPsqlUri() {
        return jdbcUrl.replaceFirst(
                "^jdbc:postgresql:(//)?",
                "postgresql://" + user + ":" + password + "@" + (jdbcUrl.contains("://") ? "" : "localhost/"));
    }

    /** Omits the password. */
    @Override
    public String toString() {
        return user + " at " + jdbcUrl;
    }
}

/**
 * Staging is an append-only change log of the source rows. {@link dvdw.staging.landing.LandingWriter} lands a table's
 * rows, and {@link dvdw.staging.Stager} then dates its exports, appends the changed rows and records the deletions.
 *
 * <p>Each subpackage depends only on those before it: {@code changelog}, {@code event}, {@code landing}, {@code export},
 * {@code change}, {@code deletion}.
 */
package dvdw.staging;

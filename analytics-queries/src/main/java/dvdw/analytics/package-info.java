/**
 * Reads the metrics. They are defined in SQL, as functions of the {@code analytics} schema, so that any other client
 * gets the same results.
 */
package dvdw.analytics;

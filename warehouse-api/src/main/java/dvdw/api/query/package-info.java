/** Metrics and read-only SQL. */
package dvdw.api.query;

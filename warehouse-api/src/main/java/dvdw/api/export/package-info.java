/** Streams query results as CSV, JSON or Excel. */
package dvdw.api.export;

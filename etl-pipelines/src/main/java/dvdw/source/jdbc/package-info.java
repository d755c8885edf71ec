/** Reads a database from one read-only snapshot, and fetches only the rows that differ from the last load. */
package dvdw.source.jdbc;

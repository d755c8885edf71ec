/** Reads SQLite database files. */
package dvdw.source.file.sqlite;

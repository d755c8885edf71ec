/** A source table's change log, and the SQL fragments that depend on its columns. */
package dvdw.staging.changelog;

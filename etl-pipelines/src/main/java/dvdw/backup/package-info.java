/** Backup and restore of a warehouse as a zip of CSV files, independent of the PostgreSQL version. */
package dvdw.backup;

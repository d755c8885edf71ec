/** Backup and restore of a warehouse and its home. */
package dvdw.api.backup;

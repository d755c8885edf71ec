/** Detects the staged rows that a complete export lacks, and records them as deleted or retained. */
package dvdw.staging.deletion;

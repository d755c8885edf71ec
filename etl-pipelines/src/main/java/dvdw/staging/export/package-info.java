/** Assigns each export its time, and detects stale and misdated exports. */
package dvdw.staging.export;

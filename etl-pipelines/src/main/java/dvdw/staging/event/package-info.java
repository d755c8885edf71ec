/** Tracks the newest events, which give the warehouse's as-of, and detects outliers among them. */
package dvdw.staging.event;

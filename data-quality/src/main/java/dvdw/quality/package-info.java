/** Data quality checks: SQL files that return the failed rows, run on a batch before it is published. */
package dvdw.quality;

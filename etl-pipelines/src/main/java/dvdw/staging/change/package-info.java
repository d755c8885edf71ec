/** Change data capture: compares landed rows with their staged state, and appends those that differ. */
package dvdw.staging.change;

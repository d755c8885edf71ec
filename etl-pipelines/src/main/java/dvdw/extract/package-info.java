/** The rental model's source tables. */
package dvdw.extract;

/** Jobs: YAML files that define a sequence of steps and their error handling. */
package dvdw.job;

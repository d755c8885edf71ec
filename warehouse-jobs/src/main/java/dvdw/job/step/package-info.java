/** The built-in steps, and the interfaces through which a jar adds more. */
package dvdw.job.step;

/** The steps of a load and their dependencies. One plan drives the load, {@code explain} and the console's graph. */
package dvdw.load.plan;

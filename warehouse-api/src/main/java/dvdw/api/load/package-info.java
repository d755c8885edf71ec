/** Loading and rebuilding, and showing what a load would read and run. */
package dvdw.api.load;

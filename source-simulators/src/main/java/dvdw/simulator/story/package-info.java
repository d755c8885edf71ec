/** The faults that a caller can inject into a simulation. */
package dvdw.simulator.story;

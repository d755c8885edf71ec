/** A simulated rental chain with a known ground truth. {@link dvdw.simulator.Simulator} is the entry point. */
package dvdw.simulator;

/** A seeded discrete-event simulation of a rental chain. It is the ground truth, and does no I/O. */
package dvdw.simulator.model;

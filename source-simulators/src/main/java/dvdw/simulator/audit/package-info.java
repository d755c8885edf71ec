/** Computes the expected warehouse contents in plain Java, and compares them. It shares no logic with the load. */
package dvdw.simulator.audit;

/** Runs a chain step by step, and injects faults between its ground truth and the rows that its sources emit. */
package dvdw.simulator.scenario;

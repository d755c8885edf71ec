/** Lays out the steps of a batch or job run as nodes and edges. */
package dvdw.console.graph;

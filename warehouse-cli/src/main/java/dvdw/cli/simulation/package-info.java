/** Commands that simulate sources, and audit a warehouse against them. */
package dvdw.cli.simulation;

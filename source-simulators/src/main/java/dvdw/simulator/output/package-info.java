/** The outputs to which a simulation is written: five source systems, one directory or one database. */
package dvdw.simulator.output;

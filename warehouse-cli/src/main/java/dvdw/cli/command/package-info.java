/** The base class of the commands, with the options that select a home and a warehouse. */
package dvdw.cli.command;

/** Printing rows as a table, CSV or JSON. */
package dvdw.cli.output;

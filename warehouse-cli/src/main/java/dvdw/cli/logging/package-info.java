/** The rolling log file in a home. */
package dvdw.cli.logging;

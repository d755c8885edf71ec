/** The command that runs quality checks. */
package dvdw.cli.quality;

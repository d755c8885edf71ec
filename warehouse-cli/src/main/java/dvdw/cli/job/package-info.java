/** The command that runs a job file. */
package dvdw.cli.job;

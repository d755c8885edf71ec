/** Commands that show batches, job runs, rejected rows and dimension history, and the one that serves the console. */
package dvdw.cli.monitor;

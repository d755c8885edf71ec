/** Commands that read metrics and write the report. */
package dvdw.cli.query;

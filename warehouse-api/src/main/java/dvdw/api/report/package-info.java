/** The owner's report. */
package dvdw.api.report;

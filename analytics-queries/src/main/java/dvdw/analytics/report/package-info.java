/** The owner's report: one month's metrics and their summary, as a web page and a workbook. */
package dvdw.analytics.report;

/** Writes Excel workbooks and their cells, for the report and for exports. */
package dvdw.analytics.excel;

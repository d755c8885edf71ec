/** Reads each sheet of an .xlsx or .xls workbook as a {@link dvdw.extract.file.Grid}. */
package dvdw.source.file.excel;

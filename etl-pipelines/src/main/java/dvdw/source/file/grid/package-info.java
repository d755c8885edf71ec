/** Finds the header and the data rows in a {@link dvdw.extract.file.Grid}, for CSV files and sheets alike. */
package dvdw.source.file.grid;

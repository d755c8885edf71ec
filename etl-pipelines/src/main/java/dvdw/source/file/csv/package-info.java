/** Reads delimited text as a {@link dvdw.extract.file.Grid}. */
package dvdw.source.file.csv;

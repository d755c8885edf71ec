/** The files of an export, their names, and the interface that each format reader implements. */
package dvdw.source.file.export;

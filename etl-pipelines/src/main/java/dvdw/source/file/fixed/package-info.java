/** Reads fixed-width text. */
package dvdw.source.file.fixed;

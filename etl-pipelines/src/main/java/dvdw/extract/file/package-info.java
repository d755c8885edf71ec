/** The released interface through which a jar adds a file format. The readers are in {@code dvdw.source.file}. */
package dvdw.extract.file;

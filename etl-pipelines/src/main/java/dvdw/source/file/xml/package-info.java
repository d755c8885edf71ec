/** Reads XML files. */
package dvdw.source.file.xml;

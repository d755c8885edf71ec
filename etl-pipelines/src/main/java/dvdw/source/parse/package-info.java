/** Converts a source's text to typed values, in the same way for every format. */
package dvdw.source.parse;

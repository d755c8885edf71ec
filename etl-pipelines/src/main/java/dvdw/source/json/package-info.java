/** Converts JSON objects to rows, for files and REST APIs. */
package dvdw.source.json;

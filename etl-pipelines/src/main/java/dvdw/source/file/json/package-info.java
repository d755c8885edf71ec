/** Reads JSON and JSON Lines files. */
package dvdw.source.file.json;

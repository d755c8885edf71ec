/** The connector for file exports: a directory, a zip or a single file, in CSV, Excel or JSON. */
package dvdw.source.file;

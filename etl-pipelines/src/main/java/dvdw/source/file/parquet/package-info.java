/** Reads Parquet files. */
package dvdw.source.file.parquet;

/** Load metadata in the {@code etl} schema: batches, watermarks, the error log and the load lock. */
package dvdw.metadata;

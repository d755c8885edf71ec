/** Reads the load metadata: batches, job runs, step runs, watermarks and stored check results. */
package dvdw.api.status;

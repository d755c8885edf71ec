/** Bulk loading: binary COPY, parallel tasks and deferred index builds. */
package dvdw.bulk;

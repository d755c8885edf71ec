/** Credentials for read-only access to the warehouse. */
package dvdw.api.access;

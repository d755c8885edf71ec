/** Offset pagination of the services' results. */
package dvdw.api.paging;

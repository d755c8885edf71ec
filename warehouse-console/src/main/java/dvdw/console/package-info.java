/** The read-only web console's HTTP server: access control, routing and the report cache. */
package dvdw.console;

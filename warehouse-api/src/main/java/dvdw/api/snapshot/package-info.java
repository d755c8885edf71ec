/** Identifies the published data, so that a front end can cache reports and list their months and stores. */
package dvdw.api.snapshot;

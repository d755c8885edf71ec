/** Reads the versions of members of Type 2 dimensions, and the rentals that reference them. */
package dvdw.api.history;

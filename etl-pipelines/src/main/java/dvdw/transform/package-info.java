/** Derives the star schema from the change log. A load recomputes the affected keys; a rebuild, all keys. */
package dvdw.transform;

/** Resolves a key as a user writes it, such as M-00041, to a member's id. */
package dvdw.api.key;

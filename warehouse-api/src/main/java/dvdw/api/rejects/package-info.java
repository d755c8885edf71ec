/** Lists, counts and dismisses the entries of the error log. */
package dvdw.api.rejects;

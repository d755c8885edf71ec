/** Quality checks on the published warehouse. */
package dvdw.api.check;

/** Parses the rows of each extract, and copies them to a landing table or the error log. */
package dvdw.staging.landing;

/** The initial settings of a new home. */
package dvdw.api.init;

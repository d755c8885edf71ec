/** The rental model's dimensions, bridges and facts. Their SQL is in the resource directory of this package. */
package dvdw.star;

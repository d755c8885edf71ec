/** Declarations of source tables, dimensions, bridges and facts. They contain no load logic. */
package dvdw.model;

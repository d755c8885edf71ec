/** Opens a warehouse, and holds what all modules share: the home directory, SQL resources and typed errors. */
package dvdw.warehouse;

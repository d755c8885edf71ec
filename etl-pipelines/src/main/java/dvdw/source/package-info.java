/** Opens a source with the connector for its location. Nothing below this package writes to the warehouse. */
package dvdw.source;

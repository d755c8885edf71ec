/** The contract between a connector and the load. */
package dvdw.source.spi;

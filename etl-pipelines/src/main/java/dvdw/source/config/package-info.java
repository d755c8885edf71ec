/** The settings of a source, and the mapping of its columns to the model. */
package dvdw.source.config;

/** The contract of formats whose records have named fields. */
package dvdw.source.file.record;

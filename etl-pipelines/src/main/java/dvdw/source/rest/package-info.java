/** Reads REST APIs that serve a table as pages of JSON, either as its current state or as a change feed. */
package dvdw.source.rest;

/** Stages the tables that share one source: the members of a transaction sheet, and the keys of its facts. */
package dvdw.staging.shared;

/** Data profiling: the types, null ratios, distinct counts and candidate keys of a source that has no mapping yet. */
package dvdw.source.profile;

/** Course labs: each is a directory with a handout and SQL, run in a sandbox and graded by comparing results. */
package dvdw.lab;

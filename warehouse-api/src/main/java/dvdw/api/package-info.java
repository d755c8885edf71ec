/** One service per use case. The command line, jobs, the console, labs and other programs all call these. */
package dvdw.api;

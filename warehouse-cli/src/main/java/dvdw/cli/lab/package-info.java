/** Commands of the course labs. */
package dvdw.cli.lab;

/** Commands that load, rebuild and explain. */
package dvdw.cli.load;

/** Commands that create, back up and restore a home. */
package dvdw.cli.home;

/** The {@code dvdw} command. It parses options, calls the services of {@code dvdw.api} and prints their results. */
package dvdw.cli;

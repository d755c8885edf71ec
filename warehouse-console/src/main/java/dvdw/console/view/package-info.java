/** Formatting, links and styles that the console's pages and graphs share. */
package dvdw.console.view;

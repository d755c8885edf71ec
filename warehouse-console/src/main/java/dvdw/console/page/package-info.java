/** View models, which adapt the services' results to the templates in {@code src/main/jte}. */
package dvdw.console.page;

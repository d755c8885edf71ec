/** Parses YAML settings, and reports each error with its line number. Each module reads its own section. */
package dvdw.settings;

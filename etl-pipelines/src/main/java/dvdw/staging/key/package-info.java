/** The key map, which gives text, UUID, composite and local keys durable ids during landing. */
package dvdw.staging.key;

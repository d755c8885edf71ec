/** An embedded PostgreSQL server in a directory, shared by the processes that use it and stopped by the last of them. */
package dvdw.server;

/** Reads a file export from an SFTP server. */
package dvdw.source.sftp;

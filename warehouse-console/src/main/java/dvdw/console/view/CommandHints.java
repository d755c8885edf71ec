package dvdw.console.view;

/**
 * The commands that the console recommends to an operator. The front end that starts it supplies their syntax.
 *
 * @param allowHost starts the console with an additional allowed host
 * @param dismissReject dismisses one entry of the error log
 */
public record CommandHints(String allowHost, String dismissReject, String exportOpenRejects, String exportAllRejects) {}

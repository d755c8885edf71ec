package dvdw.console;

import dvdw.console.view.CommandHints;
import java.net.InetSocketAddress;
import java.util.Set;

/**
 * The configuration of a {@link Console}.
 *
 * @param allowedHosts accepted in the {@code Host} header, besides localhost and the address that received the request
 */
public record ConsoleOptions(InetSocketAddress address, Set<String> allowedHosts, CommandHints hints) {}

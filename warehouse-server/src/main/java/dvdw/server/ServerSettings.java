package dvdw.server;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import org.apache.commons.lang3.SystemUtils;

/** The server's configuration, regenerated at each start. {@code ALTER SYSTEM} overrides it. */
final class ServerSettings {
    private static final long MEGABYTE = 1024 * 1024;

    private ServerSettings() {}

    static String buildConfiguration(int port) {
        long memoryMegabytes =
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize() / MEGABYTE;
        return String.join(
                "\n",
                "listen_addresses = '127.0.0.1'",
                "port = " + port,
                "unix_socket_directories = ''",
                "fsync = on",
                "synchronous_commit = on",
                "timezone = 'UTC'",
                "shared_buffers = " + Math.clamp(memoryMegabytes / 16, 128, 1024) + "MB",
                "max_wal_size = 4GB",
                "# So that the WAL writer keeps up with a load, whose backends otherwise stall to write WAL themselves.",
                "wal_buffers = 64MB",
                "wal_writer_delay = 20ms",
                "# Parallel joins share their hash tables. In a container, /dev/shm is often too small for them.",
                SystemUtils.IS_OS_LINUX ? "dynamic_shared_memory_type = sysv" : "",
                "# This server has no replica, so index builds can skip the WAL.",
                "wal_level = minimal",
                "max_wal_senders = 0",
                "# Statements can contain customer data.",
                "log_min_error_statement = panic",
                "");
    }
}

package dvdw.server;

import dvdw.server.ServerException.Reason;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.lang3.SystemUtils;
import org.tukaani.xz.XZInputStream;

/** The PostgreSQL binaries, unpacked from the class path once per user. */
record PostgresBinaries(Path directory) {
    private static final String VERSION = "18.6.0";
    static final String MAJOR_VERSION = VERSION.substring(0, VERSION.indexOf('.'));

    /** Unpacks into the user's cache, or into {@code serverDirectory} if {@code user.home} is not writable. */
    static PostgresBinaries unpack(Path serverDirectory) throws IOException {
        Path userHome = Path.of(System.getProperty("user.home"));
        Path cache = Files.isWritable(userHome) ? userHome.resolve(".cache").resolve("dvdw") : serverDirectory;
        Path directory = cache.resolve("postgres-" + VERSION + "-" + detectPlatform());
        if (!Files.isDirectory(directory)) {
            Path temporaryDirectory = Files.createTempDirectory(Files.createDirectories(cache), "unpacking");
            extractArchive(temporaryDirectory);
            try {
                Files.move(temporaryDirectory, directory, StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException e) {
                PathUtils.deleteDirectory(temporaryDirectory);
                // Another process may have won the race and unpacked the same files.
                if (!Files.isDirectory(directory)) {
                    throw e;
                }
            }
        }
        return new PostgresBinaries(directory);
    }

    private static String detectPlatform() {
        if (SystemUtils.IS_OS_WINDOWS) {
            return "windows-x86_64";
        }
        if (SystemUtils.IS_OS_MAC) {
            // Despite its name, this archive has universal binaries, for Intel and Arm.
            return "darwin-x86_64";
        }
        return "aarch64".equals(SystemUtils.OS_ARCH) ? "linux-arm_64" : "linux-x86_64";
    }

    private static void extractArchive(Path target) throws IOException {
        InputStream archive = PostgresBinaries.class.getResourceAsStream("/postgres-" + detectPlatform() + ".txz");
        if (archive == null) {
            throw new ServerException(
                    Reason.UNSUPPORTED_PLATFORM,
                    "This build has no embedded PostgreSQL for " + detectPlatform() + ". Build it on this machine.");
        }
        try (var tar = new TarArchiveInputStream(new XZInputStream(new BufferedInputStream(archive)))) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                Path file = entry.resolveIn(target);
                PathUtils.createParentDirectories(file);
                if (entry.isSymbolicLink()) {
                    Files.createSymbolicLink(file, Path.of(entry.getLinkName()));
                } else if (entry.isFile()) {
                    Files.copy(tar, file);
                    PrivateFiles.setPermissions(file, "rwx------");
                }
            }
        }
    }

    record ProcessResult(boolean succeeded, String output) {}

    /** Output goes through a file, because a pipe would stay open in a started server. */
    record RunningProcess(Process process, Path outputFile) {
        ProcessResult waitForResult() throws IOException, InterruptedException {
            return new ProcessResult(
                    process.waitFor() == 0, new String(Files.readAllBytes(outputFile), StandardCharsets.UTF_8).strip());
        }
    }

    ProcessResult runProgram(Path workingDirectory, String program, String... arguments)
            throws IOException, InterruptedException {
        return startProgram(workingDirectory, program, arguments).waitForResult();
    }

    RunningProcess startProgram(Path workingDirectory, String program, String... arguments) throws IOException {
        List<String> command = new ArrayList<>();
        if (SystemUtils.IS_OS_LINUX
                && Integer.valueOf(0).equals(Files.getAttribute(Path.of("/proc/self"), "unix:uid"))) {
            // PostgreSQL refuses to run as root. In a user namespace it can access root's files, without root's
            // privileges.
            command.addAll(List.of("unshare", "--user"));
        }
        command.add(directory.resolve("bin").resolve(program).toString());
        command.addAll(List.of(arguments));

        Path output = workingDirectory.resolve(program + ".out");
        var builder = new ProcessBuilder(command)
                .directory(workingDirectory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("PG"));
        builder.environment().put("LC_ALL", "C");
        return new RunningProcess(builder.start(), output);
    }
}

package dvdw.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import dvdw.warehouse.Failure;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/** A file that a student submitted: {@code STUDENT/LAB.sql}. */
public record Submission(String student, Path file) {
    private static final String NO_STUDENT = "";

    /** Includes misnamed files, files outside a student directory and empty directories, so that no student is skipped. */
    public static List<Submission> listIn(Path directory) {
        List<Submission> submissions = Course.listEntries(directory).stream()
                .flatMap(Submission::listInEntry)
                .toList();
        if (submissions.stream().allMatch(submission -> submission.student.equals(NO_STUDENT))) {
            throw Failure.usage(
                    directory + " contains no answers. It needs a directory for each student, with a file for each"
                            + " lab, such as ada/grain.sql.");
        }
        return submissions;
    }

    private static Stream<Submission> listInEntry(Path entry) {
        String name = entry.getFileName().toString();
        if (!Files.isDirectory(entry)) {
            return name.matches("(?i).*\\.sql") ? Stream.of(new Submission(NO_STUDENT, entry)) : Stream.empty();
        }
        List<Path> files = Course.listEntries(entry);
        return (files.isEmpty() ? Stream.of(entry) : files.stream()).map(file -> new Submission(name, file));
    }

    /** Derived from the student's name, so that no list of seeds is needed. */
    public static long deriveSeed(String student) {
        var checksum = new CRC32();
        checksum.update(Normalizer.normalize(student.strip().toLowerCase(Locale.ROOT), Normalizer.Form.NFC)
                .getBytes(UTF_8));
        return checksum.getValue();
    }

    /** The lab's name, or the file name if it matches no lab. */
    public String getLabName(Course course) {
        if (Files.isDirectory(file)) {
            return "";
        }
        return course.findLab(getBaseName())
                .map(Lab::name)
                .orElse(file.getFileName().toString());
    }

    public GradingResult grade(Course course, LabEnvironment environment, long seed) {
        if (Files.isSymbolicLink(file)) {
            return new GradingResult.InvalidAnswer(
                    file + " is a symbolic link, which could point to another student's answer.");
        }
        if (student.equals(NO_STUDENT)) {
            return new GradingResult.InvalidAnswer(file + " is not in a student's directory.");
        }
        if (Files.isDirectory(file)) {
            return new GradingResult.InvalidAnswer(file
                    + (Course.listEntries(file).isEmpty()
                            ? " is empty."
                            : " is a directory. Move its answers to the parent directory."));
        }
        Lab lab;
        SqlScript answer;
        try {
            lab = course.getLab(getBaseName());
            answer = SqlScript.read(file);
        } catch (Failure e) {
            return new GradingResult.InvalidAnswer(Failure.describe(e));
        }
        return environment.grade(lab, seed, answer);
    }

    private String getBaseName() {
        return file.getFileName().toString().replaceFirst("(?i)\\.sql$", "");
    }
}

package dvdw.simulator.audit;

import java.util.List;

/** The result of an audit. */
public record Verdict(List<Subject> subjects) {
    /**
     * One table or total.
     *
     * @param rows the expected row count
     * @param examples descriptions of the first few differences
     */
    public record Subject(String name, long rows, long differences, List<String> examples) {}

    public boolean hasNoDifferences() {
        return subjects.stream().allMatch(subject -> subject.differences() == 0);
    }

    public List<String> examples() {
        return subjects.stream().flatMap(subject -> subject.examples().stream()).toList();
    }
}

package dvdw.api.init;

import static java.util.stream.Collectors.joining;

import dvdw.source.config.ColumnMatcher;
import dvdw.source.profile.ColumnProfile;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes drafts as the {@code sources} section of {@code dvdw.yaml}. It contains statistics, but no value of a row. */
final class MappingWriter {
    private static final Pattern PLAIN_SCALAR =
            Pattern.compile("(?!(?i:null|true|false)$)[\\p{L}_/]([\\p{L}\\p{N}_ ./-]*[\\p{L}\\p{N}_/])?");
    private static final int COMMENT_COLUMN = 48;

    private final StringBuilder yaml = new StringBuilder("sources:\n  shop:\n");

    /** @param sourceSettings such as {@code location}, with YAML-escaping still to be done */
    static String formatSources(
            Map<String, String> sourceSettings, List<TableDraft> drafts, List<ProfiledTable> profiles) {
        var writer = new MappingWriter();
        sourceSettings.forEach((key, value) -> writer.appendLine(2, key + ": " + quote(value), ""));
        writer.appendLine(2, "tables:", "");
        drafts.forEach(writer::appendTable);
        profiles.forEach(profile -> writer.appendUnmapped(profile, drafts));
        return writer.yaml.toString();
    }

    private void appendTable(TableDraft draft) {
        appendLine(3, draft.table().name() + ":", "");
        if (!draft.from().equals(draft.table().name())) {
            appendLine(4, "from: " + quote(draft.from()), "");
        }
        boolean needsColumns = !draft.openQuestions().isEmpty()
                || !draft.from().equals(draft.table().name())
                || draft.columns().entrySet().stream()
                        .anyMatch(entry -> !formatNames(entry.getValue()).equals(entry.getKey()));
        if (!needsColumns) {
            return;
        }
        appendLine(4, "columns:", "");
        for (var column : draft.table().columns()) {
            List<ColumnProfile> sourceColumns = draft.getColumns(column.name());
            String question = draft.openQuestions().get(column.name());
            if (question != null) {
                // A placeholder that matches no column, so that a load is refused until the user has decided.
                appendLine(5, column.name() + ": TODO", question);
            } else if (!sourceColumns.isEmpty()) {
                appendLine(5, column.name() + ": " + formatNames(sourceColumns), describeColumns(sourceColumns));
            }
        }
    }

    private void appendUnmapped(ProfiledTable profile, List<TableDraft> drafts) {
        Set<ColumnProfile> mapped = drafts.stream()
                .filter(draft -> draft.from().equals(profile.name()))
                .flatMap(draft -> draft.columns().values().stream())
                .flatMap(List::stream)
                .collect(Collectors.toSet());
        List<String> unmappedNames = profile.columns().stream()
                .filter(column -> !mapped.contains(column))
                .map(ColumnProfile::name)
                .toList();
        if (!unmappedNames.isEmpty()) {
            appendLine(3, "", "Not mapped in " + profile.name() + ": " + ColumnMatcher.formatList(unmappedNames));
        }
    }

    private static String describeColumns(List<ColumnProfile> columns) {
        if (columns.size() > 1) {
            return "unique together";
        }
        ColumnProfile column = columns.getFirst();
        return column.type().name().toLowerCase(Locale.ROOT)
                + (column.isCandidateKey()
                        ? ", unique"
                        : String.format(Locale.ROOT, ", %,d distinct", column.distinctCount()))
                + (column.nullRatio() > 0 ? ", " + (int) Math.ceil(100 * column.nullRatio()) + "% empty" : "");
    }

    /** Column names are matched by their letters and digits, so the other characters need no escaping. */
    private static String formatNames(List<ColumnProfile> columns) {
        String names = columns.stream()
                .map(column -> quote(
                        column.name().replaceAll("[^\\p{L}\\p{N}_.-]+", " ").strip()))
                .collect(joining(", "));
        return columns.size() == 1 ? names : "[" + names + "]";
    }

    private static String quote(String text) {
        return PLAIN_SCALAR.matcher(text).matches() ? text : "'" + text.replace("'", "''") + "'";
    }

    private void appendLine(int depth, String content, String comment) {
        String line = "  ".repeat(depth) + content;
        if (!comment.isEmpty()) {
            String padding = content.isEmpty() ? "" : " ".repeat(Math.max(2, COMMENT_COLUMN - line.length()));
            line += padding + "# " + comment;
        }
        yaml.append(line.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", " ")).append('\n');
    }
}

package dvdw.lab;

import dvdw.settings.Setting;
import dvdw.settings.SettingsFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One lab, read from its directory.
 *
 * @param name the directory's name without its numeric prefix
 * @param setup creates the lab's tables and grants the privileges that its task needs
 * @param next runs between the two runs of an answer; if empty, an answer runs once
 * @param result reads what an answer wrote; if empty, the answer is a query
 */
public record Lab(
        String name,
        String handout,
        SqlScript setup,
        SqlScript answer,
        Optional<SqlScript> next,
        Optional<SqlScript> result,
        List<Mistake> mistakes,
        Duration timeLimit) {
    static final String HANDOUT_FILE = "README.md";

    private static final Duration DEFAULT_TIME_LIMIT = Duration.ofSeconds(5);

    /** A common wrong answer. A student whose result equals its result gets its hint. */
    public record Mistake(String hint, SqlScript answer) {}

    static Lab read(Path directory) {
        SqlScript answer = SqlScript.read(directory.resolve("answer.sql"));
        Optional<Setting> settings = findFile(directory.resolve("lab.yaml"))
                .map(file -> SettingsFile.read(file, Map.of()).allowing("mistakes", "time_limit"));
        return new Lab(
                directory.getFileName().toString().replaceFirst("^\\d+-", ""),
                SqlScript.readText(directory.resolve(HANDOUT_FILE)),
                SqlScript.read(directory.resolve("setup.sql")),
                answer,
                findFile(directory.resolve("next.sql")).map(SqlScript::read),
                findFile(directory.resolve("result.sql")).map(SqlScript::read),
                settings.stream()
                        .flatMap(file -> file.get("mistakes").items().stream())
                        .map(entry -> parseMistake(entry, answer))
                        .toList(),
                settings.flatMap(file -> file.get("time_limit").duration()).orElse(DEFAULT_TIME_LIMIT));
    }

    /** The handout's heading. */
    public String getTitle() {
        return handout.lines().findFirst().orElse("").replaceFirst("^#+ *", "");
    }

    private static Optional<Path> findFile(Path file) {
        return Optional.of(file).filter(Files::exists);
    }

    private static Mistake parseMistake(Setting entry, SqlScript modelAnswer) {
        entry.allowing("hint", "answer", "replace", "with");
        List<Setting> searchTexts = entry.get("replace").items();
        List<Setting> replacements = entry.get("with").items();
        if (searchTexts.size() != replacements.size()
                || (searchTexts.isEmpty() && !entry.get("answer").isPresent())) {
            throw entry.createError("needs \"answer\", or \"replace\" and as many \"with\"");
        }
        String text = entry.get("answer").getRawText().orElse(modelAnswer.text());
        for (int index = 0; index < searchTexts.size(); index++) {
            String searchText = searchTexts.get(index).getRawText().orElse("");
            if (searchText.isEmpty() || !text.contains(searchText)) {
                throw searchTexts.get(index).createError("names text that is not in answer.sql");
            }
            text = text.replace(searchText, replacements.get(index).getRawText().orElse(""));
        }
        String hint = entry.get("hint").requiredText().strip();
        return new Mistake(hint, new SqlScript("The mistake \"" + hint + "\"", text));
    }
}

package dvdw.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LinksTest {
    @Test
    void relativeLinksResolveToExistingFilesAndHeadings() {
        List<Page> pages = findPages(Page.PROJECT_ROOT.toFile()).toList();

        assertThat(pages).contains(Page.of("README.md"), Page.of("docs/patterns/README.md"));
        assertThat(pages.stream()
                        .flatMap(page -> page.parseLinks().stream()
                                .filter(link -> !isResolvable(page, link))
                                .map(link -> Page.PROJECT_ROOT.relativize(page.file()) + ": " + link)))
                .isEmpty();
    }

    private static boolean isResolvable(Page page, String link) {
        String[] fileAndAnchor = link.split("#", 2);
        Path target = fileAndAnchor[0].isEmpty() ? page.file() : page.file().resolveSibling(fileAndAnchor[0]);
        return Files.exists(target)
                && (fileAndAnchor.length == 1 || new Page(target).parseAnchors().contains(fileAndAnchor[1]));
    }

    /** Skips target, which has copies of the lab handouts, and home directories. */
    private static Stream<Page> findPages(File directory) {
        return Stream.of(Objects.requireNonNullElse(directory.listFiles(), new File[0]))
                .filter(entry -> !entry.getName().matches("\\.git|target|.*-home"))
                .flatMap(entry ->
                        entry.getName().endsWith(".md") ? Stream.of(new Page(entry.toPath())) : findPages(entry));
    }
}

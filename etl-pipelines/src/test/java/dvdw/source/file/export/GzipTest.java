package dvdw.source.file.export;

import static dvdw.warehouse.Failure.Kind.REFUSED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dvdw.source.config.InputSizeLimits;
import dvdw.source.file.ExportFixture;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

class GzipTest extends ExportFixture {
    private static final String FIRST_MEMBER = "country_id,country\n1,Peru\n";

    private static byte[] compressMembers(String... members) throws IOException {
        var bytes = new ByteArrayOutputStream();
        for (String member : members) {
            try (var out = new GZIPOutputStream(bytes)) {
                out.write(member.getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }

    @Test
    void readsAllMembersOfEachTextFormat() throws IOException {
        Files.write(exportDirectory.resolve("country_1.CSV.GZ"), compressMembers(FIRST_MEMBER, "2,Chile"));
        Files.write(
                exportDirectory.resolve("country_2.jsonl.gz"),
                compressMembers("{\"country_id\": 3, \"country\": \"Cuba\"}\n"));
        Files.write(exportDirectory.resolve("country_3.gz"), compressMembers("country_id\tcountry\n4\tFiji\n"));

        assertThat(readSource().rows()).containsExactly("1|Peru", "2|Chile", "3|Cuba", "4|Fiji");
    }

    @Test
    void truncationWithinAnyMemberIsRefused() throws IOException {
        byte[] complete = compressMembers(FIRST_MEMBER, "2,Chile\n");
        int firstLength = compressMembers(FIRST_MEMBER).length;
        for (int length : new int[] {0, 15, firstLength - 1, firstLength + 1, firstLength + 12, complete.length - 1}) {
            Files.write(exportDirectory.resolve("country.csv.gz"), Arrays.copyOf(complete, length));

            assertRefused("country.csv.gz is truncated");
        }
    }

    @Test
    void contentOverTheLimitIsRefused() throws IOException {
        byte[] compressed = compressMembers("x".repeat(InputSizeLimits.MEGABYTE + 1));

        try (InputStream in = GzipStream.open(new ByteArrayInputStream(compressed), "a.gz", InputSizeLimits.MEGABYTE)) {
            assertFails(REFUSED, in::readAllBytes, "a.gz decompresses to over 1 MB");
        }
    }
}

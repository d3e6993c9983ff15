package io.podium.transfer.plan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.podium.core.Country;
import io.podium.core.View;
import io.podium.core.column.RowFilter;
import io.podium.core.proto.ViewsProto.Command;
import io.podium.transfer.read.ColumnChoice;
import io.podium.transfer.read.InputFile;
import io.podium.transfer.read.InputTable;
import io.podium.transfer.read.ReadOptions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;

/** What checking a file comes to. */
record Imported(List<Command> commands, List<View> views, List<String> faults, RowCounts counts) {
    private static final Path TEMP = Path.of(System.getProperty("java.io.tmpdir"));
    private static final ImportHistory NOTHING = views -> new BitSet();

    static Imported of(String text) {
        return of(text.getBytes(UTF_8), null);
    }

    static Imported inZone(String text, String zone) {
        return of(text.getBytes(UTF_8), options(null, ZoneId.of(zone), "", false), NOTHING);
    }

    static Imported of(byte[] content, Duplicates duplicates) {
        return of(content, options(duplicates, null, "", false), NOTHING);
    }

    static ImportOptions options(Duplicates duplicates, ZoneId zone, String logName, boolean sameLog) {
        Instant now = Instant.parse("2027-01-05T00:00:00Z");
        return new ImportOptions(duplicates, zone, null, null, false, logName, sameLog, 30, now, TEMP);
    }

    /** With flags as the command takes them, such as {@code --column=videoId=item}, in UTC. */
    static Imported with(String text, String... flags) {
        return with(text.getBytes(UTF_8), flags);
    }

    static Imported with(byte[] content, String... flags) {
        Duplicates duplicates = values("--duplicates=", flags).stream()
                .map(Duplicates::valueOf)
                .findAny()
                .orElse(null);
        return of(content, readOptions(flags), options(duplicates, ZoneId.of("UTC"), "", false), NOTHING);
    }

    static ReadOptions readOptions(String... flags) {
        return new ReadOptions(
                values("--column=", flags).stream().map(ColumnChoice::parse).toList(),
                false,
                RowFilter.parse(values("--where=", flags)),
                List.of(flags).contains("--daily"),
                true,
                values("--sheet=", flags).stream().findAny().orElse(null));
    }

    private static List<String> values(String flag, String... flags) {
        return Arrays.stream(flags)
                .filter(given -> given.startsWith(flag))
                .map(given -> given.substring(flag.length()))
                .toList();
    }

    static Imported of(byte[] content, ImportOptions options, ImportHistory history) {
        return of(content, readOptions(), options, history);
    }

    static Imported of(byte[] content, ReadOptions read, ImportOptions options, ImportHistory history) {
        try {
            Path file = Files.write(Files.createTempFile(TEMP, "import-test-", ""), content);
            try {
                return of(InputTable.open(new InputFile(file, UTF_8), read), options, history);
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Imported of(InputTable table, ImportOptions options, ImportHistory history) throws IOException {
        List<String> faults = new ArrayList<>();
        Imported result = new Imported(new ArrayList<>(), new ArrayList<>(), faults, new RowCounts(faults::add));
        try (ImportPlan plan = ImportPlan.check(table, options, result.counts, bytes -> {})) {
            plan.leaveOutImported(history);
            plan.load(result.commands::add, result.views::add);
            assertThat(plan.size()).isEqualTo(result.commands.size() + result.views.size());
        }
        return result;
    }

    /** Each as {@code video country time}. */
    List<String> logged() {
        return views.stream()
                .map(view -> view.video() + " " + view.country() + " " + Instant.ofEpochMilli(view.viewedAtMillis()))
                .toList();
    }

    static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (GZIPOutputStream gzip = new GZIPOutputStream(bytes)) {
            gzip.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    /** Each as {@code video date country views}. */
    List<String> days() {
        return commands.stream()
                .flatMap(command -> IntStream.range(0, command.getRollup().getDaysCount())
                        .mapToObj(i -> command.getVideoId().toStringUtf8() + " "
                                + LocalDate.ofEpochDay(command.getRollup().getDays(i)) + " "
                                + Country.ofNumber(command.getRollup().getCountries(i)) + " "
                                + command.getRollup().getViews(i)))
                .toList();
    }

    /** Each as {@code video country views}. */
    List<String> baselines() {
        return commands.stream()
                .filter(Command::hasBaseline)
                .map(command -> command.getVideoId().toStringUtf8() + " "
                        + Country.ofNumber(command.getBaseline().getCountry()) + " "
                        + command.getBaseline().getViews())
                .toList();
    }
}

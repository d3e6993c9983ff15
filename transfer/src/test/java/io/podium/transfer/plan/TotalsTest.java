package io.podium.transfer.plan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import io.podium.core.VideoId;
import io.podium.core.catalogue.DetailsEdit;
import io.podium.core.catalogue.Labels;
import io.podium.core.log.Commands;
import io.podium.core.proto.QueriesProto.ScannedVideo;
import io.podium.core.proto.ViewsProto.Baseline;
import io.podium.core.proto.ViewsProto.Command;
import io.podium.core.proto.ViewsProto.Details;
import io.podium.core.proto.ViewsProto.DetailsPart;
import io.podium.transfer.TransferException;
import io.podium.transfer.write.ExportWriter;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TotalsTest {
    private static final String CLEAN = "videoId,country,views,title\n007,VN,5000001234,Phở\n-b,,12,\"a, b\"\n";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\uFEFFVideo ID,Country,View Count,Title\r\n007,vn,5000001234,Phở\r\n-b,N/A,12,\"a, b\"",
                "Report, 2027\n\nsep=;\nvideo_id;country;views;title\n007;VNM;5.000.001.234;Phở\n;;;\n  \n-b;;12,0;a, b\n",
                " id | country | views | title\n----+----+----+----\n 007 | Viet Nam | 5.000001234E+09 | Phở\n -b | | 1.2e1 | a, b\n(2 rows)\n",
                "// dump\n{\"id\":\"007\",\"views\":5000001234,\"country\":\"V.N.\",\"title\":\"Phở\",}\n{\"id\":\"-b\",\"views\":12,\"country\":NaN,\"title\":\"a, b\"}",
                "[\n  {\n    \"video\": {\"id\": \"007\", \"title\": \"Phở\"},\n \"views\": 5000001234, \"country\": \"VN-SG\"},\n {\"video\": {\"id\": \"-b\", \"title\": \"a, b\"}, \"views\": 12}\n]",
                "views\tid\ttitle\tcountry\n5 000 001 234\t 007 \tPhở\tVietnam\n12\t-b\ta, b\t\n",
                "videoId, country, views, title,,\n=\"007\", VN, \"5,000,001,234\", Phở,,\n# note\n'-b, , 12.0, \"a, b\",,\n",
                "{\"video_id\":\"007\",\"views\":5000001234,\"country\":\"VN\",\"title\":\"Phở\"}\n\n{\"videoId\":\"-b\",\"views\":\"12\",\"country\":null,\"title\":\"a, b\"}"
            })
    void aFileAsPeopleSaveItLoadsLikeTheCleanOne(String saved) {
        Imported imported = Imported.of(saved);
        assertThat(imported.faults()).isEmpty();
        assertThat(imported.baselines()).containsExactlyInAnyOrder("007 VN 5000001234", "-b world 12");
        assertThat(imported.commands()).isEqualTo(Imported.of(CLEAN).commands());
    }

    @Test
    void aFileWithoutLineEndsIsRefusedBeforeItFillsTheHeap() {
        assertThatThrownBy(() -> Imported.of("x".repeat(5 << 20))).hasMessageContaining("A line is longer than");
    }

    @Test
    void gzipAndUtf16LoadAlikeButACutGzipDoesNot() throws IOException {
        byte[] gzipped = Imported.gzip(CLEAN);
        assertThat(Imported.of(gzipped, null).commands())
                .isEqualTo(Imported.of(CLEAN).commands());
        assertThat(Imported.of(CLEAN.getBytes(StandardCharsets.UTF_16), null).commands())
                .isEqualTo(Imported.of(CLEAN).commands());
        assertThatThrownBy(() -> Imported.of(Arrays.copyOf(gzipped, gzipped.length - 12), null))
                .isInstanceOf(UncheckedIOException.class);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        '#NAME?,5,'    | spreadsheet's error
        1.23E+11,5,    | rewritten as a number
        ,5,            | videoId is missing
        a,1,234,567    | more cells
        a,5            | fewer cells
        a,-5,          | whole number
        a,2.5,         | whole number
        a,1.2M,        | rounded
        a,1.23E+11,    | rounded
        a,1E+11,       | rounded
        a,5,Atlantis   | country must be
        Total,5,       | sum of the others
        """)
    void aBadRowIsNamedAndTheRestAreKept(String row, String cause) {
        Imported imported = Imported.of("A title\n\nvideoId,views,country\n" + row + "\ngood,1,\n");
        assertThat(imported.faults())
                .singleElement()
                .asString()
                .startsWith("line 4: ")
                .contains(cause);
        assertThat(imported.baselines()).containsExactly("good world 1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        videoId,views/a,1.234                 | --decimal-mark
        videoId,title/a,"open/b,x/c,"y" z/    | quote
        item,views/a,1                        | --column
        videoId,views,views/a,1,2             | two columns
        id,time/1,1700000000                  | --column videoId=
        videoId,title,date/a,b,2020-01-01     | --column viewedAt=
        videoId,date,Aufrufe/a,2020-01-01,9   | views=Aufrufe
        video,ts,watch_time/a,1700000000,9    | watchedSec=watch_time
        [{"videoId":"a","views":1},{"vid      | cut short
        """)
    void aFileInDoubtIsRefusedWithTheRemedy(String lines, String remedy) {
        assertThatThrownBy(() -> Imported.of(lines.replace('/', '\n')))
                .isInstanceOf(TransferException.class)
                .hasMessageContaining(remedy);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Total,12\na,5\nb,7", "a,5\nb,7\nGrand Total,12"})
    void aTotalThatTheOtherRowsAddUpToIsLeftOut(String rows) {
        Imported imported = Imported.of("videoId,views\n" + rows);
        assertThat(imported.faults()).isEmpty();
        assertThat(imported.baselines()).containsExactlyInAnyOrder("a world 5", "b world 7");
        assertThat(List.of(
                        imported.counts().loadable(),
                        imported.counts().setAside().get(RowCounts.Aside.SUM)))
                .containsExactly(2L, 1L);
    }

    @Test
    void aLaterRowSettlesWhatAPointMeans() {
        assertThat(Imported.of("videoId;views\na;1.200\nb;1.234.567").baselines())
                .contains("a world 1200");
    }

    @Test
    void anExponentThatLosesNoDigitIsExact() {
        assertThat(Imported.of("videoId,views\nr,1e+05\njava,1.2E7").baselines())
                .containsExactlyInAnyOrder("r world 100000", "java world 12000000");
    }

    @Test
    void aCatalogueAccountsForRowsThatSetNothing() {
        Imported imported = Imported.of("videoId,title,thumbnail\na,A,\nb,,\nc,C,/c.jpg");
        assertThat(imported.faults()).singleElement().asString().contains("line 4", "--column thumbnailUrl=", "/c.jpg");
        assertThat(List.of(imported.counts().loadable(), imported.counts().empty()))
                .containsExactly(1L, 1L);
    }

    @Test
    void differingTotalsAreCombinedOnlyAsTold() {
        byte[] file = "videoId,country,views\na,GB,5\na,XX,1\na,uk,9\na,T1,2\na,GB,7\n".getBytes(UTF_8);
        assertThat(Imported.of(file, null).faults())
                .hasSize(2)
                .contains("line 4: \"a\" in GB has 9 views here, but 5 on line 2");
        assertThat(Imported.of(file, Duplicates.MAX).baselines()).containsExactly("a world 3", "a GB 9");
        assertThat(Imported.of(file, Duplicates.SUM).baselines()).containsExactly("a world 3", "a GB 21");
        assertThat(Imported.of(file, Duplicates.LAST).baselines()).containsExactly("a world 3", "a GB 7");
    }

    @Test
    void anyExportIsReadBackAsItWasAndHoldsNoFormula() throws IOException {
        List<String> pieces = List.of(
                "'", "'", "=", "-", "@", "+", ";", ",", "\"", " ", "\u00A0", "a", "1", ".0", "E+5", "#NAME?", "#",
                "NULL", "Total", "Others", "Tổng", "(a)", "\uFFFD", "videoId", "---");
        Random random = new Random(5);
        Supplier<String> text = () -> random.ints(1 + random.nextInt(4), 0, pieces.size())
                .mapToObj(pieces::get)
                .collect(Collectors.joining());
        StringWriter csv = new StringWriter();
        Set<Command> expected = new HashSet<>();
        try (ExportWriter writer = new ExportWriter(csv)) {
            for (String id : Stream.generate(text).limit(5000).distinct().toList()) {
                Command.Builder command = Commands.on(VideoId.of(id));
                Details details = Details.newBuilder()
                        .setTitle((text.get() + (random.nextBoolean() ? "\r\nx" : "")).strip())
                        .setCategory(Labels.trim(text.get()))
                        .addAllTags(Labels.distinct(
                                Stream.generate(text).limit(random.nextInt(3)).toList()))
                        .setChannel(text.get())
                        .build();
                Baseline total =
                        Baseline.newBuilder().setViews(random.nextInt(9)).build();
                writer.write(ScannedVideo.newBuilder()
                        .setVideoId(command.getVideoId())
                        .setDetails(details)
                        .addTotals(total)
                        .setHidden(true)
                        .build());
                expected.addAll(List.of(
                        command.setBaseline(total).build(),
                        command.setHidden(true).build()));
                Set<DetailsPart> parts = EnumSet.complementOf(EnumSet.of(DetailsPart.UNRECOGNIZED));
                parts.removeIf(part -> part == DetailsPart.DETAILS_PART_TEXT
                        && details.getTitle().isEmpty());
                expected.add(new DetailsEdit(details, parts).into(command).build());
            }
        }
        Imported imported = Imported.of(csv.toString());
        assertThat(imported.faults()).isEmpty();
        assertThat(expected.stream().filter(Predicate.not(Set.copyOf(imported.commands())::contains)))
                .isEmpty();
        assertThat(imported.commands()).hasSameSizeAs(expected);
        try (CsvReader<CsvRecord> rows = CsvReader.builder().ofCsvRecord(csv.toString())) {
            assertThat(rows.stream().flatMap(row -> row.getFields().stream()))
                    .noneMatch(Pattern.compile("(^|;)\\s*[=+@-]").asPredicate());
        }
    }
}

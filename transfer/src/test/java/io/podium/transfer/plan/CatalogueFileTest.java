package io.podium.transfer.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.catalogue.DetailsEdit;
import io.podium.core.proto.QueriesProto.ScannedVideo;
import io.podium.core.proto.ViewsProto.Baseline;
import io.podium.core.proto.ViewsProto.Details;
import io.podium.transfer.cell.TagCells;
import io.podium.transfer.write.ExportWriter;
import java.io.IOException;
import java.io.StringWriter;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CatalogueFileTest {
    private static final Details HELD = Details.newBuilder()
            .setTitle("Held")
            .setCategory("Held")
            .addTags("held")
            .setChannel("held")
            .setPrivate(true)
            .build();

    @Test
    void theUsualColumnNamesAreKnown() {
        assertThat(after(Details.getDefaultInstance(), """
                video_id,channel_title,category_id,genres,publish_time,nsfw,privacy
                v,Studio 1,24.0,Drama|Film-Noir,2027-01-04T09:00:00.000Z,yes,Unlisted
                """))
                .isEqualTo(Details.newBuilder()
                        .setChannel("Studio 1")
                        .setCategory("24")
                        .addTags("Drama")
                        .addTags("Film-Noir")
                        .setPublishedAtMillis(
                                Instant.parse("2027-01-04T09:00:00Z").toEpochMilli())
                        .setRestricted(true)
                        .setPrivate(true)
                        .build());
    }

    @Test
    void aFieldThatTheFileLacksStaysAndAnEmptyOneIsErased() {
        assertThat(after(HELD, "videoId,title\nv,New\n"))
                .isEqualTo(HELD.toBuilder().setTitle("New").build());
        assertThat(after(HELD, "videoId,category,tags\nv,,NULL\n"))
                .isEqualTo(HELD.toBuilder().clearCategory().clearTags().build());
        assertThat(after(HELD, """
                {"videoId": "other", "private": false, "category": "a", "tags": []}
                {"videoId": "v", "category": null, "tags": ["a|b", 7]}
                """))
                .isEqualTo(HELD.toBuilder()
                        .clearCategory()
                        .clearTags()
                        .addTags("a|b")
                        .addTags("7")
                        .build());
    }

    @Test
    void ofAVideosRowsTheLastCellThatIsNotEmptyWins() {
        assertThat(after(HELD, """
                videoId,country,views,category,channel,visibility
                v,VN,1,First,first,private
                v,GB,2,Second,,public
                v,US,3,,,
                """))
                .isEqualTo(HELD.toBuilder()
                        .setCategory("Second")
                        .setChannel("first")
                        .clearPrivate()
                        .build());
    }

    @ParameterizedTest
    @ValueSource(strings = {"a b|c", " a b , c,", "a b|\"c\"|C", "[\"a b\", \"c\"]", "['a b', 'c']", "{\"a b\",c}"})
    void tagsAreReadAsTheyAreUsuallyWritten(String cell) {
        assertThat(TagCells.read(cell.strip())).containsExactly("a b", "c");
    }

    @ParameterizedTest
    @ValueSource(strings = {"2027-01-04", "20270104", "4 Jan 2027", "1799020800", "2027-01-04T07:00:00+07:00"})
    void aDateOfPublicationNeedsNoZone(String cell) {
        assertThat(Instant.ofEpochMilli(
                        after(HELD, "videoId,upload_date\nv," + cell + "\n").getPublishedAtMillis()))
                .isEqualTo(Instant.parse("2027-01-04T00:00:00Z"));
    }

    @ParameterizedTest
    @CsvSource({
        "visibility, friends, visibility must be public",
        "nsfw, maybe, restricted must be true",
        "publishedAt, soon, publishedAt must be a date",
        "channel, 1.23457E+17, channel has been destroyed"
    })
    void aCellThatIsNotUnderstoodIsABadRow(String column, String cell, String rule) {
        Imported imported = Imported.of("videoId," + column + "\nv," + cell + "\n");

        assertThat(imported.faults()).singleElement().asString().contains(rule);
        assertThat(imported.commands()).isEmpty();
    }

    @Test
    void anExportComesBackAsItWas() throws IOException {
        for (List<String> tags : List.of(
                List.of("=a", "b"), List.of("a,b"), List.of("a|b", "\"c\""), List.of("[none]"), List.of("{a}"))) {
            Details details = HELD.toBuilder()
                    .setCategory("None")
                    .setChannel(" 7.0")
                    .clearTags()
                    .addAllTags(tags)
                    .setPublishedAtMillis(-1234)
                    .setRestricted(true)
                    .build();
            StringWriter csv = new StringWriter();
            try (ExportWriter export = new ExportWriter(csv)) {
                export.write(ScannedVideo.newBuilder()
                        .setVideoId(VideoId.of("v").toByteString())
                        .setDetails(details)
                        .addTotals(Baseline.newBuilder().setViews(1))
                        .addTotals(Baseline.newBuilder()
                                .setCountry(Country.parse("VN").orElseThrow().number())
                                .setViews(2))
                        .build());
            }

            assertThat(after(Details.getDefaultInstance(), csv.toString())).isEqualTo(details);
        }
    }

    /** The details of the video {@code v} once the file has been imported. */
    private static Details after(Details held, String file) {
        Imported imported = Imported.of(file);
        assertThat(imported.faults()).isEmpty();
        return imported.commands().stream()
                .filter(command -> command.hasDetails()
                        && command.getVideoId().toStringUtf8().equals("v"))
                .map(DetailsEdit::of)
                .reduce(DetailsEdit.NONE, DetailsEdit::then)
                .applyTo(held);
    }
}

package io.podium.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.podium.core.catalogue.DetailsEdit;
import io.podium.core.catalogue.Labels;
import io.podium.core.list.Categories;
import io.podium.core.list.ListFilter;
import io.podium.core.list.ListKey;
import io.podium.core.list.Ranking;
import io.podium.core.list.Recency;
import io.podium.core.list.Region;
import io.podium.core.list.TopKList;
import io.podium.core.log.Commands;
import io.podium.core.proto.ViewsProto.Command;
import io.podium.core.proto.ViewsProto.Details;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CatalogueTest {
    @Test
    void labelsAreComparedWithoutRegardToCasePaddingOrUnicodeForm() {
        for (List<String> same : List.of(
                List.of("music", " MUSIC\t", "\uFF2D\uFF55\uFF53\uFF49\uFF43", "\u00A0Music\u200B"),
                List.of("\u00E2m nh\u1EA1c", "A\u0302M NHA\u0323C"),
                List.of("Stra\u00DFe", "STRASSE", "STRA\u1E9EE"))) {
            assertThat(same).map(Labels::fold).containsOnly(Labels.fold(same.get(0)));
        }
        assertThat(Labels.fold("\u00E2m nh\u1EA1c")).isNotEqualTo(Labels.fold("am nhac"));
        assertThat(Labels.distinct(List.of(" Live", "", "LIVE", "jazz"))).containsExactly("Live", "jazz");
    }

    /** A client sends back the label that an answer gave it. */
    @Test
    void foldingTwiceIsFoldingOnce() {
        assertThat(IntStream.range(0, 0x20000)
                        .mapToObj(c -> Labels.fold(Character.toString(c)))
                        .filter(folded -> !Labels.fold(folded).equals(folded)))
                .isEmpty();
    }

    @Test
    void anEditLeavesThePartsThatItDoesNotName() {
        Details held = Details.newBuilder()
                .setTitle("Old")
                .setUrl("https://example.com/old")
                .setCategory("Music")
                .setPublishedAtMillis(5)
                .setPrivate(true)
                .build();
        Command ofTitle = Commands.on(VideoId.of("v"))
                .setDetails(Details.newBuilder().setTitle("New"))
                .build();

        assertThat(DetailsEdit.of(ofTitle).applyTo(held))
                .isEqualTo(held.toBuilder().setTitle("New").clearUrl().build());
        assertThat(DetailsEdit.ERASE.applyTo(held))
                .isEqualTo(Details.newBuilder().setPrivate(true).build());
    }

    @Test
    void theLargestDetailsFitInACommandAndLargerOnesNameTheirField() {
        String longest = "\uD83D\uDE00".repeat(Labels.MAX_CHARACTERS);
        String url = "https://example.com/" + "\u4E00".repeat(Commands.MAX_URL_CHARACTERS - 20);
        Details largest = Details.newBuilder()
                .setTitle("\uD83D\uDE00".repeat(Commands.MAX_TITLE_CHARACTERS))
                .setUrl(url)
                .setThumbnailUrl(url)
                .setCategory(longest)
                .setChannel(longest)
                .addAllTags(Collections.nCopies(Labels.MAX_TAGS, longest))
                .build();

        assertThat(check(largest.toBuilder())).hasToString("v");
        assertThatThrownBy(() -> check(largest.toBuilder().addTags("more"))).hasMessageStartingWith("tags");
        assertThatThrownBy(() -> check(largest.toBuilder().setCategory(longest + "x")))
                .hasMessageStartingWith("category");
        assertThatThrownBy(() -> check(largest.toBuilder().setChannel("a\nb"))).hasMessageStartingWith("channel");
        assertThatThrownBy(() -> check(largest.toBuilder().setPublishedAtMillis(Long.MAX_VALUE)))
                .hasMessageStartingWith("publishedAt");
    }

    private static VideoId check(Details.Builder details) {
        return Commands.check(new DetailsEdit(details.build(), DetailsEdit.DESCRIPTION)
                .into(Commands.on(VideoId.of("v")))
                .build());
    }

    @Test
    void aFilteredListComesBackAsItWasStored() {
        ListFilter filter =
                new ListFilter("a}b", "live", "UC 1", Recency.WEEK, true, Region.parse("dach", "de, AT,CH"));
        Instant to = Instant.parse("2027-01-05T10:20:30Z");
        TopKList list = new TopKList(
                new ListKey(Window.DAY, Country.WORLD, filter),
                to,
                to,
                Ranking.EMPTY,
                List.of(),
                new Categories(List.of("music"), true));

        assertThat(TopKList.decode(list.encode())).isEqualTo(list);
        assertThat(list.key())
                .hasToString(
                        "1d:world:category=a%7Db&tag=live&channel=UC+1&publishedWithin=7d&exclude=restricted&region=DACH");
        assertThat(Recency.WEEK.fromMillis(to.toEpochMilli()))
                .isEqualTo(Instant.parse("2026-12-29T10:00:00Z").toEpochMilli());
    }
}

package io.podium.news.stories.persist;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.podium.news.common.db.ArticleTable;
import io.podium.news.common.db.Database;
import io.podium.news.common.db.DatabaseSettings;
import io.podium.news.common.db.SourceTable;
import io.podium.news.common.proto.NewsProto;
import io.podium.news.common.source.Source;
import io.podium.news.common.story.StoryEdit;
import io.podium.testing.Engine;
import io.podium.testing.MovableClock;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@EnumSource(Engine.class)
class DurableClustererTest {
    private static final List<Source> SOURCES = Stream.of("a", "b", "c")
            .map(name -> Source.of("http://" + name + ".test/", "", name.equals("c") ? "Business" : "World", "", ""))
            .toList();
    private static final String FLOOD = "Storm Marlow floods Port Ansel";
    private static final String FLOOD_LEAD = "The sea came over the harbour wall at Port Ansel, flooding 300 homes.";

    private final MovableClock clock = new MovableClock(Instant.parse("2027-01-05T16:00:00Z"));
    private final MeterRegistry meters = new SimpleMeterRegistry();

    @AutoClose
    private final Database database;

    private DurableClusterer clusterer;

    DurableClustererTest(Engine engine, @TempDir Path folder) {
        database = Database.open(DatabaseSettings.of(engine.newDatabase(folder, DatabaseSettings::embeddedIn)));
        new SourceTable(database, clock).put(SOURCES, true);
        clusterer = start();
    }

    private DurableClusterer start() {
        return lead(window());
    }

    private StoredWindow window() {
        return new StoredWindow(database, 1000, new DatabaseRetries(() -> false), new StoriesMetrics(meters, clock));
    }

    private DurableClusterer lead(StoredWindow window) {
        return new DurableClusterer(
                window,
                ClustererLease.claim(database, clock, true).orElseThrow(),
                new StoriesSettings(1000, Duration.ofDays(365)),
                clock);
    }

    private byte[] article(long id, int source, String title, String lead) {
        return NewsProto.Article.newBuilder()
                .setId(id)
                .setSource(SOURCES.get(source).id())
                .setUrl(SOURCES.get(source).url().toString() + id)
                .setTitle(title)
                .setSummary(lead)
                .setPublishedMillis(clock.millis())
                .setSeenMillis(clock.millis())
                .build()
                .toByteArray();
    }

    private List<byte[]> twoEvents() {
        return List.of(
                article(1, 0, FLOOD, FLOOD_LEAD),
                article(
                        2,
                        1,
                        "Port Ansel homes under water after Storm Marlow",
                        "Some 300 homes in Port Ansel flooded."),
                article(3, 2, "Kestrel probe finds ice", "Radar has found water ice beneath a lunar crater."));
    }

    /** Each as "id: articles, sources, clicks", the hottest first. */
    private List<String> stories() {
        return database.sql("SELECT id, article_count, source_count, clicks FROM stories ORDER BY heat DESC")
                .query((row, number) ->
                        "%d: %d, %d, %d".formatted(row.getLong(1), row.getInt(2), row.getInt(3), row.getLong(4)))
                .list();
    }

    private void tend(Duration later, Map<Long, Long> clicks) {
        clock.advance(later);
        await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(1))
                .pollInSameThread()
                .until(() -> !clusterer.tend(() -> clicks));
    }

    @Test
    void aSuccessorCarriesOnAndWhatComesAgainChangesNothing() {
        clusterer.take(twoEvents().subList(0, 1));

        clusterer = start();
        clusterer.take(twoEvents());
        clusterer.take(twoEvents());
        assertThat(stories()).containsExactly("1: 2, 2, 0", "3: 1, 1, 0");
    }

    @Test
    void agencyCopyCountsEachPublisherAndOutlivesItsFirstCopy() {
        clusterer.take(IntStream.range(0, 3)
                .mapToObj(i -> article(i + 1, i, FLOOD, FLOOD_LEAD))
                .toList());
        assertThat(stories()).containsExactly("1: 3, 3, 0");
        assertThat(meters.counter("podium.news.articles", "outcome", "reprint").count())
                .isEqualTo(2);

        database.articles().takeDown(1);
        database.stories().refresh(List.of(1L));
        assertThat(stories()).containsExactly("1: 2, 2, 0");
    }

    private byte[] changed(byte[] record, UnaryOperator<NewsProto.Article.Builder> change) throws Exception {
        return change.apply(NewsProto.Article.parseFrom(record).toBuilder())
                .build()
                .toByteArray();
    }

    @Test
    void aPublisherCountsOnceAndItsStoryIsInTheTopicOfEachFeed() throws Exception {
        clusterer.take(List.of(
                article(1, 0, FLOOD, FLOOD_LEAD),
                changed(article(2, 2, FLOOD + " again", FLOOD_LEAD), item -> item.setUrl("http://money.a.test/2")),
                article(3, 0, "Cocoa prices ease", ""),
                article(3, 2, "Cocoa prices ease", "")));

        assertThat(stories()).containsExactlyInAnyOrder("1: 2, 1, 0", "3: 1, 1, 0");
        for (String topic : List.of("world", "business")) {
            assertThat(database.stories().hottest("topic", topic, 9))
                    .extracting(NewsProto.Card::getId)
                    .containsExactly(1L, 3L);
        }
        assertThat(database.articles().newestOf(List.of(SOURCES.get(2).id()), 0, 9))
                .hasSize(2);
    }

    @Test
    void anAggregatorsFeedCountsThePublishersThatItCredits() throws Exception {
        clusterer.take(List.of(
                changed(
                        article(1, 0, FLOOD, ""),
                        item -> item.setPublisher("b.test").setPublisherName("Courier")),
                changed(article(2, 0, FLOOD + " again", ""), item -> item.setPublisher("herald.test")),
                article(3, 1, FLOOD + " overnight", "")));

        assertThat(stories()).containsExactly("1: 3, 2, 0");
        assertThat(database.stories().find(List.of(1L)).get(1L).getSourceName()).isEqualTo("Courier");
    }

    private byte[] episode(long key, boolean sharesLink, String title, String lead, int day) throws Exception {
        return changed(
                article(1, 0, title, lead),
                item -> item.setItemKey(key)
                        .setSharesLink(sharesLink)
                        .setPublishedMillis(Duration.ofDays(day).toMillis()));
    }

    private List<String> titles() {
        return database.sql("SELECT title FROM articles ORDER BY published_millis")
                .query(String.class)
                .list();
    }

    /** The first has no key if it was stored before keys were, or had no GUID while it was alone. */
    @ParameterizedTest
    @ValueSource(longs = {0, 11})
    void itemsThatShareALinkOverwriteNoneAndCanBeEditedOrTakenDown(long firstKey) throws Exception {
        clusterer.take(List.of(episode(firstKey, false, "Tides", "The moon.", 1)));
        List<byte[]> feed = List.of(episode(12, true, "Soil", "Worms.", 2), episode(11, true, "Tides", "The moon.", 1));
        clusterer.take(feed);
        clusterer.take(feed);
        clusterer.take(List.of(episode(13, false, "Bees", "Hives.", 3), episode(12, true, "Topsoil", "Worms.", 2)));
        assertThat(titles()).containsExactly("Tides", "Topsoil", "Bees");
        assertThat(database.articles().before(ArticleTable.SeenPosition.END, 1L, null, 9))
                .hasSize(3);

        database.articles().takeDown(1);
        clusterer.take(List.of(episode(11, true, "Tides", "The moon.", 1), episode(14, true, "Bees", "Wasps.", 4)));
        assertThat(titles()).containsExactly("", "Topsoil", "Bees", "Bees");
    }

    @Test
    void aGuidThatChangesMakesNoSecondArticle() throws Exception {
        clusterer.take(List.of(
                episode(1, false, "Tides", "The moon.", 1),
                episode(2, false, "Tides", "The sun.", 1),
                episode(3, false, "High tides", "The sun.", 1)));
        assertThat(titles()).hasSize(1);
    }

    @Test
    void aStandbyKeepsUpWithoutStoppingTheLeaderAndTakesOverWhereItLeftOff() {
        clusterer.take(twoEvents().subList(2, 3));
        StoredWindow standby = window();
        clusterer.take(twoEvents());
        standby.catchUp();
        database.storyEdits().submit(new StoryEdit(1, 3L, List.of()));
        tend(Duration.ofSeconds(1), Map.of());

        clusterer = lead(standby);
        clusterer.take(List.of(article(4, 2, FLOOD, FLOOD_LEAD)));
        tend(Duration.ofHours(1), Map.of());
        assertThat(stories()).containsExactly("3: 4, 3, 0");
    }

    @Test
    void anErrorThatCannotHealIsNotRetriedForEver() {
        database.sql("DROP TABLE shared_links").update();
        assertThatThrownBy(() -> clusterer.take(twoEvents()))
                .isInstanceOf(DatabaseRetries.BrokenDatabaseException.class)
                .hasMessageContaining("shared_links");
    }

    @Test
    void aClustererThatWasReplacedWritesNothingAndWaitsForSilence() {
        start();

        assertThatThrownBy(() -> clusterer.take(twoEvents())).isInstanceOf(ClustererLease.LeaseLostException.class);
        assertThat(stories()).isEmpty();
        assertThat(ClustererLease.claim(database, clock, false)).isEmpty();
        clock.advance(Duration.ofSeconds(21));
        assertThat(ClustererLease.claim(database, clock, false)).isPresent();
    }

    @Test
    void anEditedHeadlineIsOneStoryInWhichItsSourceCountsOnce() {
        clusterer.take(List.of(article(1, 0, FLOOD, FLOOD_LEAD)));

        clusterer.take(List.of(
                article(2, 0, "Hundreds flee as the sea takes a town", FLOOD_LEAD),
                article(1, 0, "Corrected", FLOOD_LEAD)));

        assertThat(stories()).containsExactly("1: 2, 1, 0");
        assertThat(database.sql("SELECT title FROM articles WHERE id = 1")
                        .query(String.class)
                        .single())
                .isEqualTo("Corrected");
    }

    @Test
    void aBadRecordStopsNothing() {
        clusterer.take(List.of(new byte[] {-1}, new byte[0], article(7, 0, "a\0b " + "long ".repeat(1000), "\0")));

        assertThat(stories()).containsExactly("7: 1, 1, 0");
        assertThat(meters.counter("podium.news.articles", "outcome", "unreadable")
                        .count())
                .isEqualTo(2);
    }

    @Test
    void sourcesClicksAndYouthEachLiftAStory() {
        clusterer.take(twoEvents());
        tend(Duration.ofSeconds(1), Map.of(3L, 4L));
        assertThat(stories()).containsExactly("3: 1, 1, 4", "1: 2, 2, 0");

        tend(Duration.ofHours(8), Map.of());
        clusterer.take(List.of(article(4, 0, "Cocoa prices ease", "")));
        assertThat(stories()).containsExactly("4: 1, 1, 0", "3: 1, 1, 4", "1: 2, 2, 0");
    }

    @Test
    void anEditorsMergeAddsClicksKeepsOldIdsAndOutlastsRestartsAndReviews() {
        clusterer.take(twoEvents());

        database.storyEdits().submit(new StoryEdit(3, 1L, List.of()));
        tend(Duration.ofSeconds(1), Map.of(1L, 2L, 3L, 5L));
        clusterer = start();
        tend(Duration.ofHours(1), Map.of());

        assertThat(stories()).containsExactly("1: 3, 3, 7");
        assertThat(database.articles().storyOf(3)).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2})
    void afterAnEditorsSplitTheRestKeepTheIdAndTheClicksEvenThroughAMerge(long leaving) {
        clusterer.take(twoEvents());
        database.storyEdits().submit(new StoryEdit(1, null, List.of(leaving)));
        tend(Duration.ofHours(1), Map.of(1L, 5L));
        assertThat(stories()).hasSize(3).startsWith("1: 1, 1, 5");
        assertThat(database.stories().find(List.of(1L)).get(1L).getArticle()).isEqualTo(3 - leaving);

        database.storyEdits().submit(new StoryEdit(1, 3L, List.of()));
        tend(Duration.ofHours(1), Map.of(1L, 5L));
        assertThat(stories()).hasSize(2).startsWith("3: 2, 2, 5");
        assertThat(database.stories().find(List.of(1L)).get(1L).getFormerIdsList())
                .containsExactly(1L);
    }

    @Test
    void articlesAreRemovedAfterAYear() {
        clusterer.take(twoEvents().subList(0, 1));
        clock.advance(Duration.ofDays(1));
        clusterer.take(twoEvents());

        tend(Duration.ofDays(364), Map.of());
        assertThat(stories()).contains("1: 2, 2, 0");
        tend(Duration.ofSeconds(1), Map.of());
        assertThat(stories()).contains("1: 1, 1, 0");
        tend(Duration.ofDays(1), Map.of());
        assertThat(stories()).isEmpty();
        assertThat(database.sql("SELECT COUNT(*) FROM articles")
                        .query(Long.class)
                        .single())
                .isZero();
    }
}

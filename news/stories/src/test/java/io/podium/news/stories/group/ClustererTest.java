package io.podium.news.stories.group;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClustererTest {
    private static final long HOUR = 3_600_000;
    private static final String FLOOD =
            "Storm Marlow floods Port Ansel|The sea came over the harbour wall at Port Ansel, flooding 300 homes.";
    private static final String REWRITE =
            "Port Ansel homes under water after Storm Marlow|Some 300 homes in Port Ansel flooded when the harbour wall gave way.";
    private static final String BRIDGE =
            "Khánh thành cầu Bình Lãng|Sáng nay, cầu Bình Lãng bắc qua sông Vân Thuỷ được khánh thành sau ba năm thi công.";

    private final Map<Long, Long> storyOf = new HashMap<>();
    private Clusterer clusterer = new Clusterer(1000, this::follow);
    private long lastId;

    private void follow(GroupingChange change) {
        if (change instanceof GroupingChange.ArticleMoved moved) {
            storyOf.put(moved.article(), moved.story());
        } else if (change instanceof GroupingChange.StoriesMerged merged) {
            storyOf.replaceAll((article, story) -> story == merged.story() ? merged.into() : story);
        }
    }

    private boolean add(String text, long hour) {
        String[] parts = text.split("\\|", -1);
        lastId++;
        return clusterer.add(new ArticleText(lastId, parts[0], parts[1], lastId, hour * HOUR, hour * HOUR));
    }

    private void review() {
        StoryReview review = clusterer.beginReview();
        for (int steps = 0; review.step(); steps++) {
            assertThat(steps).isLessThan(10_000);
        }
    }

    @Test
    void rewritesShareAStoryAndOtherEventsDoNot() {
        add(FLOOD, 0);
        add(BRIDGE, 0);
        add("Storm of protest as Eastmere closes its library|Readers in Eastmere say the council never asked them.", 0);
        add(REWRITE, 1);
        add(
                "Cau Binh Lang thong xe|Nguoi dan hai bo song Van Thuy du le khanh thanh cau Binh Lang sau ba nam thi cong.",
                1);

        assertThat(storyOf).isEqualTo(Map.of(1L, 1L, 2L, 2L, 3L, 3L, 4L, 1L, 5L, 2L));
    }

    @Test
    void anExactReprintJoinsItsOriginalInAnyCaseOrNormalForm() {
        add(BRIDGE, 0);

        assertThat(add(Normalizer.normalize(BRIDGE.toUpperCase(Locale.ROOT), Normalizer.Form.NFD), 1))
                .isTrue();
        assertThat(storyOf).containsEntry(2L, 1L);
        assertThat(add("Weather today|", 1)).isFalse();
        assertThat(add("Weather today|", 1)).as("a title alone proves nothing").isFalse();
    }

    @Test
    void aLooseLikenessJoinsWithinHoursAndOnlyAClearOneMuchLater() {
        String loose =
                "Ferries cancelled for a second time this winter|No ferry will leave Port Ansel until the storm has passed, the company said on Monday."
                        + " Passengers who hold tickets for the islands can change them without charge, and buses will run along the coast road.";
        for (long hour : List.of(2L, 44L)) {
            clusterer = new Clusterer(1000, this::follow);
            add(FLOOD, 0);
            long flood = lastId;
            add(loose, hour);
            assertThat(storyOf.get(lastId) == flood).isEqualTo(hour == 2);
        }

        clusterer = new Clusterer(1000, this::follow);
        add(FLOOD, 0);
        add(REWRITE, 44);
        assertThat(storyOf).containsEntry(lastId, lastId - 1);
    }

    @Test
    void aDoubtfulMatchIsRelatedAndNotJoined() {
        List<GroupingChange> changes = new ArrayList<>();
        clusterer = new Clusterer(
                1000, (features, one, other) -> (StoryMatcher.JOIN + StoryMatcher.RELATE) / 2, changes::add);
        add(FLOOD, 0);
        add(REWRITE, 0);
        add(BRIDGE, 0);

        assertThat(changes)
                .containsExactly(
                        new GroupingChange.ArticleMoved(1, 1),
                        new GroupingChange.ArticleMoved(2, 2),
                        new GroupingChange.StoriesRelated(2, 1),
                        new GroupingChange.ArticleMoved(3, 3));
    }

    @Test
    void aStoryIsClosedAfterTwoDays() {
        add(FLOOD, 0);
        add(REWRITE, 49);

        assertThat(storyOf).containsEntry(2L, 2L);
        assertThat(clusterer.articles()).isEqualTo(1);
    }

    @Test
    void aReviewMergesAndSplitsButLeavesAnEditorsDecision() {
        List<String> texts = List.of(FLOOD, REWRITE, BRIDGE);
        for (boolean pinned : List.of(false, true)) {
            clusterer = new Clusterer(1000, this::follow);
            storyOf.putAll(Map.of(1L, 1L, 2L, 2L, 3L, 2L));
            for (long id = 1; id <= 3; id++) {
                String[] parts = texts.get((int) id - 1).split("\\|", -1);
                clusterer.restore(
                        new AnalysedArticle(new ArticleText(id, parts[0], parts[1], id, 0, 0)),
                        storyOf.get(id),
                        pinned,
                        false);
            }

            review();

            assertThat(storyOf.get(1L).equals(storyOf.get(2L))).isEqualTo(!pinned);
            assertThat(storyOf.get(3L).equals(storyOf.get(2L))).isEqualTo(pinned);
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void throughAnyStreamTheChangesThatAreToldAddUpToTheWindow(long seed) {
        Random random = new Random(seed);
        clusterer = new Clusterer(200, this::follow);
        for (int i = 0; i < 1500; i++) {
            int event = i / 10 + random.nextInt(8);
            String words = Stream.generate(() -> random.nextInt(3) == 0
                            ? "w" + random.nextInt(300)
                            : "e" + (event + random.nextInt(5) / 4) + "x" + random.nextInt(9))
                    .limit(random.nextInt(14))
                    .collect(joining(" "));
            add(words + "|", i / 30);
            if (i % 37 == 0) {
                review();
                assertThat(LongStream.rangeClosed(lastId - clusterer.articles() + 1, lastId)
                                .mapToObj(storyOf::get)
                                .distinct())
                        .hasSize(clusterer.stories());
            }
            assertThat(clusterer.articles()).isEqualTo(Math.min(200, i + 1));
        }
        assertThat(Set.copyOf(storyOf.values())).hasSizeBetween(100, 1000);
    }
}

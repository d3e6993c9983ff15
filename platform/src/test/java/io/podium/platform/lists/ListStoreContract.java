package io.podium.platform.lists;

import static org.assertj.core.api.Assertions.assertThat;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.Window;
import io.podium.core.list.ListKey;
import io.podium.core.list.ListStore;
import io.podium.core.list.Ranking;
import io.podium.core.list.TopKList;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What every {@link ListStore} promises. */
abstract class ListStoreContract {
    static final ListKey KEY = new ListKey(Window.HOUR, Country.parse("VN").orElseThrow());
    static final List<ListKey> EVERY_KEY = Window.EVERY.stream()
            .flatMap(window -> Country.all().stream().map(country -> new ListKey(window, country)))
            .toList();

    /** A store that is empty at the start of each test. */
    abstract ListStore store();

    static TopKList list(ListKey key, long toSeconds, int videos) {
        Ranking ranking = Ranking.of(IntStream.range(0, videos)
                .mapToObj(i -> new Ranking.Entry(VideoId.of("vidéo/" + i), 5_000_000_000L - i))
                .toList());
        Instant to = Instant.ofEpochSecond(toSeconds);
        return new TopKList(key, to, to.plusMillis(10), ranking, List.of(KEY.country()));
    }

    static void putAll(ListStore store, List<TopKList> lists) {
        lists.stream().map(store::put).toList().forEach(CompletableFuture::join);
    }

    @Test
    void missingListIsNotAnEmptyList() {
        assertThat(store().get(KEY).join()).isEmpty();
        store().put(list(KEY, 5, 0)).join();
        assertThat(store().get(KEY).join()).contains(list(KEY, 5, 0));
    }

    @Test
    void longestListComesBackWhole() {
        TopKList list = list(KEY, 1_799_143_530, TopKList.MAX_K);
        store().put(list).join();
        assertThat(store().get(KEY).join()).contains(list);
    }

    @Test
    void pausedWriterOverwritesNothingNewer() {
        // As text, 9000 sorts after 10000.
        store().put(list(KEY, 10, 2)).join();
        store().put(list(KEY, 9, 1)).join();
        assertThat(store().get(KEY).join()).contains(list(KEY, 10, 2));
    }

    @Test
    void equalToReplacesTheValue() {
        store().put(list(KEY, 10, 2)).join();
        store().put(list(KEY, 10, 1)).join();
        assertThat(store().get(KEY).join()).contains(list(KEY, 10, 1));
    }

    @Test
    void newestWinsInAnyOrder() {
        List<TopKList> versions = new ArrayList<>(
                IntStream.rangeClosed(1, 100).mapToObj(to -> list(KEY, to, 3)).toList());
        Collections.shuffle(versions, new Random(7));
        putAll(store(), versions);
        assertThat(store().get(KEY).join()).contains(list(KEY, 100, 3));
    }

    @Test
    void everyListHasItsOwnPlace() {
        putAll(store(), EVERY_KEY.stream().map(key -> list(key, 5, 1)).toList());
        EVERY_KEY.forEach(key -> assertThat(store().get(key).join()).contains(list(key, 5, 1)));
    }
}

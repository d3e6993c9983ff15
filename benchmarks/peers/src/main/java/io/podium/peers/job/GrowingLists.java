package io.podium.peers.job;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.list.ListKey;
import io.podium.core.list.Ranking;
import io.podium.core.list.TopKList;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;

/** The peers' lists, in memory. Their counts never fall, so a video that is pushed out can be forgotten. */
public final class GrowingLists {
    private static final class Best {
        final TreeSet<Ranking.Entry> order =
                new TreeSet<>(Comparator.comparingLong((Ranking.Entry entry) -> -entry.views())
                        .thenComparing(Ranking.Entry::video));
        final Map<VideoId, Ranking.Entry> entries = new HashMap<>();
    }

    private final Map<Country, Best> lists = new HashMap<>();

    public synchronized void offer(Country country, VideoId video, long views) {
        Best best = lists.computeIfAbsent(country, unused -> new Best());
        if (best.order.size() == TopKList.MAX_K && views < best.order.last().views()) {
            return;
        }
        Ranking.Entry entry = new Ranking.Entry(video, views);
        Ranking.Entry before = best.entries.put(video, entry);
        if (before != null) {
            best.order.remove(before);
        }
        best.order.add(entry);
        if (best.order.size() > TopKList.MAX_K) {
            Ranking.Entry last = best.order.last();
            best.order.remove(last);
            best.entries.remove(last.video());
        }
    }

    /** The peers know no windows and no {@code to}. */
    public synchronized Optional<TopKList> get(ListKey key) {
        return Optional.ofNullable(lists.get(key.country()))
                .map(best -> new TopKList(
                        key, Instant.EPOCH, Instant.EPOCH, Ranking.of(List.copyOf(best.order)), List.of()));
    }
}

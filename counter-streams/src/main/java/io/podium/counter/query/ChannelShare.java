package io.podium.counter.query;

import io.podium.core.VideoId;
import io.podium.core.list.ListKey;
import io.podium.core.list.Ranking;
import io.podium.core.list.TopKList;
import io.podium.core.list.WantedList;
import io.podium.core.proto.CounterProto.VideoTotals;
import io.podium.counter.catalogue.FacetFilter;
import io.podium.counter.catalogue.Facets;
import io.podium.counter.catalogue.IndexRange;
import io.podium.counter.rank.ListIds;
import io.podium.counter.tally.ByteReader;
import io.podium.counter.tally.ByteStore;
import io.podium.counter.totals.ActiveTable;
import io.podium.counter.totals.PackedCounts;
import io.podium.counter.totals.RecentChanges;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Counts one partition's videos of a channel on the spot, from a query's thread. A site has far more channels than could be
 * live, most have few videos, and most of their pages are read once in a while, so this spares them a live list.
 */
public final class ChannelShare {
    /** In one partition. A larger channel becomes a live list like any other. */
    static final int MAX_VIDEOS = 1000;

    private ChannelShare() {}

    /**
     * The partition's part of the list, at each recent instant that it can be had for; at none while its own videos are being changed.
     *
     * @param committed the partition's {@code totals} store
     * @param committedMillis the instant that the store had come to before this call
     * @throws IllegalArgumentException if the list is of no channel, or of one that cannot be counted this way
     */
    public static List<TopKList> of(
            WantedList wanted, ActiveTable table, ByteReader committed, long committedMillis, Instant now) {
        ListKey key = wanted.key();
        if (key.filter().channel().isEmpty()) {
            throw new IllegalArgumentException("The list is not a channel's");
        }
        FacetFilter filter = new FacetFilter(key.filter());
        BitSet countries = ListIds.countriesOf(key);
        RecentChanges.Past past = table.recent().past();
        if (past == null) {
            return List.of();
        }
        List<VideoId> videos = videosIn(new IndexRange.Labelled(filter.rarestLabel()), committed);
        if (videos.stream().anyMatch(table::isShadowed)) {
            throw new IllegalArgumentException("A video of the channel has the same hash as another");
        }
        List<VideoTotals> totals = videos.stream()
                .flatMap(video -> table.totalsOf(video, committed).stream())
                .toList();
        if (totals.size() < videos.size() || !past.holdsUntil(table.recent().past(), videos)) {
            return List.of();
        }
        long[] views = totals.stream()
                .mapToLong(own -> new PackedCounts(own.getCounts()).views(countries, key.window()))
                .toArray();
        List<TopKList> lists = new ArrayList<>();
        past.rewind(filter.rarestLabel(), videos, views, countries, key.window())
                .forEach((toMillis, counts) -> {
                    // Until an instant is committed, the index may lack a video that had joined the channel by then.
                    if (toMillis <= committedMillis) {
                        Stream<Ranking.Entry> entries = IntStream.range(0, counts.length)
                                .filter(i -> counts[i] > 0 && isKept(totals.get(i), filter, toMillis))
                                .mapToObj(i -> new Ranking.Entry(videos.get(i), counts[i]));
                        lists.add(new TopKList(
                                key, Instant.ofEpochMilli(toMillis), now, top(entries, wanted), List.of()));
                    }
                });
        return lists;
    }

    private static List<VideoId> videosIn(IndexRange range, ByteReader store) {
        List<VideoId> videos = new ArrayList<>();
        try (ByteStore.Scan scan = store.scan(range.from(), range.to())) {
            while (scan.hasNext()) {
                if (videos.size() == MAX_VIDEOS) {
                    throw new IllegalArgumentException("The channel is too large to be counted on the spot");
                }
                videos.add(range.videoOf(scan.next().key()));
            }
        }
        return videos;
    }

    /** A video that has a channel has details, so only its flags can keep it off the lists. */
    private static boolean isKept(VideoTotals totals, FacetFilter filter, long toMillis) {
        return !totals.getHidden()
                && !totals.getPrivate()
                && filter.keeps(Facets.parse(totals.getFacets()), filter.publishedFromMillis(toMillis));
    }

    /** The whole list, for the latest instant that every partition has given its share for. */
    public static Optional<TopKList> join(WantedList wanted, List<List<TopKList>> sharesByPartition) {
        return sharesByPartition.stream()
                .flatMap(List::stream)
                .collect(Collectors.groupingBy(TopKList::to))
                .values()
                .stream()
                .filter(shares -> shares.size() == sharesByPartition.size())
                .max(Comparator.comparing(shares -> shares.get(0).to()))
                .map(shares -> new TopKList(
                        wanted.key(),
                        shares.get(0).to(),
                        shares.get(0).generatedAt(),
                        top(shares.stream().flatMap(share -> share.ranking().entries().stream()), wanted),
                        List.of()));
    }

    private static Ranking top(Stream<Ranking.Entry> entries, WantedList wanted) {
        return Ranking.of(
                entries.sorted(Ranking.BEST_FIRST).limit(wanted.length()).toList());
    }
}

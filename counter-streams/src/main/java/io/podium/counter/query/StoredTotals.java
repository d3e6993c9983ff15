package io.podium.counter.query;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.Window;
import io.podium.core.count.VideoCount;
import io.podium.core.list.TopKList;
import io.podium.core.list.WantedList;
import io.podium.core.proto.CounterProto.Incidents;
import io.podium.core.proto.CounterProto.Progress;
import io.podium.core.proto.CounterProto.VideoTotals;
import io.podium.core.proto.DeltasProto.Incident;
import io.podium.core.proto.QueriesProto.Answer;
import io.podium.core.proto.QueriesProto.Query;
import io.podium.core.proto.QueriesProto.ScanPage;
import io.podium.core.proto.QueriesProto.ScanQuestion;
import io.podium.core.proto.QueriesProto.ScannedVideo;
import io.podium.core.proto.ViewsProto.Details;
import io.podium.counter.catalogue.Catalogue;
import io.podium.counter.catalogue.CatalogueKeys;
import io.podium.counter.tally.ByteReader;
import io.podium.counter.tally.ByteStore;
import io.podium.counter.tally.Shards;
import io.podium.counter.totals.ActiveTable;
import io.podium.counter.totals.PackedCounts;
import io.podium.counter.totals.TotalsJournal;
import io.podium.counter.totals.TotalsKeys;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One partition's totals, which are at least as new as {@code progress}.
 *
 * @param table what its task holds in memory, if that runs here
 */
record StoredTotals(
        ByteReader store,
        Supplier<ByteReader> buckets,
        @Nullable ActiveTable table,
        Progress progress) {

    private static final int MAX_PAGE_VIDEOS = 2000;
    private static final int MAX_PAGE_BYTES = 512 << 10;

    VideoCount count(VideoId video, Country country) {
        PackedCounts.Row row = new PackedCounts(totals(List.of(video)).get(0).getCounts())
                .rows().stream()
                        .filter(candidate -> candidate.country() == country.number())
                        .findAny()
                        .orElse(new PackedCounts.Row(country.number(), new long[Window.COUNT]));
        return new VideoCount(
                video,
                row.in(Window.HOUR),
                row.in(Window.DAY),
                row.in(Window.WEEK),
                row.in(Window.MONTH),
                row.in(Window.ALL),
                Instant.ofEpochMilli(progress.getAppliedMillis()));
    }

    List<Incident> incidents() {
        return ByteStore.parse(Incidents.parser(), store.get(TotalsKeys.incidents()))
                .getIncidentsList();
    }

    /** A title may be the very reason that a video was hidden. */
    Details publicDetails(VideoId video) {
        Details details = Catalogue.detailsOf(video, store);
        return details.getPrivate() || store.get(CatalogueKeys.hidden(video)) != null
                ? Details.getDefaultInstance()
                : details;
    }

    List<TopKList> share(WantedList wanted, Instant now) {
        if (table == null) {
            throw new IllegalStateException("Only a partition's owner knows its recent changes");
        }
        return ChannelShare.of(wanted, table, store, progress.getAppliedMillis(), now);
    }

    Answer answer(Query query) {
        long appliedPastMillis = Math.max(
                query.getSeries().getAppliedPastMillis(), query.getVoids().getAppliedPastMillis());
        if (progress.getAppliedMillis() <= appliedPastMillis) {
            return Answer.newBuilder().setPending(true).build();
        }
        return query.hasVoids()
                ? VoidPages.read(query.getVoids(), store)
                : new SeriesReader(store, buckets.get(), table, progress).answer(query.getSeries());
    }

    ScanPage scan(ScanQuestion question, int partitions) {
        List<VideoId> videos = (question.getHiddenOnly()
                        ? keys(start(question), CatalogueKeys.afterHidden())
                        : videoKeys(start(question)))
                .stream().limit(MAX_PAGE_VIDEOS).map(TotalsKeys::video).toList();
        ScanPage.Builder page = ScanPage.newBuilder();
        int bytes = 0;
        int read = 0;
        for (List<VideoId> shard : videos.stream()
                .collect(Collectors.groupingBy(video -> Shards.of(video.hash()), TreeMap::new, Collectors.toList()))
                .values()) {
            Iterator<VideoTotals> totals = totals(shard).iterator();
            for (VideoId video : shard) {
                VideoTotals own = totals.next();
                ScannedVideo scanned = describe(video, own);
                // An erased video keeps a record with nothing in it.
                if (scanned.getTotalsCount() > 0
                        || scanned.hasDetails()
                        || scanned.getHidden()
                        || own.getBaselinesCount() > 0) {
                    page.addVideos(scanned);
                }
                bytes += scanned.getSerializedSize();
                if (++read == MAX_PAGE_VIDEOS || bytes >= MAX_PAGE_BYTES) {
                    return page.setNext(question.toBuilder().setAfterVideoId(scanned.getVideoId()))
                            .build();
                }
            }
        }
        if (question.getPartition() + 1 < partitions) {
            page.setNext(question.toBuilder()
                    .setPartition(question.getPartition() + 1)
                    .clearAfterVideoId());
        }
        return page.build();
    }

    /** The journal is read first, so a video that gets its first record meanwhile is in one or the other. */
    private Collection<byte[]> videoKeys(byte[] from) {
        NavigableSet<byte[]> keys = new TreeSet<>(Arrays::compareUnsigned);
        for (int shard = TotalsKeys.shardOf(from); shard < Shards.COUNT && keys.size() < MAX_PAGE_VIDEOS; shard++) {
            keys.addAll(TotalsJournal.keysOf(store, shard).tailSet(from));
            keys.addAll(keys(
                    shard == TotalsKeys.shardOf(from) ? from : TotalsKeys.beforeShard(shard),
                    TotalsKeys.beforeShard(shard + 1)));
        }
        return keys;
    }

    private Collection<byte[]> keys(byte[] from, byte[] to) {
        return store.first(MAX_PAGE_VIDEOS, from, to).stream()
                .map(ByteStore.Item::key)
                .toList();
    }

    private static byte[] start(ScanQuestion question) {
        if (question.getAfterVideoId().isEmpty()) {
            return question.getHiddenOnly() ? CatalogueKeys.beforeHidden() : TotalsKeys.beforeShard(0);
        }
        VideoId last = VideoId.ofUtf8(question.getAfterVideoId());
        return ByteStore.after(question.getHiddenOnly() ? CatalogueKeys.hidden(last) : TotalsKeys.of(last));
    }

    private ScannedVideo describe(VideoId video, VideoTotals totals) {
        ScannedVideo.Builder scanned =
                ScannedVideo.newBuilder().setVideoId(video.toByteString()).setHidden(totals.getHidden());
        if (totals.getHasDetails() || totals.getPrivate() || !totals.getFacets().isEmpty()) {
            scanned.setDetails(Catalogue.detailsOf(video, store));
        }
        long withoutCountry = 0;
        for (PackedCounts.Row row : new PackedCounts(totals.getCounts()).rows()) {
            int country = row.country();
            long views = row.in(Window.ALL);
            withoutCountry += country == Country.WORLD.number() ? views : -views;
            if (country != Country.WORLD.number() && views > 0) {
                scanned.addTotalsBuilder().setCountry(country).setViews(views);
            }
        }
        if (withoutCountry > 0) {
            scanned.addTotalsBuilder(0).setViews(withoutCountry);
        }
        return scanned.build();
    }

    /** Of videos in one shard. A standby has no table, and reads through the shard's journal. */
    private List<VideoTotals> totals(List<VideoId> videos) {
        List<VideoTotals> known = table == null
                ? List.of()
                : videos.stream()
                        .flatMap(video -> table.totalsOf(video, store).stream())
                        .toList();
        return known.size() == videos.size() ? known : TotalsJournal.read(store, videos);
    }
}

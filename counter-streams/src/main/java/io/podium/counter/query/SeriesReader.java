package io.podium.counter.query;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.Window;
import io.podium.core.list.ListFilter;
import io.podium.core.proto.CounterProto.BucketsMark;
import io.podium.core.proto.CounterProto.Progress;
import io.podium.core.proto.CounterProto.VideoTotals;
import io.podium.core.proto.QueriesProto.Answer;
import io.podium.core.proto.QueriesProto.Series;
import io.podium.core.proto.QueriesProto.SeriesQuestion;
import io.podium.core.proto.ViewsProto.VoidRecord;
import io.podium.core.proto.ViewsProto.VoidSpan;
import io.podium.counter.catalogue.Facets;
import io.podium.counter.catalogue.IndexRange;
import io.podium.counter.history.DayReader;
import io.podium.counter.history.DaySpan;
import io.podium.counter.journal.Expiry;
import io.podium.counter.journal.PageKeys;
import io.podium.counter.journal.PageRange;
import io.podium.counter.journal.PageStore;
import io.podium.counter.journal.Voids;
import io.podium.counter.rank.Boards;
import io.podium.counter.rank.ListIds;
import io.podium.counter.tally.ByteReader;
import io.podium.counter.tally.LogTime;
import io.podium.counter.tally.Pages;
import io.podium.counter.tally.Positions;
import io.podium.counter.tally.Shards;
import io.podium.counter.totals.ActiveTable;
import io.podium.counter.totals.PackedCounts;
import io.podium.counter.totals.TotalsJournal;
import io.podium.counter.totals.TotalsKeys;
import java.util.BitSet;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads one partition's part of a series, from a query's thread. It reads what is committed, and answers only if that is
 * the end of a step and has not changed meanwhile. So the answer is exact for its instant, and otherwise pending.
 *
 * @param table what the partition's task holds in memory, if that runs here
 */
public record SeriesReader(
        ByteReader store, ByteReader buckets, @Nullable ActiveTable table, Progress progress) {
    public static final int MAX_POINTS = 2000;

    /** In one partition. */
    private static final int MAX_CHANNEL_VIDEOS = 20_000;

    private static final long PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(1500);
    private static final long BYTES_BETWEEN_LOOKS_AT_THE_CLOCK = 4 << 20;
    private static final Answer PENDING = Answer.newBuilder().setPending(true).build();

    public Answer answer(SeriesQuestion question) {
        if (progress.getChangedMillis() > progress.getAppliedMillis()) {
            return PENDING;
        }
        List<VideoId> videos = videosOf(question);
        if (videos.size() > MAX_CHANNEL_VIDEOS) {
            return refusal("The channel has more than " + MAX_CHANNEL_VIDEOS
                    + " videos in one partition, which is too many to add up.");
        }
        Map<VideoId, VideoTotals> totals = totalsOf(videos);
        if (question.hasChannel()) {
            // That a video is in a channel is one of its details.
            totals.values().removeIf(own -> own.getHidden() || own.getPrivate());
        }
        BitSet countries = ListIds.countriesOf(Country.ofNumber(question.getCountry()), ListFilter.NONE);
        return switch (question.getSplit()) {
            case DAY ->
                byDay(
                        totals,
                        new DaySpan(
                                Math.toIntExact(question.getStart()), Math.toIntExact(question.getEnd()), countries));
            case COUNTRY_AND_WINDOW -> byCountry(totals.values());
            default -> isUnchanged() ? fromBuckets(totals.keySet(), question) : PENDING;
        };
    }

    private List<VideoId> videosOf(SeriesQuestion question) {
        if (!question.hasChannel()) {
            return List.of(VideoId.ofUtf8(question.getVideoId()));
        }
        IndexRange range = new IndexRange.Labelled(Facets.channelLabel(question.getChannel()));
        return store.first(MAX_CHANNEL_VIDEOS + 1, range.from(), range.to()).stream()
                .map(entry -> range.videoOf(entry.key()))
                .toList();
    }

    /** In the order given. The table saves reading the journal, while it holds nothing that is not committed. */
    private Map<VideoId, VideoTotals> totalsOf(List<VideoId> videos) {
        Map<VideoId, VideoTotals> totals = new LinkedHashMap<>();
        if (table != null && table.version().get() == progress.getVersion()) {
            videos.forEach(video -> table.totalsOf(video, store).ifPresent(own -> totals.put(video, own)));
            if (totals.size() == videos.size() && table.version().get() == progress.getVersion()) {
                return totals;
            }
            totals.clear();
        }
        videos.stream()
                .collect(Collectors.groupingBy(video -> Shards.of(video.hash()), TreeMap::new, Collectors.toList()))
                .values()
                .forEach(shard -> {
                    Iterator<VideoTotals> read =
                            TotalsJournal.read(store, shard).iterator();
                    shard.forEach(video -> totals.put(video, read.next()));
                });
        return totals;
    }

    private Answer byDay(Map<VideoId, VideoTotals> totals, DaySpan span) {
        long[] views = points(span.firstDay(), span.endDay(), 1);
        DayReader days = new DayReader(store, progress.getDays());
        DaySpan kept = span.keptIn(progress.getDays().getCoverage());
        totals.forEach((video, own) -> days.forEach(
                video,
                new PackedCounts(own.getCounts()),
                kept,
                (day, rollup, country, more) -> views[day - span.firstDay()] += more));
        return isUnchanged() ? answer(views, Series.newBuilder()) : PENDING;
    }

    private Answer byCountry(Collection<VideoTotals> totals) {
        long[] views = new long[Country.NUMBERS * Window.COUNT];
        for (VideoTotals own : totals) {
            for (PackedCounts.Row row : new PackedCounts(own.getCounts()).rows()) {
                Window.EVERY.forEach(window -> views[Boards.listOf(row.country(), window)] += row.in(window));
            }
        }
        return Expiry.hoursAreCurrent(progress) && isUnchanged() ? answer(views, Series.newBuilder()) : PENDING;
    }

    /** This may take longer than a step. The mark says which pages to leave out, and whether any has been rewritten. */
    private Answer fromBuckets(Set<VideoId> videos, SeriesQuestion question) {
        BucketsMark mark = PageStore.markOf(buckets);
        if (mark.getAppliedMillis() != progress.getAppliedMillis()) {
            return PENDING;
        }
        Series.Builder series = Series.newBuilder();
        boolean voidable = question.getSplit() == SeriesQuestion.Split.VOIDABLE;
        boolean minutes = question.getSplit() == SeriesQuestion.Split.MINUTE;
        long stepMillis = voidable ? Long.MAX_VALUE : minutes ? LogTime.MINUTE : LogTime.HOUR;
        if (voidable) {
            VoidRecord.Builder reach = Voids.reach(
                    VoidSpan.newBuilder()
                            .setFromMillis(question.getStart())
                            .setToMillis(question.getEnd())
                            .build(),
                    mark.getAppliedMillis());
            series.setFromMillis(reach.getFromMillis()).setUntilMillis(reach.getToMillis());
        } else {
            series.setFromMillis((minutes ? Window.DAY : Window.MONTH).fromMillis(progress.getTargetMillis()))
                    .setUntilMillis(question.getEnd());
        }
        long startMillis = voidable ? series.getFromMillis() : question.getStart();
        long[] views = voidable ? new long[1] : points(startMillis, question.getEnd(), stepMillis);
        PageRange range = PageRange.of(Math.max(startMillis, series.getFromMillis()), series.getUntilMillis(), videos);
        Pages.IdTest wanted = videos.size() == 1
                ? videos.iterator().next()::isSpelledBy
                : (ids, from, to) -> videos.contains(VideoId.stored(ids, from, to));
        long deadlineNanos = System.nanoTime() + PATIENCE_NANOS;
        for (byte[] cursor = videos.isEmpty() ? null : PageRange.START; cursor != null; ) {
            if (System.nanoTime() - deadlineNanos > 0) {
                return refusal("The span holds too many views to be read in time. Ask for a shorter one.");
            }
            cursor = range.walk(buckets, cursor, BYTES_BETWEEN_LOOKS_AT_THE_CLOCK, (key, page) -> {
                if (!page.getRollup() && PageKeys.number(key) < mark.getEndPage()) {
                    int point = (int) ((page.getTimeMillis() - startMillis) / stepMillis);
                    Pages.forEach(
                            page,
                            wanted,
                            (country, more) -> views[point] +=
                                    question.getCountry() == 0 || question.getCountry() == country ? more : 0);
                }
            });
        }
        return PageStore.markOf(buckets).getRewrites() == mark.getRewrites() ? answer(views, series) : PENDING;
    }

    private static long[] points(long start, long end, long step) {
        long points = Math.floorDiv(Math.subtractExact(end, start) + step - 1, step);
        if (points < 0 || points > MAX_POINTS) {
            throw new IllegalArgumentException("A series has at most " + MAX_POINTS + " points");
        }
        return new long[(int) points];
    }

    private boolean isUnchanged() {
        return Positions.parse(Progress.parser(), store.get(TotalsKeys.progress()))
                        .getVersion()
                == progress.getVersion();
    }

    private Answer answer(long[] views, Series.Builder series) {
        IntStream.range(0, views.length)
                .filter(key -> views[key] != 0)
                .forEach(key -> series.addKeys(key).addViews(views[key]));
        return Answer.newBuilder()
                .setToMillis(progress.getAppliedMillis())
                .setCoverage(progress.getDays().getCoverage())
                .setSeries(series.setUnchangedSinceMillis(progress.getChangedMillis()))
                .build();
    }

    private static Answer refusal(String reason) {
        return Answer.newBuilder().setRefusal(reason).build();
    }
}

package io.podium.counter.journal;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.Window;
import io.podium.core.proto.CounterProto.Progress;
import io.podium.core.proto.DeltasProto.Page;
import io.podium.core.proto.ViewsProto.Command;
import io.podium.core.proto.ViewsProto.VoidSpan;
import io.podium.counter.tally.ByteStore;
import io.podium.counter.tally.LogTime;
import io.podium.counter.tally.Pages;
import io.podium.counter.tally.Shards;
import io.podium.counter.totals.Changes;
import io.podium.counter.totals.Totals;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * Takes a video's views out of the buckets in a span, and the same amounts out of its totals.
 *
 * <p>Removing only what the buckets hold keeps them equal to the totals, so later expiry leaves no phantom views. What a
 * void reaches depends on which buckets exist, so it is applied in a step that ends with its own epoch, whatever the schedule.
 */
public final class Voids {
    /** Looking at a bucket is counted as this many bytes of pages, and a slice reads this many for each video it may touch. */
    private static final int UNIT_BYTES = 256;

    private final PageStore pages;
    private final Totals totals;
    private final int sliceVideos;
    /** The void in progress has dealt with every bucket before this time. */
    private long cursorMillis;

    public Voids(PageStore pages, Totals totals, Progress saved, int sliceVideos) {
        this.pages = pages;
        this.totals = totals;
        this.sliceVideos = sliceVideos;
        this.cursorMillis = saved.getVoidCursorMillis();
    }

    public void saveTo(Progress.Builder progress) {
        progress.setVoidCursorMillis(cursorMillis);
    }

    /** Does one slice of a void, and says whether it is finished. */
    public boolean apply(Command command, long nowMillis) {
        VideoId video = VideoId.ofUtf8(command.getVideoId());
        VoidSpan span = command.getVoidSpan();
        long dayStart = Window.DAY.fromMillis(nowMillis);
        long endMillis = Math.min(span.getToMillis(), nowMillis);
        long time = Math.max(cursorMillis, Math.max(span.getFromMillis(), Window.MONTH.fromMillis(nowMillis)));
        Changes changes = new Changes(sliceVideos);
        for (long bytes = 0; time < endMillis && bytes < (long) UNIT_BYTES * sliceVideos; bytes += UNIT_BYTES) {
            boolean minute = time >= dayStart;
            long bucket = LogTime.floor(time, minute ? LogTime.MINUTE : LogTime.HOUR);
            int windows = Changes.windowsCovering(bucket, nowMillis);
            bytes += empty(
                    minute ? PageKeys.MINUTE : PageKeys.HOUR,
                    bucket,
                    video,
                    country -> span.getCountry() == Country.WORLD.number() || country == span.getCountry(),
                    (country, views) -> changes.subtract(video, Changes.key(windows, country), views));
            time = minute ? bucket + LogTime.MINUTE : Math.min(bucket + LogTime.HOUR, dayStart);
        }
        totals.apply(changes);
        cursorMillis = time < endMillis ? time : 0;
        return time >= endMillis;
    }

    /** Returns how many bytes of pages it read. */
    long empty(byte kind, long bucket, VideoId video, IntPredicate countries, Pages.CellVisitor removed) {
        return empty(kind, bucket, Shards.of(video.hash()), video, countries, removed)
                + empty(kind, bucket, PageKeys.MIXED, video, countries, removed);
    }

    private long empty(
            byte kind, long bucket, int shard, VideoId video, IntPredicate countries, Pages.CellVisitor removed) {
        List<ByteStore.Item> rewritten = new ArrayList<>();
        long bytes = 0;
        try (ByteStore.Scan scan = pages.scan(
                PageKeys.key(kind, bucket, shard, PageKeys.COMBINED, 0),
                PageKeys.key(kind, bucket, shard + 1, PageKeys.COMBINED, 0))) {
            while (scan.hasNext()) {
                ByteStore.Item item = scan.next();
                bytes += item.value().length;
                Pages.zero(PageStore.parse(item), video, countries, removed)
                        .map(Page::toByteArray)
                        .ifPresent(value -> rewritten.add(new ByteStore.Item(item.key(), value)));
            }
        }
        rewritten.forEach(pages::replace);
        return bytes;
    }
}

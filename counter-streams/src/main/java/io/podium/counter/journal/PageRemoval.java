package io.podium.counter.journal;

import com.google.protobuf.ByteString;
import io.podium.core.VideoId;
import io.podium.core.proto.CounterProto.Progress;
import io.podium.core.proto.DeltasProto.Page;
import io.podium.counter.tally.ByteStore;
import io.podium.counter.tally.Pages;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Takes one video's counts out of the buckets. Removing only what they hold keeps them equal to the totals. */
public final class PageRemoval {
    /** A slice reads this many bytes of pages for each video that it might otherwise count. */
    private static final int BYTES_PER_VIDEO = 256;

    /** Told of views that have been taken out. */
    interface Taken {
        void accept(long timeMillis, int country, long views);
    }

    /** @param rollups whether to take those too */
    record Target(VideoId video, long fromMillis, long toMillis, IntPredicate countries, boolean rollups) {}

    private final PageStore pages;
    private final long sliceBytes;
    private byte[] cursor;

    public PageRemoval(PageStore pages, Progress saved, int sliceVideos) {
        this.pages = pages;
        this.sliceBytes = (long) BYTES_PER_VIDEO * sliceVideos;
        this.cursor = saved.getRemovalCursor().toByteArray();
    }

    public void saveTo(Progress.Builder progress) {
        progress.setRemovalCursor(ByteString.copyFrom(cursor));
    }

    /** Does one slice, and says whether it was the last. Until then it must be given the same target. */
    boolean takeSome(Target target, Taken taken) {
        byte[] next = take(target, cursor, sliceBytes, taken);
        cursor = next == null ? PageRange.START : next;
        return next == null;
    }

    /** For a span of one bucket. */
    void takeAll(Target target, Taken taken) {
        take(target, PageRange.START, Long.MAX_VALUE, taken);
    }

    private byte @Nullable [] take(Target target, byte[] from, long maxBytes, Taken taken) {
        List<Runnable> writes = new ArrayList<>();
        Pages.IdTest isOwn = target.video()::isSpelledBy;
        byte[] next = PageRange.of(target.fromMillis(), target.toMillis(), List.of(target.video()))
                .walk(pages.reader(), from, maxBytes, (key, page) -> {
                    if (target.rollups() || !page.getRollup()) {
                        Pages.without(page, isOwn, target.countries())
                                .ifPresent(rest -> writes.add(() -> {
                                    Pages.forEach(page, isOwn, (country, views) -> {
                                        if (target.countries().test(country)) {
                                            taken.accept(page.getTimeMillis(), country, views);
                                        }
                                    });
                                    replace(key, rest);
                                }));
                    }
                });
        writes.forEach(Runnable::run);
        return next;
    }

    private void replace(byte[] key, Page rest) {
        if (rest.getViewsCount() == 0) {
            pages.delete(key);
        } else {
            pages.replace(new ByteStore.Item(key, rest.toByteArray()));
        }
    }
}

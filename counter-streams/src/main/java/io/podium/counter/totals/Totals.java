package io.podium.counter.totals;

import io.podium.core.VideoId;
import io.podium.core.Window;
import io.podium.core.proto.CounterProto.VideoTotals;
import io.podium.core.proto.ViewsProto.Baseline;
import io.podium.core.proto.ViewsProto.Command;
import io.podium.counter.model.Rules;
import io.podium.counter.rank.Boards;
import io.podium.counter.tally.ByteStore;
import io.podium.counter.tally.Cells;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Each video's rolling count per country and window. Every change passes through here, so the leaders hear of all. */
public final class Totals {

    private final ByteStore store;
    private final TotalsCache cache;
    private final Boards boards;
    private final Rules rules;
    private final Cells scratch = new Cells(Changes.KEY_SPACE);
    private final CountChanges pending = new CountChanges();
    private boolean ready;
    /** While a refill runs, its scan has passed every key below this. */
    private byte @Nullable [] refillCursor;

    public Totals(ByteStore store, ActiveTable table, Boards boards, Rules rules) {
        this.store = store;
        this.cache = new TotalsCache(store, table, rules.activeBytes());
        this.boards = boards;
        this.rules = rules;
    }

    /** Nothing but {@link #recover} may be called before this is true. */
    public boolean isReady() {
        return ready;
    }

    /** Does one slice of what follows a start: replaying the journal, and then rebuilding the leaders. */
    public void recover() {
        cache.recover(rules.sliceVideos());
        if (cache.isRecovered()) {
            for (VideoId video : boards.restore()) {
                forEachListed(
                        cache.peek(video),
                        country -> true,
                        (country, window, before, after) ->
                                boards.update(Boards.listOf(country, window), video, before, after));
            }
            ready = true;
        }
    }

    public void apply(Changes changes) {
        boolean small = changes.videoCount() <= rules.writeThroughVideos();
        cache.update(changes.tally(), scratch, small, this::change);
    }

    private void change(VideoId video, ActiveVideo totals, Cells cells) {
        boolean listed = isListed(totals.rest());
        boolean scanned = isScanned(video);
        pending.add(cells);
        totals.apply(pending, (country, window, before, after) -> {
            if (listed) {
                rank(Boards.listOf(country, window), video, scanned, before, after);
            }
        });
    }

    /** Applies a command other than a void or a correction. */
    public void apply(Command command) {
        VideoId video = VideoId.ofUtf8(command.getVideoId());
        cache.writeThrough(video, totals -> {
            VideoTotals.Builder rest = totals.rest().toBuilder();
            if (command.hasBaseline()) {
                scratch.clear();
                scratch.add(
                        Changes.key(
                                Changes.bit(Window.ALL), command.getBaseline().getCountry()),
                        replaceBaseline(rest, command.getBaseline()));
                change(video, totals, scratch);
            } else if (command.hasHidden()) {
                rest.setHidden(command.getHidden());
                putOrDelete(TotalsKeys.hidden(video), new byte[0], command.getHidden());
            } else {
                byte[] details = command.getDetails().toByteArray();
                rest.setHasDetails(details.length > 0);
                putOrDelete(TotalsKeys.details(video), details, details.length > 0);
            }
            replaceRest(video, totals, rest.build());
        });
    }

    private void replaceRest(VideoId video, ActiveVideo totals, VideoTotals rest) {
        if (isListed(totals.rest()) != isListed(rest)) {
            boolean enters = isListed(rest);
            boolean scanned = isScanned(video);
            totals.forEach(
                    country -> true,
                    pending.scratchRow(),
                    (country, window, none, views) -> rank(
                            Boards.listOf(country, window), video, scanned, enters ? 0 : views, enters ? views : 0));
        }
        totals.setRest(rest);
    }

    /** Returns by how much the baseline changed. */
    private static long replaceBaseline(VideoTotals.Builder totals, Baseline baseline) {
        for (int i = 0; i < totals.getBaselinesCount(); i++) {
            Baseline old = totals.getBaselines(i);
            if (old.getCountry() == baseline.getCountry()) {
                totals.setBaselines(i, baseline);
                return baseline.getViews() - old.getViews();
            }
        }
        totals.addBaselines(baseline);
        return baseline.getViews();
    }

    private void rank(int list, VideoId video, boolean scanned, long before, long after) {
        boards.update(list, video, before, after);
        if (scanned) {
            boards.updateRefill(list, video, before, after);
        }
    }

    /** To the leaders, a video that is not listed has no views. Its counts go on all the same. */
    private boolean isListed(VideoTotals totals) {
        return !totals.getHidden() && (totals.getHasDetails() || !rules.knownVideosOnly());
    }

    private boolean isScanned(VideoId video) {
        return refillCursor != null && Arrays.compareUnsigned(TotalsKeys.of(video), refillCursor) < 0;
    }

    public VideoTotals of(VideoId video) {
        return cache.peek(video).toTotals().build();
    }

    private void putOrDelete(byte[] key, byte[] value, boolean keep) {
        if (keep) {
            store.put(key, value);
        } else {
            store.delete(key);
        }
    }

    public boolean isRefilling() {
        return refillCursor != null;
    }

    /** Starts a refill if a heap needs one and none is running, and says whether it did. */
    public boolean startRefill() {
        if (refillCursor != null || !boards.startRefill()) {
            return false;
        }
        refillCursor = TotalsKeys.beforeShard(0);
        return true;
    }

    /** Scans one more slice of videos for the refill that is running. */
    public void refill() {
        refillCursor = cache.walk(
                Objects.requireNonNull(refillCursor),
                rules.sliceVideos(),
                (video, totals) -> forEachListed(
                        totals,
                        boards::isRefilling,
                        (country, window, before, after) ->
                                boards.updateRefill(Boards.listOf(country, window), video, before, after)));
        if (refillCursor == null) {
            boards.finishRefill();
        }
    }

    private void forEachListed(ActiveVideo totals, IntPredicate countries, PackedCounts.Listener listener) {
        if (isListed(totals.rest())) {
            totals.forEach(countries, pending.scratchRow(), listener);
        }
    }
}

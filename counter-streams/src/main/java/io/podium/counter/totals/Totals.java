package io.podium.counter.totals;

import io.podium.core.VideoId;
import io.podium.core.Window;
import io.podium.core.catalogue.DetailsEdit;
import io.podium.core.proto.CounterProto.VideoTotals;
import io.podium.core.proto.ViewsProto.Baseline;
import io.podium.core.proto.ViewsProto.Command;
import io.podium.core.proto.ViewsProto.Details;
import io.podium.counter.catalogue.Catalogue;
import io.podium.counter.catalogue.Facets;
import io.podium.counter.catalogue.IndexRange;
import io.podium.counter.model.Rules;
import io.podium.counter.rank.BoardIndex;
import io.podium.counter.rank.Boards;
import io.podium.counter.rank.RankedVideo;
import io.podium.counter.tally.ByteStore;
import io.podium.counter.tally.Cells;
import io.podium.counter.tally.Shards;
import io.podium.counter.tally.Tally;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Each video's rolling count per country and window. Every change passes through here, so the leaders hear of all. */
public final class Totals implements RankedVideo.Walker {

    private final ByteStore store;
    private final TotalsCache cache;
    private final RecentChanges recent;
    private final AtomicLong version;
    private final List<TotalsWatcher> watchers = new ArrayList<>();
    private final Catalogue catalogue;
    private final Boards boards;
    private final BoardIndex filtered;
    private final Rules rules;
    private final Cells scratch = new Cells(Changes.KEY_SPACE);
    private final CountChanges pending = new CountChanges();
    private boolean ready;
    /** While a refill runs, its scan has passed every key below this. */
    private byte @Nullable [] refillCursor;

    public Totals(ByteStore store, ActiveTable table, Catalogue catalogue, Boards boards, Rules rules) {
        this.store = store;
        this.cache = new TotalsCache(store, table, rules.activeBytes());
        this.recent = table.recent();
        this.version = table.version();
        this.catalogue = catalogue;
        this.boards = boards;
        this.filtered = boards.filtered().index();
        this.rules = rules;
    }

    public void watch(TotalsWatcher watcher) {
        watchers.add(watcher);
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
                ActiveVideo totals = cache.peek(video);
                forEachListed(
                        totals,
                        country -> true,
                        (country, window, before, after) ->
                                boards.update(Boards.listOf(country, window), video, before, after));
                if (isListed(totals.rest())) {
                    moveInFiltered(video, totals, true);
                }
            }
            ready = true;
        }
    }

    public void apply(Changes changes) {
        update(changes, this::change);
    }

    /** For an import, which names a video once. So its videos are written at once, and take no room among the active ones. */
    public void applyImported(Changes changes) {
        Tally tally = changes.tally();
        if (tally.videoCount() > 0) {
            asOneEdit(channels -> tally.forEach(scratch, (index, cells) -> {
                VideoId video = tally.video(index);
                writeThrough(video, channels, totals -> change(video, totals, cells));
            }));
        }
    }

    /** Queries cannot work back past an edit, so they are told which channels it concerned. */
    private void asOneEdit(Consumer<LongSet> edits) {
        LongSet channels = new LongOpenHashSet();
        version.incrementAndGet();
        recent.beginEdit();
        edits.accept(channels);
        recent.edited(channels);
    }

    private void writeThrough(VideoId video, LongSet channels, Consumer<ActiveVideo> edit) {
        cache.writeThrough(video, totals -> {
            channels.add(totals.facets().channel());
            edit.accept(totals);
            channels.add(totals.facets().channel());
        });
    }

    /** For changes that only move an open day's views to where days are filed, which no list need hear of. */
    public void applyUnseen(Changes changes) {
        update(changes, (video, totals, cells) -> {
            pending.add(cells);
            totals.apply(pending, (country, window, before, after) -> {});
        });
    }

    private void update(Changes changes, TotalsCache.Update update) {
        version.addAndGet(changes.videoCount());
        Tally tally = changes.tally();
        cache.update(tally, scratch, changes.videoCount() <= rules.writeThroughVideos(), (video, totals, cells) -> {
            recent.counting(tally, video);
            update.apply(video, totals, cells);
        });
        recent.counted(tally);
    }

    private void change(VideoId video, ActiveVideo totals, Cells cells) {
        boolean listed = isListed(totals.rest());
        boolean scanned = isScanned(video);
        boolean selected = listed && filtered.select(totals.facets());
        pending.add(cells);
        totals.apply(pending, (country, window, before, after) -> {
            if (listed) {
                rank(Boards.listOf(country, window), video, scanned, before, after);
            }
            if (selected) {
                filtered.update(Boards.listOf(country, window), video, before, after);
            }
        });
        if (selected) {
            filtered.finish(video, totals);
        }
        for (int i = 0; listed && i < watchers.size(); i++) {
            watchers.get(i).counted(video, totals, cells);
        }
    }

    /** Applies details, hiding, baselines, and what an erasure does to the totals. */
    public void apply(List<Command> commands) {
        if (!commands.isEmpty()) {
            asOneEdit(channels -> commands.forEach(command -> {
                VideoId video = VideoId.ofUtf8(command.getVideoId());
                editOf(video, command).ifPresent(edit -> writeThrough(video, channels, edit));
            }));
        }
    }

    /** What the command does to its video's totals; empty if it is known to do nothing. */
    private Optional<Consumer<ActiveVideo>> editOf(VideoId video, Command command) {
        if (command.hasBaseline()) {
            return Optional.of(totals -> setBaseline(video, totals, command.getBaseline()));
        }
        if (command.hasErased()) {
            return Optional.of(totals -> erase(video, totals));
        }
        if (command.hasHidden()) {
            return Optional.of(totals -> setHidden(video, totals, command.getHidden()));
        }
        return catalogue
                .edit(video, DetailsEdit.of(command))
                .map(details -> totals -> setDetails(video, totals, details));
    }

    private void setBaseline(VideoId video, ActiveVideo totals, Baseline baseline) {
        VideoTotals.Builder rest = totals.rest().toBuilder();
        scratch.clear();
        scratch.add(Changes.key(Changes.bit(Window.ALL), baseline.getCountry()), replaceBaseline(rest, baseline));
        change(video, totals, scratch);
        totals.describe(rest.build(), totals.facets());
    }

    private void erase(VideoId video, ActiveVideo totals) {
        setHidden(video, totals, true);
        catalogue.edit(video, DetailsEdit.ERASE_WITH_FLAGS).ifPresent(none -> setDetails(video, totals, none));
        totals.clear();
        catalogue.turnHidden(video, false);
        totals.describe(VideoTotals.getDefaultInstance(), Facets.NONE);
    }

    private void setHidden(VideoId video, ActiveVideo totals, boolean hidden) {
        if (hidden != totals.rest().getHidden()) {
            catalogue.turnHidden(video, hidden);
            relist(video, totals, totals.rest().toBuilder().setHidden(hidden).build(), totals.facets());
        }
    }

    private void setDetails(VideoId video, ActiveVideo totals, Details details) {
        Facets facets = Facets.of(details);
        catalogue.reindex(video, totals.facets(), facets);
        VideoTotals.Builder rest = totals.rest().toBuilder()
                .setHasDetails(DetailsEdit.describes(details))
                .setPrivate(details.getPrivate());
        relist(video, totals, rest.build(), facets);
    }

    /** The video leaves the lists that it no longer belongs in, and enters the others, with all of its views. */
    private void relist(VideoId video, ActiveVideo totals, VideoTotals rest, Facets facets) {
        boolean was = isListed(totals.rest());
        boolean is = isListed(rest);
        if (was != is) {
            boolean scanned = isScanned(video);
            totals.forEach(
                    country -> true,
                    pending.scratchRow(),
                    (country, window, none, views) ->
                            rank(Boards.listOf(country, window), video, scanned, is ? 0 : views, is ? views : 0));
        }
        boolean moves = was != is || !facets.equals(totals.facets());
        if (was && moves) {
            moveInFiltered(video, totals, false);
        }
        for (int i = 0; moves && i < watchers.size(); i++) {
            watchers.get(i).relisted(video, was ? totals.facets() : null, is ? facets : null);
        }
        totals.describe(rest, facets);
        if (is && moves) {
            moveInFiltered(video, totals, true);
        }
    }

    private void moveInFiltered(VideoId video, ActiveVideo totals, boolean enters) {
        if (filtered.select(totals.facets())) {
            totals.forEach(
                    country -> true,
                    pending.scratchRow(),
                    (country, window, none, views) -> filtered.update(
                            Boards.listOf(country, window), video, enters ? 0 : views, enters ? views : 0));
            filtered.finish(video, enters ? totals : null);
        }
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
        return !totals.getHidden() && !totals.getPrivate() && (totals.getHasDetails() || !rules.knownVideosOnly());
    }

    private boolean isScanned(VideoId video) {
        return refillCursor != null && Arrays.compareUnsigned(TotalsKeys.of(video), refillCursor) < 0;
    }

    public VideoTotals of(VideoId video) {
        return cache.peek(video).toTotals().build();
    }

    @Override
    public @Nullable RankedVideo listed(VideoId video) {
        ActiveVideo totals = cache.peek(video);
        return isListed(totals.rest()) ? totals : null;
    }

    /** Visits one shard's videos that may be listed. */
    public void forEachListed(int shard, BiConsumer<VideoId, RankedVideo> visitor) {
        cache.walk(TotalsKeys.beforeShard(shard), shard + 1, Integer.MAX_VALUE, ifListed(visitor));
    }

    /** Visits about this many videos, listed or not, from that key on. Returns the key to go on from, or null after the last. */
    public byte @Nullable [] walkCounts(byte[] from, int videos, BiConsumer<VideoId, PackedCounts> visitor) {
        return cache.walk(from, Shards.COUNT, videos, visitor::accept);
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
                Shards.COUNT,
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

    @Override
    public byte @Nullable [] walk(IndexRange range, byte[] from, int videos, BiConsumer<VideoId, RankedVideo> visitor) {
        BiConsumer<VideoId, ActiveVideo> ifListed = ifListed(visitor);
        if (range instanceof IndexRange.EveryVideo) {
            return cache.walk(from, Shards.COUNT, videos, ifListed);
        }
        byte[] next = from;
        try (ByteStore.Scan entries = store.scan(from, range.to())) {
            for (int read = 0; read < videos && entries.hasNext(); read++) {
                byte[] key = entries.next().key();
                VideoId video = range.videoOf(key);
                ifListed.accept(video, cache.peek(video));
                next = ByteStore.after(key);
            }
            return entries.hasNext() ? next : null;
        }
    }

    private BiConsumer<VideoId, ActiveVideo> ifListed(BiConsumer<VideoId, RankedVideo> visitor) {
        return (video, totals) -> {
            if (isListed(totals.rest())) {
                visitor.accept(video, totals);
            }
        };
    }

    private void forEachListed(ActiveVideo totals, IntPredicate countries, PackedCounts.Listener listener) {
        if (isListed(totals.rest())) {
            totals.forEach(countries, pending.scratchRow(), listener);
        }
    }
}

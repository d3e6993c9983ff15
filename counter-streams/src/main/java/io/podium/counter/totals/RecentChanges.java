package io.podium.counter.totals;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.Window;
import io.podium.counter.tally.Shards;
import io.podium.counter.tally.Tally;
import it.unimi.dsi.fastutil.longs.LongArraySet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * What has lately been done to one partition's totals, so that a query can work back from the present counts to those at a
 * recent instant. Partitions are at rest at different moments, and this is how they can answer for a common one at once.
 *
 * <p>It holds on to the steps' own tallies, and only while channels are being read, so counting pays nothing for it. The
 * stream thread replaces one immutable {@link Past}, and a reader compares those from before and after its read. Views are counted
 * shard by shard, so a read need not wait for a long step to end: it knows which of its videos the step has reached.
 */
public final class RecentChanges {
    private static final long KEEP_NANOS = TimeUnit.MINUTES.toNanos(2);

    /** Partitions that keep up are at most a step apart, and commit within another. */
    private static final int MAX_INSTANTS = 3;

    private static final int MAX_CELLS = 1 << 18;
    private static final int MAX_EVENTS = 256;

    private sealed interface Event {}

    /** The window's counts were those of this instant. */
    private record Reached(Window window, long toMillis) implements Event {}

    /** Keyed as in {@link Changes}. */
    private record Counted(Tally tally) implements Event {}

    /** Commands changed videos that are or were in these channels. */
    private record Edited(LongSet channels) implements Event {}

    /** The events, the latest first. */
    public static final class Past {
        private final List<Event> events;

        /** What is being counted after those events, if anything. The shards below {@link #shard} have it, and those above do not. */
        private final @Nullable Tally counting;

        private final int shard;

        private Past(List<Event> events) {
            this(events, null, 0);
        }

        private Past(List<Event> events, @Nullable Tally counting, int shard) {
            this.events = events;
            this.counting = counting;
            this.shard = shard;
        }

        /** Whether it is true of these videos' totals, if they were read between it and the later one. */
        @SuppressWarnings("ReferenceEquality") // Equal changes may follow each other.
        public boolean holdsUntil(@Nullable Past later, List<VideoId> videos) {
            if (counting == null || later == null) {
                return later == this;
            }
            return later.counting == counting
                    && videos.stream()
                            .mapToInt(video -> Shards.of(video.hash()))
                            .noneMatch(own -> own >= shard && own <= later.shard);
        }

        /**
         * For each instant that it can work back to, the videos' counts then.
         *
         * @param videos all of one channel's
         * @param views their present counts in these countries and this window
         */
        public Map<Long, long[]> rewind(
                long channel, List<VideoId> videos, long[] views, BitSet countries, Window window) {
            Map<Long, long[]> byInstant = new HashMap<>();
            long[] earlier = views.clone();
            IntPredicate keys = key -> (Changes.columnsOf(key) & Changes.bit(window)) != 0
                    && (countries.get(Country.WORLD.number()) || countries.get(Changes.countryOf(key)));
            for (int i = 0; counting != null && i < earlier.length; i++) {
                earlier[i] -= Shards.of(videos.get(i).hash()) < shard ? counting.sum(videos.get(i), keys) : 0;
            }
            for (Event event : events) {
                if (event instanceof Edited edited && edited.channels().contains(channel)) {
                    break;
                } else if (event instanceof Reached reached && reached.window() == window) {
                    byInstant.putIfAbsent(reached.toMillis(), earlier.clone());
                } else if (event instanceof Counted counted) {
                    Arrays.setAll(earlier, i -> earlier[i] - counted.tally().sum(videos.get(i), keys));
                }
            }
            return byInstant;
        }
    }

    /** Null during an edit. */
    private volatile @Nullable Past past = new Past(List.of());

    private volatile long keepUntilNanos = System.nanoTime();
    private List<Event> events = List.of();

    /** Null during an edit. Call it before and after a read, for {@link Past#holdsUntil}. */
    public @Nullable Past past() {
        keepUntilNanos = System.nanoTime() + KEEP_NANOS;
        return past;
    }

    /** Call it before each of the tally's videos is changed, and {@link #counted} after the last. */
    @SuppressWarnings("ReferenceEquality") // A tally is counted once.
    void counting(Tally tally, VideoId video) {
        Past present = past;
        int shard = Shards.of(video.hash());
        if (present == null || present.counting != tally || present.shard != shard) {
            past = new Past(events, tally, shard);
        }
    }

    void counted(Tally tally) {
        add(new Counted(tally));
    }

    /** {@link #edited} must follow. */
    void beginEdit() {
        past = null;
    }

    void edited(LongSet channels) {
        add(new Edited(channels));
    }

    /** No earlier instant can be worked back to. */
    public void forget() {
        events = List.of();
        past = new Past(events);
    }

    /** The window's counts are now those of this instant. */
    public void reached(Window window, long toMillis) {
        add(new Reached(window, toMillis));
    }

    private void add(Event latest) {
        List<Event> kept = new ArrayList<>();
        if (latest instanceof Reached || System.nanoTime() - keepUntilNanos < 0) {
            kept.add(latest);
            kept.addAll(events);
        }
        LongSet instants = new LongArraySet();
        int cells = 0;
        int useful = 0;
        for (int i = 0; i < Math.min(kept.size(), MAX_EVENTS) && cells <= MAX_CELLS; i++) {
            if (kept.get(i) instanceof Reached reached) {
                instants.add(reached.toMillis());
                useful = instants.size() <= MAX_INSTANTS ? i + 1 : useful;
            } else if (kept.get(i) instanceof Counted counted) {
                cells += counted.tally().cellCount();
            }
        }
        events = List.copyOf(kept.subList(0, useful));
        past = new Past(events);
    }
}

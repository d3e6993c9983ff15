package io.podium.counter.rank;

import io.podium.core.VideoId;
import io.podium.core.list.Ranking;
import io.podium.core.proto.CounterProto.PartialList;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The leading videos of one list in one partition, in bounded space.
 *
 * <p>It is a min-heap and a <em>ceiling</em>, a (views, id) rank. The invariant: <strong>the heap holds exactly the
 * videos that rank above the ceiling.</strong> A video that rises past the ceiling enters. If the heap then overflows,
 * its last video leaves and becomes the ceiling. A video that falls to the ceiling or below leaves. So the heap is always
 * the true top of the list, though expiry may leave it short; and whether a video is in it follows from its count alone,
 * so most updates end after two comparisons.
 */
final class Leaders {
    private static final class Entry {
        final Roster.Member member;
        final VideoId video;
        long views;
        int slot;

        Entry(Roster.Member member, long views) {
            this.member = member;
            this.video = member.video;
            this.views = views;
        }
    }

    private final Roster roster;
    /** By roster number, so that probing and removal touch no other object. */
    private final Int2ObjectMap<Entry> entries = new Int2ObjectOpenHashMap<>(4);

    private Entry[] heap = new Entry[4];
    private int size;
    private int depth;
    private Ranking.@Nullable Entry ceiling;
    private long ceilingViews;
    private boolean changed = true;

    /** Holds up to twice {@code depth} videos, so that half can expire before a refill is needed. */
    Leaders(int depth, Ranking.@Nullable Entry ceiling, Roster roster) {
        this.depth = depth;
        this.roster = roster;
        this.ceiling = ceiling;
        this.ceilingViews = ceiling == null ? 0 : ceiling.views();
    }

    /** Takes a change in a video's count. {@code before} must be the count that was last given for it, or 0. */
    void update(VideoId video, long before, long after) {
        boolean belongs = isAboveCeiling(video, after);
        if (isAboveCeiling(video, before)) {
            Entry entry = Objects.requireNonNull(entries.get(roster.member(video).number));
            if (belongs) {
                entry.views = after;
                settle(entry, entry.slot);
            } else {
                remove(entry);
            }
            changed = true;
        } else if (belongs) {
            insert(video, after);
            changed = true;
        }
    }

    private boolean isAboveCeiling(VideoId video, long views) {
        return views > ceilingViews
                || (views == ceilingViews && ceiling != null && video.compareTo(ceiling.video()) < 0);
    }

    private void insert(VideoId video, long views) {
        if (size == heap.length) {
            heap = Arrays.copyOf(heap, size + size / 2);
        }
        Entry entry = new Entry(roster.join(video), views);
        entries.put(entry.member.number, entry);
        settle(entry, size++);
        if (size > 2 * depth) {
            Entry last = heap[0];
            remove(last);
            ceiling = new Ranking.Entry(last.video, last.views);
            ceilingViews = last.views;
            roster.ceilingMoved();
        }
    }

    private void remove(Entry entry) {
        entries.remove(entry.member.number);
        roster.leave(entry.member);
        Entry moved = heap[--size];
        if (entry.slot < size) {
            settle(moved, entry.slot);
        }
    }

    /** Puts the entry at this slot, or as far up or down from it as its rank demands. */
    private void settle(Entry entry, int start) {
        int slot = start;
        while (slot > 0 && worstFirst(entry, heap[(slot - 1) / 2]) < 0) {
            place(heap[(slot - 1) / 2], slot);
            slot = (slot - 1) / 2;
        }
        for (int child = 2 * slot + 1; child < size; child = 2 * slot + 1) {
            if (child + 1 < size && worstFirst(heap[child + 1], heap[child]) < 0) {
                child++;
            }
            if (worstFirst(entry, heap[child]) < 0) {
                break;
            }
            place(heap[child], slot);
            slot = child;
        }
        place(entry, slot);
    }

    private void place(Entry entry, int slot) {
        heap[slot] = entry;
        entry.slot = slot;
    }

    private static int worstFirst(Entry a, Entry b) {
        return a.views != b.views ? Long.compare(a.views, b.views) : b.video.compareTo(a.video);
    }

    /** The best {@code depth} videos, followed by a ceiling if there may be others. */
    PartialList.Builder report() {
        // A sorted array is a valid heap, and stays nearly sorted, so the next sort is cheap.
        Arrays.sort(heap, 0, size, Leaders::worstFirst);
        for (int slot = 0; slot < size; slot++) {
            heap[slot].slot = slot;
        }
        int sent = Math.min(size, depth + 1);
        Ranking.Builder ranking = new Ranking.Builder(sent + 1);
        for (int slot = size - 1; slot >= size - sent; slot--) {
            ranking.add(heap[slot].video, heap[slot].views);
        }
        PartialList.End end = PartialList.End.END_COMPLETE;
        if (size > depth) {
            end = PartialList.End.END_CUT;
        } else if (ceiling != null) {
            ranking.add(ceiling.video(), ceiling.views());
            end = size == depth ? PartialList.End.END_CUT : PartialList.End.END_REFILLING;
        }
        changed = false;
        return PartialList.newBuilder().setRanking(ranking.build().toProto()).setEnd(end);
    }

    boolean changedSinceReport() {
        return changed;
    }

    /** Whether it holds fewer than this many videos although the partition may have more. */
    boolean isShortOf(int videos) {
        return ceiling != null && size < videos;
    }

    int depth() {
        return depth;
    }

    void deepen(int newDepth) {
        depth = newDepth;
        changed = true;
    }

    Ranking.@Nullable Entry ceiling() {
        return ceiling;
    }

    /** Takes its videos off the roster, once another heap has replaced this one. */
    void retire() {
        entries.values().forEach(entry -> roster.leave(entry.member));
    }
}

package io.podium.counter.rank;

import io.podium.core.VideoId;
import io.podium.core.list.Ranking;
import io.podium.core.proto.CounterProto.PartialList;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The leading videos of one list in one partition, in bounded space.
 *
 * <p>It is a min-heap and a <em>ceiling</em>, a (views, id) rank. The invariant: <strong>the heap holds exactly the
 * videos that rank above the ceiling.</strong> A video that rises past the ceiling enters. If the heap then overflows,
 * its last video leaves and becomes the ceiling. A video that falls to the ceiling or below leaves. So the heap is always
 * the true top of the list, though expiry may leave it short; and whether a video is in it follows from its count alone,
 * so most updates end after two comparisons.
 *
 * <p>A busy counter holds millions of entries, so an entry is no object: it is a count and a {@link Roster} number in two
 * arrays, which the garbage collector never has to trace.
 */
final class Leaders {
    private final Roster roster;
    private final Int2IntOpenHashMap slotOfMember = new Int2IntOpenHashMap(4);
    private long[] views = new long[4];
    private int[] members = new int[4];
    private int size;
    private int depth;
    private @Nullable VideoId ceilingVideo;
    private long ceilingViews;
    private boolean changed = true;

    /** Holds up to twice {@code depth} videos, so that half can expire before a refill is needed. */
    Leaders(int depth, Ranking.@Nullable Entry ceiling, Roster roster) {
        this.depth = depth;
        this.roster = roster;
        this.ceilingVideo = ceiling == null ? null : ceiling.video();
        this.ceilingViews = ceiling == null ? 0 : ceiling.views();
    }

    /** Takes a change in a video's count. {@code before} must be the count that was last given for it, or 0. */
    void update(VideoId video, long before, long after) {
        boolean belongs = isAboveCeiling(video, after);
        if (isAboveCeiling(video, before)) {
            int member = roster.numberOf(video);
            if (belongs) {
                settle(member, after, slotOfMember.get(member));
            } else {
                remove(slotOfMember.get(member));
            }
            changed = true;
        } else if (belongs) {
            insert(video, after);
            changed = true;
        }
    }

    private boolean isAboveCeiling(VideoId video, long count) {
        return count > ceilingViews
                || (count == ceilingViews && ceilingVideo != null && video.compareTo(ceilingVideo) < 0);
    }

    private void insert(VideoId video, long count) {
        if (size == views.length) {
            views = Arrays.copyOf(views, Math.min(2 * size, 2 * depth + 1));
            members = Arrays.copyOf(members, views.length);
        }
        settle(roster.join(video), count, size++);
        if (size > 2 * depth) {
            ceilingVideo = roster.video(members[0]);
            ceilingViews = views[0];
            remove(0);
            roster.ceilingMoved();
        }
    }

    private void remove(int slot) {
        slotOfMember.remove(members[slot]);
        roster.leave(members[slot]);
        if (slot < --size) {
            settle(members[size], views[size], slot);
        }
    }

    /** Puts an entry at this slot, or as far up or down from it as its rank demands. */
    private void settle(int member, long count, int start) {
        int slot = start;
        while (slot > 0 && bestFirst(member, count, (slot - 1) / 2) > 0) {
            slot = move((slot - 1) / 2, slot);
        }
        for (int child = 2 * slot + 1; child < size; child = 2 * slot + 1) {
            if (child + 1 < size && bestFirst(child + 1, child) > 0) {
                child++;
            }
            if (bestFirst(member, count, child) > 0) {
                break;
            }
            slot = move(child, slot);
        }
        place(member, count, slot);
    }

    /** Returns the slot that is now free. */
    private int move(int from, int to) {
        place(members[from], views[from], to);
        return from;
    }

    private void place(int member, long count, int slot) {
        members[slot] = member;
        views[slot] = count;
        slotOfMember.put(member, slot);
    }

    private int bestFirst(int slot, int otherSlot) {
        return bestFirst(members[slot], views[slot], otherSlot);
    }

    private int bestFirst(int member, long count, int otherSlot) {
        return count != views[otherSlot]
                ? Long.compare(views[otherSlot], count)
                : roster.compareIds(member, members[otherSlot]);
    }

    /** The best {@code depth} videos, followed by a ceiling if there may be others. */
    PartialList.Builder report() {
        int[] slots = new int[size];
        // A heap read backwards is already roughly best first.
        Arrays.setAll(slots, i -> size - 1 - i);
        IntArrays.mergeSort(slots, this::bestFirst);
        int sent = Math.min(size, depth + 1);
        Ranking.Builder ranking = new Ranking.Builder(sent + 1);
        for (int i = 0; i < sent; i++) {
            ranking.add(roster.video(members[slots[i]]), views[slots[i]]);
        }
        PartialList.End end = PartialList.End.END_COMPLETE;
        if (size > depth) {
            end = PartialList.End.END_CUT;
        } else if (ceilingVideo != null) {
            ranking.add(ceilingVideo, ceilingViews);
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
        return ceilingVideo != null && size < videos;
    }

    int depth() {
        return depth;
    }

    void deepen(int newDepth) {
        depth = newDepth;
        changed = true;
    }

    Ranking.@Nullable Entry ceiling() {
        return ceilingVideo == null ? null : new Ranking.Entry(ceilingVideo, ceilingViews);
    }

    /** Takes its videos off the roster, once another heap has replaced this one. */
    void retire() {
        Arrays.stream(members, 0, size).forEach(roster::leave);
    }
}

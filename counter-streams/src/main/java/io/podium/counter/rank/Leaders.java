package io.podium.counter.rank;

import io.podium.core.VideoId;
import io.podium.core.list.Ranking;
import io.podium.core.list.Selection;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The leading videos of one list in one partition, in bounded space.
 *
 * <p>It is a set of counts and a <em>ceiling</em>, a (views, id) rank. The invariant: <strong>the leaders are exactly the
 * videos that rank above the ceiling.</strong> A video that rises past the ceiling enters, and one that falls to it leaves.
 * When there are too many, the last quarter leaves, and the best of those becomes the ceiling. So the leaders are always the
 * true top of the list, though expiry may leave too few.
 *
 * <p>Whether a video leads follows from its count alone, so most updates end after two comparisons. The others only
 * append, because nobody needs the leaders in order.
 */
final class Leaders {
    private final VideoNumbers numbers;
    private final SparseCounts.Scratch scratch;
    private final SparseCounts counts = new SparseCounts();
    private final SparseCounts unreported = new SparseCounts();
    private final Runnable onCeilingMoved;
    private int size;

    /** Even changes that cancel out must be reported, since a number may have passed to another video in between. */
    private boolean changed;

    private int depth;
    private @Nullable VideoId ceilingVideo;
    private long ceilingViews;

    /** Holds up to twice {@code depth} videos, so that many can expire before a refill is needed. */
    Leaders(int depth, VideoNumbers numbers, SparseCounts.Scratch scratch, Runnable onCeilingMoved) {
        this.depth = depth;
        this.numbers = numbers;
        this.scratch = scratch;
        this.onCeilingMoved = onCeilingMoved;
    }

    /** Takes a change in a video's count. {@code before} must be the count that was last given for it, or 0. */
    void update(VideoId video, long before, long after) {
        long held = isAboveCeiling(video, before) ? before : 0;
        long due = isAboveCeiling(video, after) ? after : 0;
        if (held != due) {
            change(numbers.numberOf(video), held, due);
        }
    }

    boolean isAboveCeiling(VideoId video, long count) {
        return count > ceilingViews
                || (count == ceilingViews && ceilingVideo != null && video.compareTo(ceilingVideo) < 0);
    }

    boolean isCeilingAbove(long count) {
        return ceilingViews > count;
    }

    private void change(int number, long held, long due) {
        changed = true;
        counts.add(number, due - held);
        unreported.add(number, due - held);
        if (held == 0) {
            numbers.join(number);
            size++;
        } else if (due == 0) {
            numbers.leave(number);
            size--;
        }
        if (size > 2 * depth) {
            keepBest(depth + (depth + 1) / 2);
        } else if (counts.size() > size + depth) {
            counts.combine(scratch);
        }
        // A report has an entry for each video that was or is a leader.
        if (unreported.size() > 6 * depth) {
            unreported.combine(scratch);
        }
    }

    private void keepBest(int kept) {
        counts.combine(scratch);
        VideoNames names = numbers.names();
        int[] order = Selection.partition(
                size,
                kept,
                (a, b) -> counts.count(a) != counts.count(b)
                        ? Long.compare(counts.count(b), counts.count(a))
                        : names.compare(counts.number(a), counts.number(b)));
        moveCeiling(new Ranking.Entry(names.video(counts.number(order[kept])), counts.count(order[kept])));
        for (int place = kept; place < order.length; place++) {
            drop(order[place]);
        }
    }

    /** Lets go of the leaders with these numbers. From now on their counts must be given as 0. */
    void dropIf(IntPredicate gone) {
        counts.combine(scratch);
        for (int index = 0; index < counts.size(); index++) {
            if (gone.test(counts.number(index))) {
                drop(index);
                changed = true;
            }
        }
    }

    private void drop(int index) {
        unreported.add(counts.number(index), -counts.count(index));
        numbers.leave(counts.number(index));
        counts.set(index, 0);
        size--;
    }

    private void moveCeiling(Ranking.@Nullable Entry ceiling) {
        ceilingVideo = ceiling == null ? null : ceiling.video();
        ceilingViews = ceiling == null ? 0 : ceiling.views();
        changed = true;
        onCeilingMoved.run();
    }

    /** Lets go of every video. The caller must then {@link #update} those above the new ceiling from 0. */
    void clear(Ranking.@Nullable Entry ceiling) {
        counts.combine(scratch);
        for (int index = 0; index < counts.size(); index++) {
            drop(index);
        }
        moveCeiling(ceiling);
    }

    /** Takes the other's videos and ceiling in place of its own. The other must not be used again. */
    void replaceWith(Leaders other) {
        clear(other.ceiling());
        other.counts.combine(scratch);
        counts.addAll(other.counts, 1);
        unreported.addAll(other.counts, 1);
        size = other.size;
    }

    /** Hands over what to add to the last report's counts, or with {@code all} to none. To a report, others have no views. */
    void report(boolean all, Consumer<SparseCounts> out) {
        if (all || changed) {
            SparseCounts changes = all ? counts : unreported;
            changes.combine(scratch);
            out.accept(changes);
            unreported.clear();
            changed = false;
        }
    }

    /** Whether it holds fewer than this many videos although the partition may have more. */
    boolean isShortOf(int videos) {
        return ceilingVideo != null && size < videos;
    }

    Stream<VideoId> videos() {
        counts.combine(scratch);
        return IntStream.range(0, counts.size())
                .mapToObj(index -> numbers.names().video(counts.number(index)));
    }

    int depth() {
        return depth;
    }

    void deepen(int newDepth) {
        depth = newDepth;
    }

    Ranking.@Nullable Entry ceiling() {
        return ceilingVideo == null ? null : new Ranking.Entry(ceilingVideo, ceilingViews);
    }
}

package io.podium.counter.merge;

import io.podium.core.list.Ranking;
import io.podium.core.list.WantedList;
import io.podium.core.proto.CounterProto.ListChange;
import io.podium.counter.rank.VideoNames;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The merge's copy of one filtered list's leaders. It follows the partitions' reports alone, whatever has been asked of them
 * meanwhile, so it is true for its instant however requests and reports cross.
 */
final class FilteredList {
    final long id;
    final Candidates candidates;
    /** The partitions that keep the list. */
    final BitSet keepers = new BitSet();

    /** Null while nobody wants it. The partitions may keep a list from before the merge started. */
    @Nullable
    WantedList wanted;

    ListDemand.@Nullable Subscription subscription;
    /** It is a category's list for the world, which is kept without being asked for. */
    boolean permanent;

    /** Null while it cannot be proven. */
    @Nullable
    Ranking ranking;

    boolean changed;
    /** The partitions are asked nothing about it before this time. */
    long quietUntilMillis;

    FilteredList(long id, List<VideoNames> names) {
        this.id = id;
        this.candidates = new Candidates(names);
    }

    void apply(int source, ListChange change) {
        if (change.getWhole() || change.getStopped()) {
            forget(source);
            keepers.set(source, !change.getStopped());
        }
        candidates.add(source, change);
        changed = true;
    }

    void forget(int source) {
        candidates.clear(source);
        keepers.clear(source);
        changed = true;
    }
}

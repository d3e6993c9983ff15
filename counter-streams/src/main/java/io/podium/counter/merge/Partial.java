package io.podium.counter.merge;

import io.podium.core.list.Ranking;
import io.podium.core.proto.CounterProto.PartialList;

/** One partition's leaders in one list. Unless it is complete, its last entry is not a video but a ceiling. */
record Partial(Ranking ranking, PartialList.End end) {
    static final Partial EMPTY = new Partial(Ranking.EMPTY, PartialList.End.END_COMPLETE);

    Partial {
        if (end != PartialList.End.END_COMPLETE && ranking.size() == 0) {
            throw new IllegalArgumentException("A cut list needs a ceiling");
        }
    }

    boolean isCeiling(int index) {
        return end != PartialList.End.END_COMPLETE && index == ranking.size() - 1;
    }
}

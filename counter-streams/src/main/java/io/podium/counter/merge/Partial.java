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
        int videos = end == PartialList.End.END_COMPLETE ? ranking.size() : ranking.size() - 1;
        for (int i = 0; i < videos; i++) {
            if (ranking.views(i) < 1 || (i > 0 && !ranking.outranks(i - 1, ranking, i))) {
                throw new IllegalArgumentException("A partial list is out of order, or holds a video with no views");
            }
        }
    }

    boolean isCeiling(int index) {
        return end != PartialList.End.END_COMPLETE && index == ranking.size() - 1;
    }
}

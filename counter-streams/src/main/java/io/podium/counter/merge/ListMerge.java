package io.podium.counter.merge;

import io.podium.core.list.Ranking;
import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;
import java.util.List;

/**
 * Merges one list. A video's total lives in one partition, so merging the partitions' leaders is exact, as far as no
 * partition's ceiling is reached: below a ceiling, that partition may hold a video that it did not send.
 */
final class ListMerge {
    /** The merged list, or the reason that there is none. */
    sealed interface Outcome {}

    record Proven(Ranking ranking) implements Outcome {}

    /** This source's ceiling came before the list was full. */
    record Blocked(int source) implements Outcome {}

    private ListMerge() {}

    static Outcome merge(List<Partial> partials, int k) {
        Ranking[] rankings = partials.stream().map(Partial::ranking).toArray(Ranking[]::new);
        int[] next = new int[rankings.length];
        IntHeapPriorityQueue sources = new IntHeapPriorityQueue(
                rankings.length, (a, b) -> rankings[a].outranks(next[a], rankings[b], next[b]) ? -1 : 1);
        int available = 0;
        for (int source = 0; source < rankings.length; source++) {
            if (rankings[source].size() > 0) {
                sources.enqueue(source);
                available += rankings[source].size();
            }
        }
        int length = Math.min(k, available);
        Ranking.Builder merged = new Ranking.Builder(length);
        for (int i = 0; i < length; i++) {
            int source = sources.firstInt();
            if (partials.get(source).isCeiling(next[source])) {
                return new Blocked(source);
            }
            merged.add(rankings[source], next[source]++);
            if (next[source] < rankings[source].size()) {
                sources.changed();
            } else {
                sources.dequeueInt();
            }
        }
        return new Proven(merged.build());
    }
}

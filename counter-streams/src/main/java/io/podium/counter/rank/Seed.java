package io.podium.counter.rank;

import io.podium.core.VideoId;
import io.podium.core.list.Ranking;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the unfiltered lists of a place say about its filtered ones: any video above their ceiling is among their leaders. So
 * a filtered list can start from those that pass its filter. They are enough where many videos pass, which is just where a
 * {@link Fill} would take longest.
 *
 * @param countries the unfiltered leaders of each of the place's countries, in one window
 */
record Seed(List<Leaders> countries) {

    /** For a region, a count above the sum of its countries' ceilings is above the ceiling in one of them. */
    Ranking.@Nullable Entry ceiling() {
        List<Ranking.Entry> ceilings = countries.stream()
                .map(Leaders::ceiling)
                .filter(Objects::nonNull)
                .toList();
        if (ceilings.isEmpty() || countries.size() == 1) {
            return ceilings.isEmpty() ? null : ceilings.get(0);
        }
        // One more, so that ids need not break a tie.
        long sum = 1;
        for (Ranking.Entry ceiling : ceilings) {
            sum += Math.min(ceiling.views(), Long.MAX_VALUE - sum);
        }
        return new Ranking.Entry(Boards.UNKNOWN.video(), sum);
    }

    /** Whether it would give more than these leaders have. */
    boolean improves(Leaders leaders) {
        Ranking.Entry theirs = leaders.ceiling();
        Ranking.Entry own = ceiling();
        return theirs != null && (own == null || Ranking.BEST_FIRST.compare(theirs, own) < 0);
    }

    List<VideoId> videos() {
        return countries.stream().flatMap(Leaders::videos).distinct().toList();
    }
}

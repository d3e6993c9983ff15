package io.podium.reconcile.recount;

import io.podium.core.list.Ranking;
import io.podium.core.list.TopKList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * How far one served list is from the recount.
 *
 * @param country empty for the world
 * @param category empty for an unfiltered list
 * @param drift the largest relative difference that no later correction or void accounts for
 * @param driftAsServed the largest relative difference of an entry from the recount, corrected since or not
 * @param missing videos that belong in the list and are not in it
 * @param wronglyListed videos that are in the list and do not belong there
 */
public record ListDrift(
        String window,
        String country,
        String category,
        String to,
        int entries,
        double drift,
        double driftAsServed,
        List<String> missing,
        List<String> wronglyListed,
        List<DriftedVideo> worst) {
    private static final int WORST = 5;

    /** For a missing video, {@code served} is the most that the list left room for. */
    public record DriftedVideo(String videoId, long served, long expected) {
        double drift() {
            return (double) Math.abs(served - expected) / Math.max(1, expected);
        }
    }

    record RecountedViews(long recount, long expected) {
        static final RecountedViews NONE = new RecountedViews(0, 0);
    }

    /** Whether it is the world's unfiltered list, which a report always shows. */
    public boolean coversEverything() {
        return country.isEmpty() && category.isEmpty();
    }

    static ListDrift ofRecount(TopKList list, Map<String, RecountedViews> listed, Map<String, RecountedViews> leaders) {
        Ranking ranking = list.ranking();
        List<String> ids = ranking.entries().stream()
                .map(entry -> entry.video().toString())
                .toList();
        Set<String> served = Set.copyOf(ids);
        long room = ranking.size() < TopKList.MAX_K ? 0 : ranking.views(ranking.size() - 1);
        List<DriftedVideo> missing = leaders.entrySet().stream()
                .filter(leader -> !served.contains(leader.getKey()))
                .map(leader -> new DriftedVideo(
                        leader.getKey(),
                        Math.min(room, leader.getValue().expected()),
                        leader.getValue().expected()))
                .sorted(Comparator.comparingLong(DriftedVideo::expected)
                        .reversed()
                        .thenComparing(DriftedVideo::videoId))
                .toList();
        List<String> wrong = ids.stream().filter(id -> !leaders.containsKey(id)).toList();
        // An entry that outranks a leader and is none itself is hidden, so the list should show none of its views.
        long least = leaders.size() < TopKList.MAX_K
                ? 0
                : leaders.values().stream()
                        .mapToLong(RecountedViews::expected)
                        .min()
                        .orElse(0);
        return of(list, missing, wrong, entry -> {
            RecountedViews count = listed.getOrDefault(entry.video().toString(), RecountedViews.NONE);
            return leaders.containsKey(entry.video().toString()) || count.expected() <= least
                    ? count
                    : RecountedViews.NONE;
        });
    }

    static ListDrift ofDifferences(TopKList list, Map<String, RecountedViews> differences) {
        return of(list, List.of(), List.of(), entry -> {
            RecountedViews difference = differences.getOrDefault(entry.video().toString(), RecountedViews.NONE);
            return new RecountedViews(entry.views() + difference.recount(), entry.views() + difference.expected());
        });
    }

    private static ListDrift of(
            TopKList list,
            List<DriftedVideo> missing,
            List<String> wrong,
            Function<Ranking.Entry, RecountedViews> counts) {
        List<DriftedVideo> entries = new ArrayList<>(missing);
        double asServed = 0;
        for (Ranking.Entry served : list.ranking().entries()) {
            RecountedViews count = counts.apply(served);
            String id = served.video().toString();
            entries.add(new DriftedVideo(id, served.views(), count.expected()));
            asServed = Math.max(asServed, new DriftedVideo(id, served.views(), count.recount()).drift());
        }
        List<DriftedVideo> worst = entries.stream()
                .filter(entry -> entry.drift() > 0)
                .sorted(Comparator.comparingDouble(DriftedVideo::drift).reversed())
                .limit(WORST)
                .toList();
        return new ListDrift(
                list.key().window().label(),
                list.key().country().code(),
                list.key().filter().category(),
                list.to().toString(),
                list.ranking().size(),
                worst.isEmpty() ? 0 : worst.get(0).drift(),
                asServed,
                missing.stream().map(DriftedVideo::videoId).toList(),
                wrong,
                worst);
    }
}

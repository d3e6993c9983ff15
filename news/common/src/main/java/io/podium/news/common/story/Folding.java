package io.podium.news.common.story;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Shows an event once where the clusterer was unsure: a story goes under the first one above it that it is related to. */
public final class Folding {
    /** Past this, a story stands by itself. */
    private static final int MAX_FOLDED = 8;

    private Folding() {}

    /**
     * Each group is a story and those folded under it. A folded story takes no others with it, so one doubt never leads to another.
     *
     * @param related must hold each relation in both directions
     */
    public static <T> List<List<T>> fold(List<T> ranked, ToLongFunction<T> id, Function<T, Collection<Long>> related) {
        List<List<T>> groups = new ArrayList<>();
        Map<Long, Integer> groupOfHead = new HashMap<>();
        for (T story : ranked) {
            int group = related.apply(story).stream()
                    .flatMap(other -> Stream.ofNullable(groupOfHead.get(other)))
                    .filter(place -> groups.get(place).size() <= MAX_FOLDED)
                    .min(Integer::compare)
                    .orElse(groups.size());
            if (group == groups.size()) {
                groupOfHead.put(id.applyAsLong(story), group);
                groups.add(new ArrayList<>());
            }
            groups.get(group).add(story);
        }
        return groups;
    }
}

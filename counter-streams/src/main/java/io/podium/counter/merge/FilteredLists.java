package io.podium.counter.merge;

import io.podium.core.Window;
import io.podium.core.list.Categories;
import io.podium.core.list.ListKey;
import io.podium.core.list.Ranking;
import io.podium.core.list.TopKList;
import io.podium.core.list.WantedList;
import io.podium.core.proto.CounterProto.ListChange;
import io.podium.core.proto.DeltasProto.ListRequest;
import io.podium.counter.model.CounterMetrics;
import io.podium.counter.model.Rules;
import io.podium.counter.rank.ListIds;
import io.podium.counter.rank.SparseCounts;
import io.podium.counter.rank.VideoNames;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One window's filtered lists in the merge. It alone decides which there are: those that readers {@link ListDemand want},
 * and one for each category that a partition has named. It asks the partitions to start and stop lists until their reports
 * agree with that, so a lost request, or a restart on either side, needs no handling of its own.
 */
final class FilteredLists {
    private static final long ASK_AGAIN_MILLIS = 5000;

    /** After the merge has started, this long is given to the readers of the lists that it finds the partitions keeping. */
    private static final long UNCLAIMED_MILLIS = 45_000;

    /** So that a request fits in a record, even with the longest labels. The other lists wait for the next tick. */
    private static final int MAX_REQUESTED = 96;

    private final Window window;
    private final Rules rules;
    private final CounterMetrics metrics;
    private final List<VideoNames> names;
    private final IntFunction<ListRequest.Builder> requestTo;
    private final SparseCounts.Scratch scratch = new SparseCounts.Scratch();
    private final ListDemand demand;
    private final Long2ObjectLinkedOpenHashMap<FilteredList> lists = new Long2ObjectLinkedOpenHashMap<>();
    private final Categories[] categoriesBySource;
    private final Map<String, FilteredList> categoryLists = new HashMap<>();
    private Categories categories = Categories.NONE;
    private boolean categoriesChanged;
    private @Nullable Instant to;
    /** Partitions that are away are not asked again, or their requests would pile up. */
    private long mergedAtMillis;

    /** Takes each partition's names, and the request that will be sent to it next. */
    FilteredLists(
            Window window,
            Rules rules,
            CounterMetrics metrics,
            List<VideoNames> names,
            IntFunction<ListRequest.Builder> requestTo) {
        this.window = window;
        this.rules = rules;
        this.metrics = metrics;
        this.names = names;
        this.requestTo = requestTo;
        this.demand = new ListDemand(rules.liveLists());
        this.categoriesBySource = new Categories[names.size()];
        Arrays.fill(categoriesBySource, Categories.NONE);
    }

    ListDemand demand() {
        return demand;
    }

    /** The source is about to report everything again. */
    void reset(int source) {
        lists.values().forEach(list -> list.forget(source));
        setCategories(source, Categories.NONE);
    }

    void setCategories(int source, Categories own) {
        categoriesChanged |= !own.equals(categoriesBySource[source]);
        categoriesBySource[source] = own;
    }

    void apply(int source, ListChange change, long nowMillis) {
        listOf(change.getList(), nowMillis + UNCLAIMED_MILLIS).apply(source, change);
    }

    private FilteredList listOf(long id, long quietUntilMillis) {
        FilteredList list = lists.get(id);
        if (list == null) {
            list = new FilteredList(id, names);
            list.quietUntilMillis = quietUntilMillis;
            lists.put(id, list);
        }
        return list;
    }

    private FilteredList want(WantedList wanted) {
        FilteredList list = listOf(ListIds.of(wanted), 0);
        if (list.wanted == null) {
            list.wanted = wanted;
            list.changed = true;
            list.quietUntilMillis = 0;
        }
        return list;
    }

    private static void release(FilteredList list) {
        if (!list.permanent && list.subscription == null) {
            list.wanted = null;
            list.ranking = null;
            list.quietUntilMillis = 0;
        }
    }

    /**
     * Serves every list for the instant that the reports have come to, and returns those that go to the store: the
     * categories' that hold a video.
     */
    List<TopKList> merge(Instant newTo, long nowMillis) {
        to = newTo;
        mergedAtMillis = nowMillis;
        if (categoriesChanged) {
            followCategories();
        }
        List<TopKList> stored = new ArrayList<>();
        for (FilteredList list : lists.values()) {
            serve(list, newTo, nowMillis)
                    .filter(version -> list.permanent && version.ranking().size() > 0)
                    .ifPresent(stored::add);
        }
        return stored;
    }

    private void followCategories() {
        categoriesChanged = false;
        categories = Categories.firstOf(
                Arrays.stream(categoriesBySource).flatMap(own -> own.labels().stream()),
                Arrays.stream(categoriesBySource).anyMatch(Categories::truncated));
        categoryLists.forEach((category, list) -> {
            list.permanent = categories.contains(category);
            release(list);
        });
        categoryLists.values().removeIf(list -> !list.permanent);
        for (String category : categories.labels()) {
            categoryLists.computeIfAbsent(
                            category, unused -> want(new WantedList(ListKey.ofCategory(window, category), rules.k())))
                    .permanent = true;
        }
    }

    /** One whose list cannot be proven just now may have views, so it is named too. */
    Categories categoriesWithViews() {
        return new Categories(
                categories.labels().stream()
                        .filter(category -> {
                            Ranking ranking = Objects.requireNonNull(categoryLists.get(category)).ranking;
                            return ranking == null || ranking.size() > 0;
                        })
                        .toList(),
                categories.truncated());
    }

    private Optional<TopKList> serve(FilteredList list, Instant at, long nowMillis) {
        if (list.changed) {
            prove(list);
        }
        if (list.wanted == null || list.ranking == null) {
            return Optional.empty();
        }
        TopKList version =
                new TopKList(list.wanted.key(), at, Instant.ofEpochMilli(nowMillis), list.ranking, List.of());
        if (list.subscription != null) {
            demand.serve(list.subscription, version);
        }
        return Optional.of(version);
    }

    private void prove(FilteredList list) {
        list.changed = false;
        list.candidates.settle(scratch);
        WantedList wanted = list.wanted;
        if (wanted == null || list.keepers.cardinality() < names.size()) {
            list.ranking = null;
            return;
        }
        boolean wasProven = list.ranking != null;
        list.ranking = list.candidates.top(wanted.length()).orElse(null);
        if (list.ranking == null && wasProven) {
            metrics.listHeld();
        }
        for (int source = 0; list.ranking == null && source < names.size(); source++) {
            // A partition that is short of its usual depth is refilling already, and that may be enough.
            if (list.candidates.countOf(source) >= ListIds.depthOf(wanted, rules)
                    && list.candidates.isBlockedBy(source, wanted.length())) {
                requestTo.apply(source).addDeepenLists(list.id);
            }
        }
    }

    /** Takes in what readers have asked for or lost interest in, and asks the partitions for whatever they lack. */
    void followDemand(long nowMillis) {
        // A merge by a clock that has since been set back would make every request look answered.
        mergedAtMillis = Math.min(mergedAtMillis, nowMillis);
        for (ListDemand.Subscription ended : demand.takeIdle(nowMillis)) {
            FilteredList list = lists.get(ListIds.of(ended.wanted));
            if (list != null) {
                list.subscription = null;
                release(list);
            }
        }
        for (ListDemand.Subscription begun : demand.takeNew()) {
            FilteredList list = want(begun.wanted);
            list.subscription = begun;
            if (to != null) {
                serve(list, to, nowMillis);
            }
        }
        lists.values().removeIf(list -> list.wanted == null && list.keepers.isEmpty());
        int requested = 0;
        for (FilteredList list : lists.values()) {
            requested += requested < MAX_REQUESTED && request(list, nowMillis) ? 1 : 0;
        }
    }

    /** Says whether it asked for anything. */
    private boolean request(FilteredList list, long nowMillis) {
        WantedList wanted = list.wanted;
        boolean quiet = mergedAtMillis < list.quietUntilMillis && list.quietUntilMillis <= nowMillis + UNCLAIMED_MILLIS;
        if (quiet || (wanted != null && list.keepers.cardinality() == names.size())) {
            return false;
        }
        list.quietUntilMillis = nowMillis + ASK_AGAIN_MILLIS;
        for (int source = 0; source < names.size(); source++) {
            if (wanted == null && list.keepers.get(source)) {
                requestTo.apply(source).addStop(list.id);
            } else if (wanted != null && !list.keepers.get(source)) {
                requestTo.apply(source).addStart(wanted.toProto());
            }
        }
        return true;
    }
}

package io.podium.counter.merge;

import io.podium.core.Country;
import io.podium.core.Window;
import io.podium.core.list.Categories;
import io.podium.core.list.ListKey;
import io.podium.core.list.Ranking;
import io.podium.core.list.TopKList;
import io.podium.core.proto.CounterProto.ListChange;
import io.podium.core.proto.CounterProto.PartialReport;
import io.podium.core.proto.DeltasProto.Delta;
import io.podium.core.proto.DeltasProto.ListRequest;
import io.podium.counter.model.CounterMetrics;
import io.podium.counter.model.Rules;
import io.podium.counter.rank.SparseCounts;
import io.podium.counter.rank.VideoNames;
import io.podium.counter.tally.LogTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.IntUnaryOperator;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes one window's lists from the partitions' reports, for the latest instant that every partition has reported.
 *
 * <p>It mirrors the partitions' leaders, and reports carry only what changed in them, so its work follows the traffic and not
 * the number of partitions. It stores nothing. Reports are committed before they arrive and a list depends only on its
 * {@code to}, so making one twice is harmless; and after a restart it asks the partitions for everything again.
 */
public final class Merger {
    /** More videos than can lead all of a partition's lists together. */
    private static final int MAX_NUMBER = 1 << 23;

    private final Window window;
    private final Rules rules;
    private final SharedIds ids;
    private final CounterMetrics metrics;
    private final List<PartitionReports> sources;
    private final List<VideoNames> names;
    private final SparseCounts.Scratch scratch = new SparseCounts.Scratch();
    private final Map<Integer, Candidates> candidatesByCountry = new HashMap<>();
    /** By country number; null where the list cannot be proven. */
    private final @Nullable Ranking[] rankings = new Ranking[Country.NUMBERS];

    private final BitSet changedCountries = new BitSet();
    private final BitSet lostSources = new BitSet();
    private final Map<Integer, ListRequest.Builder> requests = new HashMap<>();
    private final FilteredLists filtered;
    private boolean received;
    private long mergedMillis;

    Merger(Window window, Rules rules, SharedIds ids, CounterMetrics metrics) {
        int partitions = rules.partitioner().partitions();
        this.window = window;
        this.rules = rules;
        this.ids = ids;
        this.metrics = metrics;
        this.sources = Stream.generate(PartitionReports::new).limit(partitions).toList();
        this.names = Stream.generate(VideoNames::new).limit(partitions).toList();
        this.filtered = new FilteredLists(window, rules, metrics, names, this::requestTo);
        Arrays.fill(rankings, Ranking.EMPTY);
    }

    /** Where readers ask for this window's filtered lists. */
    public ListDemand demand() {
        return filtered.demand();
    }

    public Window window() {
        return window;
    }

    /** Throws an {@link IllegalArgumentException} if no partition could have made the report. */
    void check(PartialReport report) {
        if (report.getSource() < 0
                || report.getSource() >= sources.size()
                || Math.max(report.getToMillis(), report.getFormatOneToMillis()) <= 0
                || !isWellFormed(report)) {
            throw new IllegalArgumentException("The record is a malformed PartialReport");
        }
    }

    void receive(PartialReport report) {
        if (report.getFormatOneToMillis() == 0) {
            lostSources.set(report.getSource(), !sources.get(report.getSource()).take(report));
            received |= report.getLast();
        }
    }

    private static boolean isWellFormed(PartialReport report) {
        for (ListChange change : report.getListsList()) {
            int country = change.getCeiling().getCountry();
            if (country < 0
                    || country >= Country.NUMBERS
                    || change.getNumbersCount() != change.getViewsCount()
                    || !areNumbers(change.getNumbersCount(), change::getNumbers)) {
                return false;
            }
        }
        return report.getNamedNumbersCount() == report.getNamedIdsCount()
                && areNumbers(report.getNamedNumbersCount(), report::getNamedNumbers);
    }

    private static boolean areNumbers(int count, IntUnaryOperator column) {
        int bits = 0;
        for (int i = 0; i < count; i++) {
            bits |= column.applyAsInt(i);
        }
        return bits >= 0 && bits < MAX_NUMBER;
    }

    /** The window's lists for the store, if there is anything new: the unfiltered ones, even if empty, and the categories' that
     * hold a video. A list that cannot be proven is left out. */
    public List<TopKList> merge(long nowMillis) {
        OptionalLong next = received ? nextInstant(nowMillis) : OptionalLong.empty();
        if (next.isEmpty()) {
            received = false;
            return List.of();
        }
        boolean changed = advanceTo(next.getAsLong(), nowMillis);
        received = changed;
        if (!changed) {
            return List.of();
        }
        changedCountries.stream().forEach(this::prove);
        changedCountries.clear();

        return lists(Instant.ofEpochMilli(mergedMillis), Instant.ofEpochMilli(nowMillis));
    }

    /** A midnight is not passed over, because its lists are kept for reconciliation. */
    private OptionalLong nextInstant(long nowMillis) {
        List<Long> common = sources.get(0)
                .instants()
                .filter(instant -> instant <= nowMillis + LogTime.FUTURE
                        && sources.stream().allMatch(source -> source.has(instant)))
                .toList();
        return common.isEmpty()
                ? OptionalLong.empty()
                : OptionalLong.of(common.stream()
                        .filter(instant -> instant % LogTime.DAY == 0 && instant > mergedMillis)
                        .min(Long::compare)
                        .orElse(common.get(0)));
    }

    /** Says whether any partition had a round to apply. */
    private boolean advanceTo(long toMillis, long nowMillis) {
        mergedMillis = toMillis;
        boolean changed = false;
        for (int source = 0; source < sources.size(); source++) {
            for (Round round : sources.get(source).takeUpTo(toMillis)) {
                apply(source, round, nowMillis);
                changed = true;
            }
        }
        return changed;
    }

    private void apply(int source, Round round, long nowMillis) {
        if (round.reset()) {
            candidatesByCountry.values().forEach(list -> list.clear(source));
            candidatesByCountry.keySet().forEach(changedCountries::set);
            filtered.reset(source);
        }
        for (PartialReport part : round.parts()) {
            for (int i = 0; i < part.getNamedNumbersCount(); i++) {
                int number = part.getNamedNumbers(i);
                names.get(source).put(number, ids.named(source, number, part.getNamedIds(i)));
            }
            for (ListChange change : part.getListsList()) {
                if (change.getList() != 0) {
                    filtered.apply(source, change, nowMillis);
                } else {
                    candidatesOf(change.getCeiling().getCountry()).add(source, change);
                    changedCountries.set(change.getCeiling().getCountry());
                }
            }
            if (part.hasCategories()) {
                filtered.setCategories(source, Categories.fromProto(part.getCategories()));
            }
        }
    }

    private Candidates candidatesOf(int country) {
        return candidatesByCountry.computeIfAbsent(country, unused -> new Candidates(names));
    }

    private void prove(int country) {
        Candidates list = candidatesOf(country);
        list.settle(scratch);
        rankings[country] = list.top(rules.k()).orElse(null);
        if (rankings[country] != null) {
            return;
        }
        metrics.listHeld();
        for (int source = 0; source < sources.size(); source++) {
            // A partition that is short of its usual depth is refilling already, and that may be enough.
            if (list.countOf(source) >= rules.depth() && list.isBlockedBy(source, rules.k())) {
                requestTo(source).addDeepenCountries(country);
            }
        }
    }

    private boolean hasViews(Country country) {
        Ranking ranking = rankings[country.number()];
        return ranking == null || ranking.size() > 0;
    }

    private List<TopKList> lists(Instant to, Instant generatedAt) {
        List<Country> withViews = Country.all().stream()
                .filter(country -> !country.isWorld() && hasViews(country))
                .toList();
        List<TopKList> lists = new ArrayList<>(filtered.merge(to, generatedAt.toEpochMilli()));
        for (Country country : Country.all()) {
            Ranking ranking = rankings[country.number()];
            if (ranking != null) {
                lists.add(new TopKList(
                        new ListKey(window, country),
                        to,
                        generatedAt,
                        ranking,
                        country.isWorld() ? withViews : List.of(),
                        country.isWorld() ? filtered.categoriesWithViews() : Categories.NONE));
            }
        }
        return lists;
    }

    /** Hands over each pending request with the partition of {@code deltas} that it is for. */
    public void drainRequests(long nowMillis, ObjIntConsumer<Delta> out) {
        filtered.followDemand(nowMillis);
        lostSources.stream()
                .forEach(source ->
                        out.accept(Delta.newBuilder().setRequest(request()).build(), source));
        requests.forEach((source, request) ->
                out.accept(Delta.newBuilder().setRequest(request).build(), source));
        lostSources.clear();
        requests.clear();
    }

    private ListRequest.Builder requestTo(int source) {
        return requests.computeIfAbsent(source, unused -> request());
    }

    private ListRequest.Builder request() {
        return ListRequest.newBuilder().setWindow(window.number());
    }
}

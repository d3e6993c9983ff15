package io.podium.counter.sim;

import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.podium.core.Country;
import io.podium.core.View;
import io.podium.core.Window;
import io.podium.core.list.ListKey;
import io.podium.core.list.ListReply;
import io.podium.core.list.Ranking;
import io.podium.core.list.TopKList;
import io.podium.core.list.WantedList;
import io.podium.core.log.Commands;
import io.podium.core.log.Partitioner;
import io.podium.core.log.Topics;
import io.podium.core.log.ViewBatches;
import io.podium.core.proto.BackupProto.BackupHeader;
import io.podium.core.proto.BackupProto.BackupQuestion;
import io.podium.core.proto.CounterProto.Coverage;
import io.podium.core.proto.QueriesProto.Answer;
import io.podium.core.proto.QueriesProto.Query;
import io.podium.core.proto.ViewsProto.Command;
import io.podium.counter.merge.ListSink;
import io.podium.counter.merge.SharedIds;
import io.podium.counter.model.CounterMetrics;
import io.podium.counter.model.HistoryRules;
import io.podium.counter.model.Rules;
import io.podium.counter.query.BackupSources;
import io.podium.counter.query.ChannelShare;
import io.podium.counter.query.Gatherer;
import io.podium.testing.Recount;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A counter with several partitions, in simulated time. Every list that it publishes is held against a recount. */
public final class Simulation implements ListSink, AutoCloseable {
    public static final Instant START = Instant.parse("2027-01-05T12:00:00Z");

    private static final long EPOCH_MILLIS = 5000;
    private static final long TICK_MILLIS = 100;
    private static final int MAX_TICKS = 100_000;
    private static final int LIVE_LISTS = 200;

    /** A node with the records that wait for it. */
    private record Task(Node node, Queue<Runnable> views, Queue<byte[]> deltas, Queue<byte[]> reports) {}

    final SharedIds ids;

    private Rules rules;
    private final MeterRegistry registry = new SimpleMeterRegistry();
    private final CounterMetrics metrics;
    private final List<Task> tasks = new ArrayList<>();
    private Recount recount = new Recount(Duration.ofMillis(EPOCH_MILLIS));
    private final Set<Country> countries = new HashSet<>(Set.of(Country.WORLD));
    private final Map<ListKey, TopKList> newest = new HashMap<>();
    private final Map<WantedList, TopKList> lastRead = new HashMap<>();
    private long nowMillis = START.toEpochMilli();
    private long clockErrorMillis;
    /** The minutes in which the clock was wrong or was being found out. A view of those may be dated to any of them. */
    private final Set<Long> blurredMinutes = new HashSet<>();

    private long listsChecked;
    private long checkedFromMillis;
    private int ticksSincePass;

    public Simulation(Rules rules, BiFunction<Integer, Simulation, Node> nodes) {
        this.rules = rules;
        this.ids = new SharedIds(rules.partitioner().partitions());
        recount.inZone(rules.history().zone().get());
        int count = Math.max(rules.partitioner().partitions(), Window.MERGES);
        this.metrics = new CounterMetrics(registry, new Topics("simulation"), count, Clock.systemUTC());
        for (int i = 0; i < count; i++) {
            tasks.add(new Task(nodes.apply(i, this), new ArrayDeque<>(), new ArrayDeque<>(), new ArrayDeque<>()));
        }
    }

    public static Rules rules(int partitions, int k, int depth, int sliceVideos) {
        return rules(partitions, k, depth, sliceVideos, 1_000_000, 1 << 30);
    }

    public static Rules rules(int partitions, int k, int depth, int sliceVideos, int repeatCapacity, long activeBytes) {
        return new Rules(
                new Partitioner(partitions),
                EPOCH_MILLIS,
                300_000,
                repeatCapacity,
                k,
                depth,
                sliceVideos,
                2,
                activeBytes,
                LIVE_LISTS,
                false,
                HistoryRules.UTC);
    }

    public static Rules with(Rules rules, HistoryRules history) {
        return changed(rules, rules.epochMillis(), rules.knownVideosOnly(), history);
    }

    public Rules rules() {
        return rules;
    }

    /** Logs the views now. */
    public void post(List<View> views) {
        views.forEach(view -> {
            recount.add(
                    new View(
                            view.video(),
                            view.session(),
                            view.country(),
                            view.viewedAtMillis() - clockErrorMillis,
                            view.playback()),
                    trueMillis());
            countries.add(view.country());
        });
        views.stream()
                .collect(Collectors.groupingBy(rules.partitioner()::partitionOf))
                .forEach((partition, own) -> {
                    for (int from = 0; from < own.size(); from += ViewBatches.MAX_VIEWS) {
                        int to = Math.min(own.size(), from + ViewBatches.MAX_VIEWS);
                        log(partition, ViewBatches.encode(own.subList(from, to)), nowMillis);
                    }
                });
    }

    public void importView(View view) {
        recount.addImported(view, trueMillis());
        countries.add(view.country());
        log(rules.partitioner().partitionOf(view), ViewBatches.encodeImported(List.of(view)), nowMillis);
    }

    public void command(Command.Builder builder) {
        Command command = builder.build();
        recount.add(command, trueMillis());
        countries.add(Country.ofNumber(command.getBaseline().getCountry()));
        command.getRollup().getCountriesList().forEach(country -> countries.add(Country.ofNumber(country)));
        command.getCorrection().getCellsList().forEach(cell -> countries.add(Country.ofNumber(cell.getCountry())));
        log(
                rules.partitioner().ownerOf(Commands.check(command)),
                ViewBatches.encodeCommands(List.of(command)).get(0),
                nowMillis);
    }

    /** Changes the setting for the nodes that start from now on, and for the recount. */
    public void listKnownVideosOnly(boolean only) {
        changeRules(rules.epochMillis(), only);
    }

    /** For the nodes that start from now on. */
    public void setEpoch(Duration epoch) {
        changeRules(epoch.toMillis(), rules.knownVideosOnly());
    }

    private void changeRules(long epochMillis, boolean knownVideosOnly) {
        rules = changed(rules, epochMillis, knownVideosOnly, rules.history());
    }

    private static Rules changed(Rules rules, long epochMillis, boolean knownVideosOnly, HistoryRules history) {
        return new Rules(
                rules.partitioner(),
                epochMillis,
                rules.repeatMemoryMillis(),
                rules.repeatCapacity(),
                rules.k(),
                rules.depth(),
                rules.sliceVideos(),
                rules.writeThroughVideos(),
                rules.activeBytes(),
                rules.liveLists(),
                knownVideosOnly,
                history);
    }

    public void log(int partition, byte[] record, long logTimeMillis) {
        Task task = tasks.get(partition);
        task.views().add(() -> task.node().view(record, logTimeMillis));
    }

    /** Puts every clock this far from the true time, by which the recount goes. */
    public void setClockError(Duration error) {
        nowMillis += error.toMillis() - clockErrorMillis;
        clockErrorMillis = error.toMillis();
    }

    public long trueMillis() {
        return nowMillis - clockErrorMillis;
    }

    /** Leaves unchecked the lists whose windows begin or end in this span of true time. */
    public void blur(long fromMillis, long toMillis) {
        LongStream.rangeClosed(fromMillis / 60_000, toMillis / 60_000).forEach(blurredMinutes::add);
    }

    /** Moves the clock, and logs a heartbeat in every partition. */
    public void pass(Duration time) {
        ticksSincePass = 0;
        nowMillis += time.toMillis();
        for (int partition = 0; partition < rules.partitioner().partitions(); partition++) {
            log(partition, ViewBatches.heartbeat(), nowMillis);
        }
    }

    /** Lets the chosen nodes read what waits for them and work for one tick. Says whether any had something to do. */
    public boolean tick(IntPredicate running) {
        if (++ticksSincePass > MAX_TICKS) {
            throw new AssertionError("The nodes never come to rest");
        }
        nowMillis += TICK_MILLIS;
        boolean busy = false;
        for (int i = 0; i < tasks.size(); i++) {
            if (running.test(i)) {
                Task task = tasks.get(i);
                busy |= !(task.views().isEmpty()
                        && task.deltas().isEmpty()
                        && task.reports().isEmpty());
                while (!task.views().isEmpty()) {
                    task.views().remove().run();
                }
                while (!task.deltas().isEmpty()) {
                    task.node().delta(task.deltas().remove());
                }
                while (!task.reports().isEmpty()) {
                    task.node().report(task.reports().remove());
                }
                busy |= task.node().tick(nowMillis);
            }
        }
        return busy;
    }

    /** Runs the chosen nodes until they have nothing left to do. */
    public void settle(IntPredicate running) {
        for (int idle = 0; idle < 2; ) {
            idle = tick(running) ? 0 : idle + 1;
        }
    }

    /** Lets this much time pass, and everything be worked off. */
    public void run(Duration time) {
        pass(time);
        settle(node -> true);
    }

    @Override
    public void accept(List<TopKList> lists) {
        for (TopKList list : lists) {
            Instant now = Instant.ofEpochMilli(nowMillis);
            assertThat(list.to()).isBefore(now.plus(TopKList.MAX_LEAD));
            check(list, rules.k(), newest.get(list.key()));
            newest.merge(list.key(), list, (held, offered) -> offered.supersedes(held, now) ? offered : held);
        }
    }

    /** Asks the merge for a filtered list, as a query would. Only for {@link PlainNode}s. */
    public ListReply ask(WantedList wanted) {
        return ((PlainNode) node(wanted.key().window().mergePartition()))
                .demand(wanted.key().window())
                .ask(wanted, nowMillis);
    }

    /** Asks for charts, a series or voids, as a query would. Only for {@link PlainNode}s. */
    public Answer ask(Query query) {
        return new Gatherer(
                        rules.partitioner(),
                        rules.k(),
                        Coverage::getDefaultInstance,
                        part -> CompletableFuture.completedFuture(((PlainNode) node(part.getPartition())).answer(part)))
                .ask(query)
                .join();
    }

    /** One request of a backup. */
    public Answer ask(BackupQuestion.Builder question) {
        return new BackupSources(
                        rules.partitioner().partitions(),
                        rules.epochMillis(),
                        Clock.fixed(Instant.ofEpochMilli(nowMillis), ZoneOffset.UTC),
                        parts -> BackupHeader.newBuilder(),
                        part -> CompletableFuture.completedFuture(((PlainNode) node(part.getPartition())).answer(part)))
                .ask(question.build())
                .join();
    }

    /** A new counter, at this one's time and with its recount. What it publishes is checked only from {@link #checkFromNowOn}. */
    public Simulation successor(Rules newRules) {
        Simulation next = new Simulation(newRules, PlainNode::new);
        next.nowMillis = nowMillis;
        next.recount = recount;
        next.countries.addAll(countries);
        next.checkNoMore();
        return next;
    }

    public void checkNoMore() {
        checkedFromMillis = Long.MAX_VALUE;
    }

    public void checkFromNowOn() {
        checkedFromMillis = nowMillis;
    }

    /** Asks for the list, and holds it against the recount if it is ready. */
    public Optional<TopKList> read(WantedList wanted) {
        if (ask(wanted) instanceof ListReply.Ready ready) {
            check(ready.list(), wanted.length(), lastRead.put(wanted, ready.list()));
            return Optional.of(ready.list());
        }
        return Optional.empty();
    }

    /** The same for a channel's list that is counted from the partitions' shares. */
    public Optional<TopKList> countOnTheSpot(WantedList wanted) {
        Optional<TopKList> list = ChannelShare.join(
                wanted,
                IntStream.range(0, rules.partitioner().partitions())
                        .mapToObj(partition -> ((PlainNode) node(partition)).share(wanted))
                        .toList());
        list.ifPresent(counted -> check(counted, wanted.length(), null));
        return list;
    }

    private void check(TopKList list, int length, TopKList checked) {
        ListKey key = list.key();
        if (list.ranking().size() == 0 && !countries.contains(key.country())) {
            return;
        }
        if (list.to().toEpochMilli() <= checkedFromMillis
                || list.to().toEpochMilli() > trueMillis() + TopKList.MAX_LEAD.toMillis()
                || blurredMinutes.contains(list.to().getEpochSecond() / 60)
                || list.from()
                        .filter(from -> blurredMinutes.contains(from.getEpochSecond() / 60))
                        .isPresent()) {
            return;
        }
        // After each restart the same lists come again, and recounting them would be most of a test's time.
        if (checked != null
                && checked.to().equals(list.to())
                && checked.ranking().equals(list.ranking())) {
            return;
        }
        List<Ranking.Entry> expected = recount.top(
                key.country(), key.filter(), list.from().orElse(null), list.to(), length, rules.knownVideosOnly());
        if (!list.ranking().entries().equals(expected)) {
            assertThat(list.ranking().entries()).as("%s to %s", key, list.to()).isEqualTo(expected);
        }
        listsChecked += expected.isEmpty() ? 0 : 1;
    }

    @Override
    public void release(Window window) {}

    public TopKList list(Window window, Country country) {
        return list(new ListKey(window, country));
    }

    public TopKList list(ListKey key) {
        return newest.get(key);
    }

    /** The least {@code to} of all unfiltered lists. */
    public Instant oldestTo() {
        List<TopKList> unfiltered = newest.values().stream()
                .filter(list -> list.key().filter().isNone())
                .toList();
        assertThat(unfiltered).hasSize(Window.COUNT * Country.all().size());
        return unfiltered.stream().map(TopKList::to).min(Instant::compareTo).orElseThrow();
    }

    /** How many lists with videos in them were compared with the recount. */
    public long listsChecked() {
        return listsChecked;
    }

    public Recount recount() {
        return recount;
    }

    public long metric(String name, String... tags) {
        return (long) registry.get("podium.counter." + name).tags(tags).counters().stream()
                .mapToDouble(Counter::count)
                .sum();
    }

    public Node node(int number) {
        return tasks.get(number).node();
    }

    public int nodes() {
        return tasks.size();
    }

    public long nowMillis() {
        return nowMillis;
    }

    public void sendDelta(int owner, byte[] record) {
        tasks.get(owner).deltas().add(record);
    }

    public void sendReport(int window, byte[] record) {
        tasks.get(window).reports().add(record);
    }

    public CounterMetrics metrics() {
        return metrics;
    }

    @Override
    public void close() {
        tasks.forEach(task -> task.node().close());
    }
}

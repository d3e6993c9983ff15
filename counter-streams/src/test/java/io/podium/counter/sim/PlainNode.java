package io.podium.counter.sim;

import static org.assertj.core.api.Assertions.assertThat;

import io.podium.core.VideoId;
import io.podium.core.Window;
import io.podium.core.list.TopKList;
import io.podium.core.list.WantedList;
import io.podium.core.proto.CounterProto.Progress;
import io.podium.core.proto.CounterProto.VideoTotals;
import io.podium.core.proto.QueriesProto.Answer;
import io.podium.core.proto.QueriesProto.Query;
import io.podium.counter.merge.ListDemand;
import io.podium.counter.merge.Merger;
import io.podium.counter.merge.Mergers;
import io.podium.counter.query.BackupSources;
import io.podium.counter.query.ChannelShare;
import io.podium.counter.query.SeriesReader;
import io.podium.counter.query.VoidPages;
import io.podium.counter.read.ViewReader;
import io.podium.counter.step.Ledger;
import io.podium.counter.step.LiveState;
import io.podium.counter.tally.Positions;
import io.podium.counter.totals.ActiveTable;
import io.podium.counter.totals.PackedCounts;
import io.podium.counter.totals.TotalsJournal;
import io.podium.counter.totals.TotalsKeys;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The algorithms without Kafka Streams. It does one slice a tick, so it can be restarted between any two slices. */
public final class PlainNode implements Node {
    public final MapStore repeats = new MapStore();
    public final MapStore totals = new MapStore();
    public final MapStore buckets = new MapStore();
    public final MapStore leaders = new MapStore();

    private final int number;
    private final Simulation world;
    private ViewReader reader;
    private Ledger ledger;
    private ActiveTable table;
    private LiveState live;
    private Mergers mergers;
    private final List<Stamped> views = new ArrayList<>();
    private final List<byte[]> deltas = new ArrayList<>();

    @SuppressWarnings("ArrayRecordComponent")
    private record Stamped(byte[] value, long stampMillis) {}

    public PlainNode(int number, Simulation world) {
        this.number = number;
        this.world = world;
        start();
    }

    private void start() {
        reader = new ViewReader(number, world.rules(), repeats, world.metrics());
        live = LiveState.of(world.rules());
        table = live.table();
        ledger = new Ledger(
                number,
                world.rules(),
                new Ledger.Stores(totals, buckets, leaders),
                live,
                world.metrics(),
                report -> world.sendReport(Window.ofNumber(report.getWindow()).mergePartition(), report.toByteArray()));
        mergers = Mergers.of(number, world.rules(), world.ids, world.metrics());
    }

    /** Commits, and then forgets everything that is not in a store. */
    public void restart() {
        commit();
        start();
    }

    /** The logs lose their last records, which were read, and give those offsets to the next ones. */
    public void cutLogs(int viewRecords, int deltaRecords) {
        views.subList(Math.max(0, views.size() - viewRecords), views.size()).clear();
        deltas.subList(Math.max(0, deltas.size() - deltaRecords), deltas.size()).clear();
    }

    /** Kafka forgets the group's offsets, so both logs are read again from their beginning. */
    public void readAgain() {
        restart();
        for (int offset = 0; offset < views.size(); offset++) {
            reader.read(
                    offset,
                    views.get(offset).stampMillis(),
                    world.nowMillis(),
                    views.get(offset).value());
        }
        for (int offset = 0; offset < deltas.size(); offset++) {
            ledger.receive(offset, world.nowMillis(), deltas.get(offset));
        }
    }

    /** A video's totals as a standby would read them. What the owner would read must be the same. */
    public VideoTotals totalsOf(VideoId video) {
        VideoTotals stored = TotalsJournal.read(totals, List.of(video)).get(0);
        table.totalsOf(video, totals)
                .ifPresent(active ->
                        assertThat(rowsOf(active)).as("%s in memory", video).isEqualTo(rowsOf(stored)));
        return stored;
    }

    /** Rows may be in any order, and a country whose views were all voided may have one or not. */
    private static Set<String> rowsOf(VideoTotals totals) {
        return new PackedCounts(totals.getCounts())
                .rows().stream()
                        .filter(row -> row.in(Window.ALL) != 0)
                        .map(row -> row.country() + Arrays.toString(row.views()))
                        .collect(Collectors.toSet());
    }

    ListDemand demand(Window window) {
        return mergers.of(window.number()).demand();
    }

    Answer answer(Query query) {
        Progress progress = Positions.parse(Progress.parser(), totals.get(TotalsKeys.progress()));
        return switch (query.getQuestionCase()) {
            case CHARTS -> live.charts().ask(query.getCharts(), world.nowMillis());
            case BACKUP ->
                (BackupSources.isForReader(query) ? reader.backups() : live.backups())
                        .ask(query.getBackup(), world.nowMillis());
            case VOIDS -> VoidPages.read(query.getVoids(), totals);
            default -> new SeriesReader(totals, buckets, table, progress).answer(query.getSeries());
        };
    }

    /** Its part of a channel's list, as a query would count it. */
    List<TopKList> share(WantedList wanted) {
        long appliedMillis = Positions.parse(Progress.parser(), totals.get(TotalsKeys.progress()))
                .getAppliedMillis();
        return ChannelShare.of(wanted, table, totals, appliedMillis, Instant.ofEpochMilli(world.nowMillis()));
    }

    private void commit() {
        reader.drain((delta, owner) -> world.sendDelta(owner, delta.toByteArray()));
    }

    @Override
    public void view(byte[] record, long logTimeMillis) {
        views.add(new Stamped(record, logTimeMillis));
        reader.read(views.size() - 1, logTimeMillis, world.nowMillis(), record);
    }

    @Override
    public void delta(byte[] record) {
        deltas.add(record);
        ledger.receive(deltas.size() - 1, world.nowMillis(), record);
    }

    @Override
    public void report(byte[] record) {
        mergers.receive(record);
    }

    @Override
    public boolean tick(long nowMillis) {
        commit();
        boolean worked = ledger.step(nowMillis) || ledger.fill(nowMillis) || ledger.maintain(nowMillis);
        for (Merger merger : mergers.all()) {
            List<TopKList> lists = merger.merge(nowMillis);
            world.accept(lists);
            merger.drainRequests(nowMillis, (request, source) -> world.sendDelta(source, request.toByteArray()));
            worked |= !lists.isEmpty();
        }
        return worked;
    }

    @Override
    public void close() {}
}

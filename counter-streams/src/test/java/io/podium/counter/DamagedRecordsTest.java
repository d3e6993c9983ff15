package io.podium.counter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import com.google.protobuf.Message;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.View;
import io.podium.core.Window;
import io.podium.core.list.Ranking;
import io.podium.core.list.TopKList;
import io.podium.core.log.Commands;
import io.podium.core.log.Topics;
import io.podium.core.log.ViewBatches;
import io.podium.core.proto.CounterProto.PartialReport;
import io.podium.core.proto.DeltasProto.Delta;
import io.podium.core.proto.DeltasProto.Missed;
import io.podium.core.proto.DeltasProto.ViewsCut;
import io.podium.core.proto.ViewsProto.Baseline;
import io.podium.core.proto.ViewsProto.Command;
import io.podium.core.proto.ViewsProto.DayViews;
import io.podium.core.proto.ViewsProto.ViewBatch;
import io.podium.core.proto.ViewsProto.VoidSpan;
import io.podium.counter.merge.Merger;
import io.podium.counter.merge.Mergers;
import io.podium.counter.merge.SharedIds;
import io.podium.counter.model.CounterMetrics;
import io.podium.counter.model.Rules;
import io.podium.counter.read.ViewReader;
import io.podium.counter.sim.MapStore;
import io.podium.counter.sim.Mutator;
import io.podium.counter.sim.Simulation;
import io.podium.counter.step.Ledger;
import io.podium.counter.step.LiveState;
import io.podium.counter.tally.UnreadableRecordException;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** One partition's pipeline, with records between its stages damaged or deleted. */
class DamagedRecordsTest {
    private static final Rules RULES = Simulation.rules(1, 3, 2, 4);
    private static final Country VIETNAM = Country.parse("VN").orElseThrow();

    private final MeterRegistry registry = new SimpleMeterRegistry();
    private final CounterMetrics metrics = new CounterMetrics(registry, new Topics("damaged"), 1, Clock.systemUTC());
    private final MapStore repeats = new MapStore();
    private final Ledger.Stores stores = new Ledger.Stores(new MapStore(), new MapStore(), new MapStore());
    private final List<PartialReport> reports = new ArrayList<>();
    private final Mergers mergers =
            Mergers.of(0, RULES, new SharedIds(RULES.partitioner().partitions()), metrics);
    private final Merger merger = mergers.of(Window.HOUR.number());
    private final Map<Country, TopKList> lists = new HashMap<>();
    private final List<Delta> notes = new ArrayList<>();
    private ViewReader reader;
    private Ledger ledger;
    private long nowMillis = Simulation.START.toEpochMilli();
    private long viewOffset;
    private long deltaOffset;
    private Predicate<Delta> deleted = delta -> false;
    private Mutator mutator;
    private int taken;
    private int refused;

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("podium.test.seeds", 12));
    }

    /** A damaged record that is still well formed may change counts. It must not throw later, or stop the lists. */
    @ParameterizedTest
    @MethodSource("seeds")
    void whateverIsTakenCanBeWorkedOffAndExpires(int seed) throws IOException {
        Random random = new Random(seed);
        mutator = new Mutator(random);
        restart();
        for (int round = 0; round < 60; round++) {
            log(traffic(random));
            pass(Duration.ofSeconds(random.nextInt(4) == 0 ? random.nextInt(20_000) : 5));
            if (random.nextInt(10) == 0) {
                restart();
            }
        }
        assertThat(taken).isGreaterThan(100);
        assertThat(refused).isGreaterThan(100);

        mutator = null;
        pass(Duration.ofDays(33));
        restart();
        log(ViewBatches.encode(List.of(view("fresh", 1, 0))));
        pass(Duration.ofSeconds(5));
        pass(Duration.ofSeconds(5));

        assertThat(lists.get(VIETNAM).ranking().entries()).containsExactly(new Ranking.Entry(VideoId.of("fresh"), 1));
    }

    @Test
    void deltasThatRetentionDeletedAreReportedThoughNoViewFollows() throws IOException {
        restart();
        log(ViewBatches.encode(List.of(view("kept", 1, 0))));
        pass(Duration.ofSeconds(5));
        restart();
        deleted = Delta::hasClosed;
        pass(Duration.ofSeconds(5));
        deleted = delta -> false;
        pass(Duration.ofSeconds(5));
        assertThat(lost()).as("records that held no views").isZero();

        deleted = delta -> true;
        long lostAtMillis = nowMillis;
        log(ViewBatches.encode(List.of(view("lost", 1, 0))));
        pass(Duration.ofSeconds(5));
        restart();
        deleted = delta -> false;
        pass(Duration.ofSeconds(5));
        pass(Duration.ofSeconds(5));

        assertThat(lost()).isEqualTo(1);
        assertThat(notes)
                .map(Delta::getMissed)
                .containsExactly(Missed.newBuilder()
                        .setFirst(1)
                        .setEnd(2)
                        .setAfterMillis(lostAtMillis)
                        .build());
        assertThat(lists.get(VIETNAM).ranking().entries()).containsExactly(new Ranking.Entry(VideoId.of("kept"), 1));
    }

    @Test
    void aCutThatTookCountedViewsIsLoggedForReconciliation() throws IOException {
        restart();
        pass(Duration.ofSeconds(5));
        long countedAtMillis = nowMillis;
        log(ViewBatches.encode(List.of(view("cut", 1, 0))));
        reader.drain(this::send);

        reader.read(1, nowMillis + 1, nowMillis + 1, ViewBatches.heartbeat());
        reader.drain((delta, owner) -> notes.add(delta));

        assertThat(notes)
                .map(delta -> delta.getIncident().getCut())
                .containsExactly(ViewsCut.newBuilder()
                        .setOffset(1)
                        .setUntilMillis(countedAtMillis)
                        .build());
    }

    private double lost() {
        return registry.get("podium.counter.records.lost").counter().count();
    }

    private byte[] traffic(Random random) {
        Command.Builder command = Commands.on(VideoId.of("v" + random.nextInt(12)));
        switch (random.nextInt(12)) {
            case 3 ->
                command.setRollup(DayViews.newBuilder()
                        .addDays((int) (nowMillis / 86_400_000) - 2)
                        .addCountries(0)
                        .addViews(4));
            case 4 -> command.setUndo(random.nextLong());
            case 5 -> command.setErased(random.nextBoolean());
            case 0 -> command.setHidden(random.nextBoolean());
            case 1 -> command.setBaseline(Baseline.newBuilder().setViews(9));
            case 2 ->
                command.setVoidSpan(
                        VoidSpan.newBuilder().setFromMillis(nowMillis - 200_000).setToMillis(nowMillis));
            default -> {
                return ViewBatches.encode(IntStream.range(0, 6)
                        .mapToObj(i -> view("v" + random.nextInt(12), random.nextLong(), random.nextInt(3) * 50))
                        .toList());
            }
        }
        return ViewBatches.encodeCommands(List.of(command.build())).get(0);
    }

    private View view(String video, long session, int minutesAgo) {
        return new View(VideoId.of(video), session, VIETNAM, nowMillis - minutesAgo * 60_000L);
    }

    private void restart() {
        reader = new ViewReader(0, RULES, repeats, metrics);
        ledger = new Ledger(0, RULES, stores, LiveState.of(RULES), metrics, reports::add);
    }

    private void log(byte[] record) throws IOException {
        deliver(ViewBatch.parseFrom(record), value -> reader.read(viewOffset++, nowMillis, nowMillis, value));
    }

    private void pass(Duration time) throws IOException {
        nowMillis += time.toMillis();
        log(ViewBatches.heartbeat());
        reader.drain(this::send);
        merger.drainRequests(nowMillis, this::send);
        for (int slices = 0; ledger.step(nowMillis) || ledger.fill(nowMillis) || ledger.maintain(nowMillis); slices++) {
            assertThat(slices).isLessThan(100_000);
        }
        reports.stream()
                .filter(report -> report.getWindow() == Window.HOUR.number())
                .forEach(report -> deliver(report, value -> {
                    mergers.receive(value);
                    assertThatNoException()
                            .isThrownBy(() -> merger.merge(nowMillis).forEach(this::publish));
                }));
        reports.clear();
    }

    private void publish(TopKList list) {
        if (list.key().country().equals(VIETNAM)) {
            lists.put(VIETNAM, list);
            assertThat(list.ranking().entries())
                    .allSatisfy(entry -> assertThat(entry.views()).isPositive());
        }
    }

    private void send(Delta delta, int owner) {
        if (!deleted.test(delta)) {
            deliver(
                    delta,
                    value -> ledger.receive(deltaOffset++, nowMillis, value).ifPresent(notes::add));
        }
    }

    /** The true record, and after it some damaged copies. Those may be refused, and in one way only. */
    private void deliver(Message record, Consumer<byte[]> stage) {
        stage.accept(record.toByteArray());
        for (int copy = 0; mutator != null && copy < 3; copy++) {
            try {
                stage.accept(mutator.damage(record));
                taken++;
            } catch (UnreadableRecordException deadLetter) {
                refused++;
            }
        }
    }
}

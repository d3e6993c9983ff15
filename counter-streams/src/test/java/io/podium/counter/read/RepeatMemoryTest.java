package io.podium.counter.read;

import static org.assertj.core.api.Assertions.assertThat;

import io.podium.core.Country;
import io.podium.core.Sessions;
import io.podium.core.VideoId;
import io.podium.core.View;
import io.podium.counter.sim.MapStore;
import io.podium.testing.Recount;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class RepeatMemoryTest {

    private static final long RESIDENCE = 300_000;
    private static final long HOUR = 3_600_000;
    private static final long START = 500_000 * HOUR;

    private final MapStore store = new MapStore();
    private final AtomicInteger spills = new AtomicInteger();

    @Property(tries = 30, seed = "11")
    void agreesWithThePlainRuleAcrossRestartsWhateverTheCapacity(@ForAll long seed) {
        Random random = new Random(seed);
        MapStore own = new MapStore();
        RepeatMemory memory = new RepeatMemory(own, START, RESIDENCE, 1_000_000, () -> {});
        Recount plain = new Recount();
        int lateness = List.of(200, 1200, 20_000).get(random.nextInt(3));
        for (long logTime = START; logTime < START + 4 * RESIDENCE; logTime += random.nextInt(100)) {
            if (random.nextInt(50) == 0) {
                memory.save();
                if (random.nextInt(20) == 0) {
                    memory = new RepeatMemory(own, logTime, RESIDENCE, 1 << (4 + random.nextInt(12)), () -> {});
                }
            }
            View view = view(random.nextInt(2000), logTime - 1000L * random.nextInt(lateness));
            memory.advanceTo(logTime);
            assertThat(memory.admit(RepeatMemory.fingerprint(view), view.viewedAtMillis()))
                    .isEqualTo(plain.add(view, logTime));
        }
    }

    @Example
    void sixtySecondsApartIsNoRepeat() {
        RepeatMemory memory = memory(START, 1000);

        assertThat(admit(memory, 1, START - 100_000)).isTrue();
        assertThat(admit(memory, 1, START - 159_999)).isFalse();
        assertThat(admit(memory, 1, START - 40_001)).isFalse();
        assertThat(admit(memory, 1, START - 160_000)).isTrue();
        assertThat(admit(memory, 1, START - 40_000)).isTrue();
    }

    @Example
    void aViewThatIsOnTimeReadsNothing() {
        RepeatMemory memory = memory(START, 1_000_000);
        admit(memory, 0, START);
        long before = store.accesses();

        IntStream.range(0, 50_000).forEach(session -> admit(memory, session, START + session));

        assertThat(store.accesses()).isEqualTo(before);
    }

    @Example
    void aCrowdOfLateCopiesSharesItsReads() {
        RepeatMemory first = memory(START, 1_000_000);
        for (int session = 0; session < 100_000; session++) {
            admit(first, session, START + session);
            if (session % 1000 == 0) {
                first.save();
            }
        }
        first.advanceTo(START + HOUR);
        RepeatMemory restarted = memory(START + HOUR, 1_000_000);
        long before = store.accesses();

        assertThat(IntStream.range(0, 100_000).filter(session -> admit(restarted, session, START + session)))
                .isEmpty();
        assertThat(store.accesses() - before).isLessThan(300);
    }

    @Example
    void aBacklogReadsNothingOnceItsMinutesAreCrowded() {
        RepeatMemory memory = memory(START + HOUR, 1_000_000);
        IntStream.range(0, 50_000).forEach(session -> admit(memory, session, START + session));
        memory.save();
        long before = store.accesses();

        assertThat(IntStream.range(0, 50_000).filter(session -> admit(memory, session, START + session)))
                .isEmpty();
        assertThat(store.accesses()).isEqualTo(before);
    }

    @Property(tries = 20, seed = "12")
    void agreesWithThePlainRuleOnABacklogThatComesInBursts(@ForAll long seed) {
        Random random = new Random(seed);
        MapStore own = new MapStore();
        int capacity = 1 << (8 + random.nextInt(8));
        RepeatMemory memory = new RepeatMemory(own, START, RESIDENCE, capacity, () -> {});
        Recount plain = new Recount();
        long logTime = START;

        for (int burst = 0; burst < 100; burst++) {
            logTime += random.nextInt(8000);
            memory.advanceTo(logTime);
            long around = START - 60_000L * random.nextInt(12);
            for (int left = random.nextInt(300); left > 0; left--) {
                View view = view(random.nextInt(2000), around - random.nextInt(90_000));
                assertThat(memory.admit(RepeatMemory.fingerprint(view), view.viewedAtMillis()))
                        .isEqualTo(plain.add(view, logTime));
            }
            if (random.nextBoolean()) {
                memory.save();
                memory = random.nextInt(10) == 0
                        ? new RepeatMemory(own, logTime, RESIDENCE, capacity, () -> {})
                        : memory;
            }
        }
    }

    @Example
    void aFullTableSpillsAndForgetsNothing() {
        RepeatMemory memory = memory(START, 1000);
        for (int session = 0; session < 5000; session++) {
            memory.advanceTo(START);
            admit(memory, session, START);
        }

        assertThat(spills).hasPositiveValue();
        assertThat(IntStream.range(0, 5000).filter(session -> admit(memory, session, START)))
                .isEmpty();
    }

    @Example
    void whatNoCopyCanReachAnyMoreLeavesTheStore() {
        RepeatMemory memory = memory(START, 1000);
        admit(memory, 1, START);
        memory.advanceTo(START + HOUR);
        memory.forgetBefore(START + 59_999);
        assertThat(admit(memory, 1, START + 59_999)).isFalse();

        memory.forgetBefore(START + 120_000);
        assertThat(store.size()).isZero();
    }

    private RepeatMemory memory(long logTimeMillis, int capacity) {
        return new RepeatMemory(store, logTimeMillis, RESIDENCE, capacity, spills::incrementAndGet);
    }

    private static boolean admit(RepeatMemory memory, int session, long viewedAt) {
        return memory.admit(RepeatMemory.fingerprint(view(session, viewedAt)), viewedAt);
    }

    private static View view(int session, long viewedAt) {
        return new View(VideoId.of("v" + session % 2), Sessions.hash("s" + session / 2), Country.WORLD, viewedAt);
    }
}

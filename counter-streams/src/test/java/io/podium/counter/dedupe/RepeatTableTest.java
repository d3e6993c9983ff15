package io.podium.counter.dedupe;

import static org.assertj.core.api.Assertions.assertThat;

import io.podium.core.Country;
import io.podium.core.Sessions;
import io.podium.core.VideoId;
import io.podium.core.View;
import io.podium.counter.sim.MapShelf;
import io.podium.testing.Recount;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class RepeatTableTest {
    private static final long MEMORY = 300_000;
    /** The low 32 bits of the time wrap a minute after this. */
    private static final long START = (420L << 32) - 60_000;

    private final MapShelf shelf = new MapShelf();
    private final AtomicInteger forgottenEarly = new AtomicInteger();

    @Property(tries = 40, seed = "11")
    void agreesWithThePlainRuleAcrossRestarts(@ForAll long seed) {
        Random random = new Random(seed);
        MapShelf own = new MapShelf();
        RepeatTable table = new RepeatTable(own, MEMORY, 1_000_000, () -> {});
        Recount plain = new Recount();
        for (long logTime = START; logTime < START + MEMORY; logTime += random.nextInt(200)) {
            if (random.nextInt(400) == 0) {
                table.save();
                table = new RepeatTable(own, MEMORY, 1_000_000, () -> {});
            }
            View view = view(random.nextInt(500), logTime - 1000L * random.nextInt(200));
            table.advanceTo(logTime);
            assertThat(table.admit(view, view.viewedAtMillis())).isEqualTo(plain.add(view, logTime));
        }
    }

    @Example
    void sixtySecondsApartIsNoRepeat() {
        RepeatTable table = table(1000);
        table.advanceTo(START);

        assertThat(admit(table, 1, START - 100_000)).isTrue();
        assertThat(admit(table, 1, START - 159_999)).isFalse();
        assertThat(admit(table, 1, START - 40_001)).isFalse();
        assertThat(admit(table, 1, START - 160_000)).isTrue();
        assertThat(admit(table, 1, START - 40_000)).isTrue();
    }

    @Example
    void remembersForTheWholeMemoryAndThenClearsTheShelf() {
        RepeatTable table = table(1000);
        table.advanceTo(START);
        admit(table, 1, START);

        table.advanceTo(START + MEMORY);
        assertThat(admit(table, 1, START)).isFalse();
        assertThat(shelf.size()).isEqualTo(1);

        table.advanceTo(START + MEMORY + MEMORY / 10);
        assertThat(shelf.size()).isZero();
        assertThat(admit(table, 1, START)).isTrue();
    }

    @Example
    void aFullTableForgetsEarlyAndSaysSo() {
        RepeatTable table = table(1000);
        for (int session = 0; session < 5000; session++) {
            table.advanceTo(START);
            admit(table, session, START);
        }

        assertThat(forgottenEarly).hasValue(4);
        assertThat(admit(table, 4999, START)).isFalse();
        assertThat(admit(table, 0, START)).isTrue();
    }

    private RepeatTable table(int capacity) {
        return new RepeatTable(shelf, MEMORY, capacity, forgottenEarly::incrementAndGet);
    }

    private static boolean admit(RepeatTable table, int session, long viewedAt) {
        return table.admit(view(session, viewedAt), viewedAt);
    }

    private static View view(int session, long viewedAt) {
        return new View(VideoId.of("v" + session % 2), Sessions.hash("s" + session / 2), Country.WORLD, viewedAt);
    }
}

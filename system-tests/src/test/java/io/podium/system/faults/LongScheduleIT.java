package io.podium.system.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.podium.system.kit.Release;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What {@code scripts/faults} runs: faults in an order drawn from a seed. The script's usage explains the options. */
@EnabledIfSystemProperty(named = "podium.faults.seed", matches = ".+")
@Isolated
class LongScheduleIT {
    static LongStream seeds() {
        long first = Long.getLong("podium.faults.seed");
        return LongStream.range(first, first + Integer.getInteger("podium.faults.schedules", 1));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyPromiseHoldsThroughEveryFault(long seed, @TempDir Path folder) throws Exception {
        // Neighbouring seeds begin alike in java.util.Random.
        long mixed = new SplittableRandom(seed).nextLong();
        boolean apart = Boolean.getBoolean("podium.faults.own-network");
        String only = System.getProperty("podium.faults.only", "");
        List<Fault> schedule = new ArrayList<>(
                only.isEmpty()
                        ? Stream.of(Fault.values())
                                .filter(fault -> apart || !fault.cutsTheNetwork())
                                .toList()
                        : Stream.of(only.split(",")).map(Fault::valueOf).toList());
        Collections.shuffle(schedule, new Random(mixed));
        int length = Math.min(schedule.size(), Integer.getInteger("podium.faults.length", schedule.size()));
        FaultTimings timings =
                Boolean.getBoolean("podium.faults.untimed") ? FaultTimings.UNTIMED : FaultTimings.DEFAULTS;
        Path launcher = Path.of(System.getProperty(
                "podium.faults.first-release", Release.builtLauncher().toString()));

        FaultLog.note("SCHEDULE " + seed);
        try (Hosts hosts = new Hosts(folder, apart, Integer.getInteger("podium.faults.skew", 0), mixed);
                Trial trial = new Trial(folder, timings, mixed, hosts, launcher)) {
            for (Fault fault : schedule.subList(0, length)) {
                trial.suffer(fault);
            }
            assertThat(trial.violations()).as("seed %d", seed).isEmpty();
        }
    }
}

package io.podium.ingest.source;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.podium.ingest.admit.Verdict;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** Accounts for every record of the source. Every series exists from the start, and stays at 0 where there is no source. */
final class SourceMetrics {
    private final MeterRegistry registry;
    private final Counter accepted;
    private final Counter unwanted;
    private final Counter tooBrief;
    private final Map<Verdict.Code, Counter> rejected = new EnumMap<>(Verdict.Code.class);
    private volatile double lagRecords;
    private volatile double lagSeconds;

    SourceMetrics(MeterRegistry registry) {
        this.registry = registry;
        this.accepted = records("accepted", "none");
        this.unwanted = records("ignored", "unwanted");
        this.tooBrief = records("ignored", "too_brief");
        for (Verdict.Code code : Verdict.Code.values()) {
            rejected.put(code, records("rejected", code.name().toLowerCase(Locale.ROOT)));
        }
        Gauge.builder("podium.source.lag.records", () -> lagRecords)
                .description("Records of the source that are not taken yet; NaN while its topic cannot be reached")
                .register(registry);
        Gauge.builder("podium.source.lag", () -> lagSeconds)
                .description("The time since the last moment whose records are all known to have been taken")
                .baseUnit("seconds")
                .register(registry);
    }

    void count(SourceBatch batch) {
        accepted.increment(batch.views().size());
        unwanted.increment(batch.unwanted());
        tooBrief.increment(batch.tooBrief());
        batch.rejected()
                .forEach(letter -> Objects.requireNonNull(
                                rejected.get(letter.cause().code()))
                        .increment());
    }

    void lag(double records, double seconds) {
        lagRecords = records;
        lagSeconds = seconds;
    }

    private Counter records(String outcome, String reason) {
        return Counter.builder("podium.source.records")
                .description("Records of the site's own topic, by what became of them")
                .tags("outcome", outcome, "reason", reason)
                .register(registry);
    }
}

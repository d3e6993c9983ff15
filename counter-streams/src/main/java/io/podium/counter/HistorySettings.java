package io.podium.counter;

import io.podium.core.proto.CounterProto.Coverage;
import io.podium.core.proto.ViewsProto.NamespaceFacts;
import io.podium.core.time.ZoneDays;
import io.podium.counter.model.HistoryRules;
import io.podium.platform.StartupException;
import io.podium.platform.kafka.FactsLog;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** How the counter keeps days. {@code docs/settings.md} describes each setting. */
@ConfigurationProperties("podium")
public record HistorySettings(
        @DefaultValue ChartDays charts, @DefaultValue Retention history) {
    /** Longer than any window, so that a day outlasts the buckets that it is made of. */
    private static final Duration LEAST_KEEP = Duration.ofDays(32);

    /** For a counter whose past nobody asks for. */
    static final HistorySettings BRIEF = new HistorySettings(new ChartDays(null), new Retention(LEAST_KEEP));

    /** With no zone, days are of the namespace's own, or of UTC if it has none yet. */
    public record ChartDays(@Nullable String zone) {
        public ChartDays {
            zone = zone == null || zone.isBlank() ? null : zone.strip();
            if (zone != null && !ZoneId.getAvailableZoneIds().contains(zone)) {
                throw new IllegalArgumentException(
                        "podium.charts.zone must be an IANA zone, such as UTC or Asia/Ho_Chi_Minh");
            }
        }
    }

    /** With no length, days are kept for good. */
    public record Retention(@Nullable Duration keep) {
        public Retention {
            if (keep != null && (keep.compareTo(LEAST_KEEP) < 0 || keep.toDays() > ZoneDays.END)) {
                throw new IllegalArgumentException(
                        "podium.history.keep must be from 32d to " + ZoneDays.END + "d, or not set");
            }
        }
    }

    /** Throws a {@link StartupException} if the namespace has days of another zone. */
    HistoryRules rules(FactsLog facts) {
        String fixed = facts.current().getZone();
        if (charts.zone() != null
                && !fixed.isEmpty()
                && !ZoneId.of(fixed).getRules().equals(ZoneId.of(charts.zone()).getRules())) {
            throw new StartupException(
                    "This namespace has stored days of the zone " + fixed + ", but podium.charts.zone is "
                            + charts.zone() + ". Set it to " + fixed + ", or start a new podium.namespace.");
        }
        return new HistoryRules(
                () -> ZoneId.of(fixZone(facts)),
                history.keep() == null ? 0 : (int) history.keep().toDays());
    }

    private String fixZone(FactsLog facts) {
        return facts.current().getZone().isEmpty()
                ? facts.update(known ->
                                known.toBuilder().setZone(zoneGiven(known)).build())
                        .getZone()
                : facts.current().getZone();
    }

    /** What is known of the namespace's days without asking any partition. */
    Coverage coverage(FactsLog facts) {
        NamespaceFacts known = facts.current();
        Coverage.Builder coverage = Coverage.newBuilder().setZone(zoneGiven(known));
        if (known.getRestoration().hasCompleteSinceDay()) {
            coverage.setCompleteSinceDay(known.getRestoration().getCompleteSinceDay());
        }
        return coverage.build();
    }

    private String zoneGiven(NamespaceFacts known) {
        return known.getZone().isEmpty() ? Objects.requireNonNullElse(charts.zone(), "UTC") : known.getZone();
    }
}

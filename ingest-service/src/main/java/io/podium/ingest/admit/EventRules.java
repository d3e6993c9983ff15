package io.podium.ingest.admit;

import io.podium.core.Country;
import io.podium.core.SessionKey;
import io.podium.ingest.admit.Verdict.Counts;
import io.podium.ingest.admit.Verdict.Rejected;
import io.podium.ingest.parse.PostedView;
import io.podium.platform.client.Countries.Location;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The rules for posted views, as they apply to a record of the site's own topic. The record's time stands for the time
 * received, so a view comes out the same whenever its record is read. Sessions need no signature, as only the site can
 * write there.
 */
public final class EventRules {
    /** The counter dates a view from the future by its own clock. Within this, a copy is still near enough to be a repeat. */
    private static final long MAX_LEAD_MILLIS = 50_000;

    private static final Location IN_THE_EVENT = new Location(Country.WORLD, true);
    private static final Rejected FROM_THE_FUTURE = new Rejected(
            Verdict.Code.INVALID_VIEWED_AT,
            "The record's timestamp is in the future. Check the clocks of its producer and of Podium.");

    private final ViewRules rules;
    private final long maxAgeMillis;
    private final long sinceMillis;

    /** Views before {@code since} are ignored. */
    public EventRules(RuleSettings settings, Supplier<SessionKey> sessionKey, @Nullable Instant since) {
        this.rules = new ViewRules(new RuleSettings(settings.minWatched(), settings.maxAge(), List.of()), sessionKey);
        this.maxAgeMillis = settings.maxAge().toMillis();
        this.sinceMillis = since == null ? Long.MIN_VALUE : since.toEpochMilli();
    }

    /** Null if the view is from before {@code since}. */
    public @Nullable Verdict judge(PostedView event, long recordMillis, long nowMillis) {
        Verdict verdict = rules.judge(event, new ViewRules.Context(recordMillis, IN_THE_EVENT, false));
        if (!(verdict instanceof Counts counts)) {
            return verdict;
        }
        long viewedAtMillis = counts.view().viewedAtMillis();
        if (viewedAtMillis < sinceMillis) {
            return null;
        }
        if (nowMillis - viewedAtMillis > maxAgeMillis) {
            return rules.tooOld();
        }
        return viewedAtMillis - nowMillis > MAX_LEAD_MILLIS ? FROM_THE_FUTURE : verdict;
    }
}

package io.podium.ingest.admit;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.podium.core.Country;
import io.podium.core.SessionKey;
import io.podium.core.View;
import io.podium.ingest.Settings;
import io.podium.ingest.admit.Verdict.Counts;
import io.podium.ingest.admit.Verdict.Ignored;
import io.podium.ingest.admit.Verdict.Rejected;
import io.podium.ingest.admit.ViewRules.Context;
import io.podium.ingest.parse.PostedView;
import io.podium.ingest.parse.ViewsParser;
import io.podium.platform.client.Countries.Location;
import java.time.Instant;

/** The rules, applied at a fixed time to a good view whose fields can be replaced. */
final class RulesFixture {
    static final Instant NOW = Instant.parse("2027-01-05T12:00:20Z");

    private final ViewRules rules;

    RulesFixture(String... settings) {
        this.rules = new ViewRules(Settings.of(RuleSettings.class, settings), () -> SessionKey.NONE);
    }

    Verdict verdict(PostedView view) {
        return rules.judge(view, new Context(NOW.toEpochMilli(), new Location(Country.WORLD, true), false));
    }

    /** Fields are written {@code 'name':value}. Of two with the same name, the later holds. */
    private Verdict verdict(String fields) {
        String body = "{'videoId':'v','sessionId':'s','watchedSec':45," + fields + "}";
        return verdict(ViewsParser.parse(body.replace('\'', '"').getBytes(UTF_8), null, null)
                .get(0));
    }

    View view(String fields) {
        return ((Counts) verdict(fields)).view();
    }

    /** {@code counts}, or why not. */
    String outcome(String fields) {
        Verdict verdict = verdict(fields);
        if (verdict instanceof Rejected rejected) {
            return IngestMetrics.label(rejected.code());
        }
        return verdict instanceof Ignored why ? IngestMetrics.label(why) : "counts";
    }
}

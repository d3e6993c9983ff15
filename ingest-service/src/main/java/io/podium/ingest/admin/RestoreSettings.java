package io.podium.ingest.admin;

import io.podium.platform.kafka.FactsLog;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * For an installation that is about to take another's place.
 *
 * @param awaitRestore whether to refuse views until a restore has ended
 */
@ConfigurationProperties("podium.ingest")
public record RestoreSettings(@DefaultValue("false") boolean awaitRestore) {
    public boolean refusesViews(FactsLog facts) {
        return facts.isRestoring() || (awaitRestore && !facts.current().hasRestoration());
    }
}

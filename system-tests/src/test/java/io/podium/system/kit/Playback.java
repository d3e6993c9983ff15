package io.podium.system.kit;

import io.podium.core.Country;
import io.podium.core.SessionKey;
import io.podium.core.VideoId;
import io.podium.core.View;
import java.time.Instant;

/** A view as a player posts it. */
public record Playback(String videoId, String sessionId, String country, long viewedAt, int watchedSec) {
    public static Playback of(String videoId, String sessionId, String country, Instant viewedAt) {
        return new Playback(videoId, sessionId, country, viewedAt.toEpochMilli(), 45);
    }

    public View toView() {
        return toView(SessionKey.NONE);
    }

    /** As a namespace with that key logs it. */
    public View toView(SessionKey key) {
        return new View(
                VideoId.of(videoId), key.hash(sessionId), Country.parse(country).orElse(Country.WORLD), viewedAt);
    }
}

package io.podium.core;

/**
 * One playback that was long enough to count.
 *
 * @param session the hash of the session id, from {@link SessionKey#hash}
 * @param country where it was watched, or {@link Country#WORLD} if that is unknown
 * @param playback the hash of the playback id, or {@link #NO_PLAYBACK}
 */
public record View(VideoId video, long session, Country country, long viewedAtMillis, long playback) {
    public static final long NO_PLAYBACK = 0;

    public View(VideoId video, long session, Country country, long viewedAtMillis) {
        this(video, session, country, viewedAtMillis, NO_PLAYBACK);
    }
}

package io.podium.core;

/**
 * One playback that was long enough to count.
 *
 * @param session the hash of the session id, from {@link SessionKey#hash}
 * @param country where it was watched, or {@link Country#WORLD} if that is unknown
 */
public record View(VideoId video, long session, Country country, long viewedAtMillis) {}

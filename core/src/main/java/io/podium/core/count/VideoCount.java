package io.podium.core.count;

import io.podium.core.VideoId;
import java.time.Instant;

/**
 * One video's views in each window, for one country or the world. An unseen video has zeros.
 *
 * @param to the counts include every view logged before this instant, and may include the epoch being applied
 */
public record VideoCount(VideoId video, long hour, long day, long week, long month, long allTime, Instant to) {}

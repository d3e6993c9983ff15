package io.podium.counter.chart;

import io.podium.core.VideoId;
import io.podium.core.list.Ranking;
import io.podium.core.proto.QueriesProto.RankedChart;
import io.podium.counter.catalogue.Facets;
import io.podium.counter.history.DayBlock;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One chart's leading videos in one partition, with their exact values.
 *
 * <p>The invariant: <strong>every video that is not tracked ranks at or below the ceiling</strong>, so the tracked ones
 * above it are the true top. With no ceiling, no other video has any views.
 *
 * <p>A video's count in a period is spread over the store, and too dear to read for each view. So for the untracked videos
 * of each {@link DayBlock block} there is a <em>bound</em> that none exceeds, and a view only raises its block's bound. A
 * video becomes a <em>suspect</em>, whose count is read at the end of the step, only if that would pass the ceiling.
 * Several times more videos are tracked than are reported, which keeps the bounds far below it.
 */
final class Standings {
    /** In one step. With more, the ceiling rises instead, and the chart may have to be scanned again. */
    private static final int MAX_SUSPECTS = 512;

    /** A tracked video. Only trending has the two counts. */
    static final class Place {
        final VideoId video;
        long value;
        long publishedAtMillis;
        long hourViews;
        long dayViews;

        Place(VideoId video) {
            this.video = video;
        }

        Ranking.Entry rank() {
            return new Ranking.Entry(video, value);
        }
    }

    private static final Comparator<Place> BEST_FIRST =
            (a, b) -> a.value != b.value ? Long.compare(b.value, a.value) : a.video.compareTo(b.video);

    private final int depth;
    private final Map<VideoId, Place> tracked = new HashMap<>();
    private final Set<VideoId> suspects = new HashSet<>();
    private long[] bounds = {};
    private Ranking.@Nullable Entry ceiling;
    private @Nullable RankedChart share;

    Standings(int depth) {
        this.depth = depth;
    }

    /** Whether a video with this value is worth a closer look. If not, it is left untracked. */
    boolean admits(long videoHash, long value) {
        if (ceiling != null && value < ceiling.views()) {
            raiseBound(videoHash, value);
            return false;
        }
        return value > 0;
    }

    /** Takes a video's exact value, and returns its place if it is tracked. */
    @Nullable
    Place set(VideoId video, long value, Facets facets) {
        Place place = tracked.get(video);
        if (place == null && !isAboveCeiling(video, value)) {
            raiseBound(video.hash(), value);
            return null;
        }
        if (place == null) {
            if (tracked.size() >= 6 * depth) {
                keepBest(4 * depth);
            }
            place = new Place(video);
            tracked.put(video, place);
        }
        place.value = value;
        place.publishedAtMillis = facets.publishedAtMillis();
        share = null;
        return place;
    }

    /** Takes a change in a video's count. */
    void add(VideoId video, long views, Facets facets) {
        Place place = tracked.get(video);
        long bound = boundOf(video.hash());
        if (place != null) {
            place.value += views;
            share = null;
        } else if (views <= 0 || suspects.contains(video)) {
            return;
        } else if (bound == 0 || !isAboveCeiling(video, bound + views)) {
            set(video, bound + views, facets);
        } else if (!suspect(video)) {
            raiseBound(video.hash(), bound + views);
            ceiling = new Ranking.Entry(video, bound + views);
            share = null;
        }
    }

    /** False if there are too many. */
    boolean suspect(VideoId video) {
        return suspects.contains(video) || (suspects.size() < MAX_SUSPECTS && suspects.add(video));
    }

    /** Each must be {@link #set} before the next {@link #share}, unless it has no place on the chart. */
    List<VideoId> takeSuspects() {
        List<VideoId> taken = List.copyOf(suspects);
        suspects.clear();
        return taken;
    }

    /** For a video that no longer passes the filter. */
    void remove(VideoId video) {
        share = tracked.remove(video) == null ? share : null;
    }

    void removePublishedBefore(long millis) {
        share = tracked.values().removeIf(place -> place.publishedAtMillis < millis) ? null : share;
    }

    /**
     * The best videos that are known to be the best.
     *
     * @param raiseCeiling to just below those, which pays where values seldom fall: fewer videos become suspects
     */
    RankedChart share(boolean raiseCeiling) {
        if (share == null) {
            List<Place> above = tracked.values().stream()
                    .filter(place -> isAboveCeiling(place.video, place.value))
                    .sorted(BEST_FIRST)
                    .toList();
            List<Place> best = above.subList(0, Math.min(above.size(), 2 * depth));
            RankedChart.Builder chart = RankedChart.newBuilder()
                    .setWhole(ceiling == null && best.size() == above.size())
                    .setRanking(
                            Ranking.of(best.stream().map(Place::rank).toList()).toProto());
            best.stream()
                    .filter(place -> place.dayViews > 0)
                    .forEach(place -> chart.addHourViews(place.hourViews).addDayViews(place.dayViews));
            if (raiseCeiling && ceiling != null && best.size() < above.size()) {
                ceiling = above.get(best.size()).rank();
            }
            share = chart.build();
        }
        return share;
    }

    /** Whether a share has fewer videos than it should, although the partition may have more. */
    boolean isShort(RankedChart own) {
        return !own.getWhole() && own.getRanking().getViewsCount() < depth;
    }

    private void keepBest(int kept) {
        List<Place> order = tracked.values().stream().sorted(BEST_FIRST).toList();
        Place firstOut = order.get(kept);
        if (isAboveCeiling(firstOut.video, firstOut.value)) {
            ceiling = firstOut.rank();
        }
        for (Place place : order.subList(kept, order.size())) {
            tracked.remove(place.video);
            raiseBound(place.video.hash(), place.value);
        }
    }

    private boolean isAboveCeiling(VideoId video, long value) {
        return ceiling == null
                ? value > 0
                : value > ceiling.views() || (value == ceiling.views() && video.compareTo(ceiling.video()) < 0);
    }

    private long boundOf(long videoHash) {
        return bounds.length == 0 ? 0 : bounds[DayBlock.numberOf(videoHash)];
    }

    private void raiseBound(long videoHash, long value) {
        if (value > boundOf(videoHash)) {
            bounds = bounds.length == 0 ? new long[DayBlock.COUNT] : bounds;
            bounds[DayBlock.numberOf(videoHash)] = value;
        }
    }
}

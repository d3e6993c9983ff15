package io.podium.peers.filters;

import io.podium.core.VideoId;
import io.podium.load.workload.Workload;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.SplittableRandom;

/** Details for a {@link Workload}'s videos, each computed from the video's rank by popularity alone. */
final class MadeUpCatalogue {
    static final int CATEGORIES = 30;
    static final int TAGS = 50_000;

    private static final int VIDEOS_PER_CHANNEL = 50;
    private static final int TAGS_PER_VIDEO = 10;
    private static final int ONE_RESTRICTED_IN = 50;
    private static final Duration OLDEST = Duration.ofDays(3 * 365);

    private final Workload workload;
    private final Instant now;
    /** The videos of these first ranks have been moved to the next category. */
    private int moved;

    MadeUpCatalogue(Workload workload, Instant now) {
        this.workload = workload;
        this.now = now;
    }

    int videos() {
        return workload.audience().videos();
    }

    int channels() {
        return Math.max(1, videos() / VIDEOS_PER_CHANNEL);
    }

    VideoId id(int rank) {
        byte[] id = new byte[Workload.VIDEO_ID_LENGTH];
        workload.writeVideoId(rank, id, 0);
        return VideoId.stored(id, 0, id.length);
    }

    String category(int rank) {
        return "category-" + (rank + rank / CATEGORIES + (rank < moved ? 1 : 0)) % CATEGORIES;
    }

    String channel(int rank) {
        return "channel-" + rank % channels();
    }

    /** Tags follow Zipf's law, so the first is on half of all videos. */
    List<String> tags(int rank) {
        return new SplittableRandom(rank)
                .doubles()
                .mapToInt(dice -> (int) Math.pow(TAGS, dice))
                .distinct()
                .limit(TAGS_PER_VIDEO)
                .mapToObj(tag -> "tag-" + tag)
                .toList();
    }

    void write(Path file) throws IOException {
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write("videoId,category,channel,tags,publishedAt,restricted\n");
            for (int rank = 0; rank < videos(); rank++) {
                SplittableRandom dice = new SplittableRandom(~rank);
                out.write(String.join(
                                ",",
                                id(rank).toString(),
                                category(rank),
                                channel(rank),
                                String.join("|", tags(rank)),
                                now.minusSeconds(dice.nextLong(OLDEST.toSeconds()))
                                        .toString(),
                                Boolean.toString(dice.nextInt(ONE_RESTRICTED_IN) == 0))
                        + "\n");
            }
        }
    }

    /** Moves the most viewed videos to another category, and writes the file that says so. */
    void move(int videos, Path file) throws IOException {
        moved = Math.min(videos, videos());
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write("videoId,category\n");
            for (int rank = 0; rank < moved; rank++) {
                out.write(id(rank) + "," + category(rank) + "\n");
            }
        }
    }
}

package io.podium.testing;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.View;
import io.podium.core.list.Ranking;
import io.podium.core.list.TopKList;
import io.podium.core.log.ViewBatches;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** The slow, obvious way to count: a list, a map and a sort. It shares no counting code with the product. */
public final class Recount {
    private record Pair(long session, VideoId video) {}

    private record Counted(VideoId video, Country country, long viewedAtMillis, long logTimeMillis) {}

    private final Map<Pair, List<Long>> countedTimes = new HashMap<>();
    private final List<Counted> counted = new ArrayList<>();
    private long repeats;

    /** Recounts the readable records of a {@code views} topic. */
    public static Recount ofTopic(String bootstrapServers, String topic) {
        Recount recount = new Recount();
        for (ConsumerRecord<byte[], byte[]> record : KafkaBroker.records(bootstrapServers, topic)) {
            readable(record.value()).forEach(view -> recount.add(view, record.timestamp()));
        }
        return recount;
    }

    private static List<View> readable(byte @Nullable [] value) {
        try {
            return value == null ? List.of() : ViewBatches.decode(value);
        } catch (IllegalArgumentException deadLetter) {
            return List.of();
        }
    }

    /** Takes the next view in log order, and says whether it counts. */
    public boolean add(View view, long logTimeMillis) {
        long viewedAt = Math.min(view.viewedAtMillis(), logTimeMillis);
        List<Long> times =
                countedTimes.computeIfAbsent(new Pair(view.session(), view.video()), pair -> new ArrayList<>(1));
        if (times.stream().anyMatch(time -> Math.abs(time - viewedAt) < 60_000)) {
            repeats++;
            return false;
        }
        times.add(viewedAt);
        counted.add(new Counted(view.video(), view.country(), viewedAt, logTimeMillis));
        return true;
    }

    public long counted() {
        return counted.size();
    }

    public long repeats() {
        return repeats;
    }

    /** Views per video that were logged before {@code to} and watched from {@code from} on; null means all time. */
    public Map<VideoId, Long> counts(Country country, @Nullable Instant from, Instant to) {
        long fromMillis = from == null ? Long.MIN_VALUE : from.toEpochMilli();
        long toMillis = to.toEpochMilli();
        Map<VideoId, Long> counts = new HashMap<>();
        for (Counted view : counted) {
            if ((country.isWorld() || country.equals(view.country()))
                    && view.logTimeMillis() < toMillis
                    && view.viewedAtMillis() >= fromMillis) {
                counts.merge(view.video(), 1L, Long::sum);
            }
        }
        return counts;
    }

    public List<Ranking.Entry> top(Country country, @Nullable Instant from, Instant to, int k) {
        return counts(country, from, to).entrySet().stream()
                .map(count -> new Ranking.Entry(count.getKey(), count.getValue()))
                .sorted(Comparator.comparingLong(Ranking.Entry::views)
                        .reversed()
                        .thenComparing(Ranking.Entry::video))
                .limit(k)
                .toList();
    }

    /** What a published list of length {@code k} should hold. */
    public List<Ranking.Entry> expectedFor(TopKList list, int k) {
        return top(list.key().country(), list.from().orElse(null), list.to(), k);
    }
}

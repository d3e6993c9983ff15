package io.podium.testing;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.View;
import io.podium.core.list.ListFilter;
import io.podium.core.list.Ranking;
import io.podium.core.list.TopKList;
import io.podium.core.log.ViewBatches;
import io.podium.core.proto.ViewsProto.Baseline;
import io.podium.core.proto.ViewsProto.Command;
import io.podium.core.proto.ViewsProto.Correction;
import io.podium.core.proto.ViewsProto.VoidSpan;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The slow, obvious way to count: a list, a map and a sort. It shares no counting code with the product. */
public final class Recount {
    private static final Duration DEFAULT_EPOCH = Duration.ofSeconds(1);
    private static final long MINUTE = 60_000;
    private static final long HOUR = 60 * MINUTE;

    private record Pair(long session, VideoId video) {}

    private record PlaybackOf(Pair pair, long playback, boolean imported) {}

    private record Counted(Country country, long viewedAtMillis, long logTimeMillis, long views) {}

    private record Logged(VideoId video, Command command, long logTimeMillis) {}

    private final long epochMillis;
    private final Map<Pair, List<Long>> liveTimes = new HashMap<>();
    private final Map<Pair, List<Long>> importedTimes = new HashMap<>();
    private final Map<PlaybackOf, Long> lastDays = new HashMap<>();
    private final Map<VideoId, List<Counted>> counted = new HashMap<>();
    private final List<Logged> commands = new ArrayList<>();
    private final Map<VideoId, List<Logged>> voids = new HashMap<>();
    private final Map<VideoId, List<Counted>> corrected = new HashMap<>();
    private final Set<VideoId> changedSinceCorrected = new HashSet<>();
    private long repeats;

    public Recount() {
        this(DEFAULT_EPOCH);
    }

    /** The epoch matters to voids and corrections only: one also removes the views that were logged later in its own epoch. */
    public Recount(Duration epoch) {
        this.epochMillis = epoch.toMillis();
    }

    /** Recounts the readable records of a {@code views} topic. */
    public static Recount ofTopic(String bootstrapServers, String topic) {
        return ofTopic(bootstrapServers, topic, DEFAULT_EPOCH);
    }

    public static Recount ofTopic(String bootstrapServers, String topic, Duration epoch) {
        Recount recount = new Recount(epoch);
        KafkaBroker.records(bootstrapServers, topic)
                .forEach(record -> recount.addRecord(record.value(), record.timestamp()));
        return recount;
    }

    /** Takes a partition's next record, unless it is unreadable. */
    public void addRecord(byte @Nullable [] value, long logTimeMillis) {
        ViewBatches.Batch batch;
        try {
            batch = ViewBatches.parse(value == null ? new byte[0] : value);
        } catch (IllegalArgumentException deadLetter) {
            return;
        }
        batch.views().forEach(view -> add(view, logTimeMillis));
        batch.imported().forEach(view -> addImported(view, logTimeMillis));
        batch.commands().forEach(command -> add(command, logTimeMillis));
    }

    /** Takes the next view in log order, and says whether it counts. */
    public boolean add(View view, long logTimeMillis) {
        return isFirstOfPlayback(view, false, logTimeMillis / (24 * HOUR))
                && count(liveTimes, view, Math.min(view.viewedAtMillis(), logTimeMillis), logTimeMillis);
    }

    public boolean addImported(View view, long logTimeMillis) {
        return isFirstOfPlayback(view, true, 0) && count(importedTimes, view, view.viewedAtMillis(), logTimeMillis);
    }

    public void add(Command command, long logTimeMillis) {
        Logged logged = new Logged(VideoId.ofUtf8(command.getVideoId()), command, logTimeMillis);
        (command.hasVoidSpan() ? voids.computeIfAbsent(logged.video(), video -> new ArrayList<>()) : commands)
                .add(logged);
        changedSinceCorrected.add(logged.video());
    }

    private boolean isFirstOfPlayback(View view, boolean imported, long day) {
        Long lastDay = view.playback() == 0
                ? null
                : lastDays.put(new PlaybackOf(new Pair(view.session(), view.video()), view.playback(), imported), day);
        boolean first = lastDay == null || day - lastDay > 2;
        repeats += first ? 0 : 1;
        return first;
    }

    private boolean count(Map<Pair, List<Long>> seen, View view, long viewedAt, long logTimeMillis) {
        List<Long> times = seen.computeIfAbsent(new Pair(view.session(), view.video()), pair -> new ArrayList<>(1));
        if (times.stream().anyMatch(time -> Math.abs(time - viewedAt) < MINUTE)) {
            repeats++;
            return false;
        }
        times.add(viewedAt);
        counted.computeIfAbsent(view.video(), video -> new ArrayList<>(1))
                .add(new Counted(view.country(), Math.min(viewedAt, logTimeMillis), logTimeMillis, 1));
        changedSinceCorrected.add(view.video());
        return true;
    }

    public long counted() {
        return counted.values().stream().mapToLong(List::size).sum();
    }

    public long repeats() {
        return repeats;
    }

    /** Views per video that were logged before {@code to} and watched from {@code from} on; null means all time. */
    public Map<VideoId, Long> counts(Country country, @Nullable Instant from, Instant to) {
        long fromMillis = from == null ? Long.MIN_VALUE : from.toEpochMilli();
        long toMillis = to.toEpochMilli();
        Map<VideoId, Long> counts = new HashMap<>();
        for (Map<VideoId, List<Counted>> part : List.of(counted, corrected())) {
            part.forEach((video, views) -> {
                List<Logged> voided = voids.getOrDefault(video, List.of());
                long sum = 0;
                for (Counted view : views) {
                    if (view.viewedAtMillis() >= fromMillis
                            && view.logTimeMillis() < toMillis
                            && (country.isWorld() || country.equals(view.country()))
                            && !isVoided(view, voided, toMillis)) {
                        sum += view.views();
                    }
                }
                if (sum != 0) {
                    counts.merge(video, sum, Long::sum);
                }
            });
        }
        if (from == null) {
            baselines(country, to).forEach((place, views) -> counts.merge(place.getKey(), views, Long::sum));
        }
        counts.values().removeIf(views -> views == 0);
        return counts;
    }

    private Map<Map.Entry<VideoId, Integer>, Long> baselines(Country country, Instant to) {
        Map<Map.Entry<VideoId, Integer>, Long> latest = new HashMap<>();
        commandsBefore(to).filter(logged -> logged.command().hasBaseline()).forEach(logged -> {
            Baseline baseline = logged.command().getBaseline();
            if (country.isWorld() || baseline.getCountry() == country.number()) {
                latest.put(Map.entry(logged.video(), baseline.getCountry()), baseline.getViews());
            }
        });
        return latest;
    }

    /**
     * What the corrections came to. Anything logged since may change a video's, so those are worked out afresh. The fault
     * harness asks for lists from several threads.
     */
    private synchronized Map<VideoId, List<Counted>> corrected() {
        if (!changedSinceCorrected.isEmpty()) {
            corrected.keySet().removeAll(changedSinceCorrected);
            Set<List<Object>> ids = new HashSet<>();
            for (Logged logged : commands) {
                Correction correction = logged.command().getCorrection();
                if (logged.command().hasCorrection()
                        && changedSinceCorrected.contains(logged.video())
                        && ids.add(List.of(logged.video(), correction.getDay(), correction.getSequence()))
                        && correction.getAsOfMillis() <= epochEnd(logged)
                        && voids.getOrDefault(logged.video(), List.of()).stream()
                                .map(this::epochEnd)
                                .noneMatch(at -> at > correction.getAsOfMillis() && at <= epochEnd(logged))) {
                    correction.getCellsList().forEach(cell -> correct(logged, cell));
                }
            }
            changedSinceCorrected.clear();
        }
        return corrected;
    }

    private void correct(Logged logged, Correction.Cell cell) {
        long at = epochEnd(logged);
        List<Counted> corrections = corrected.computeIfAbsent(logged.video(), video -> new ArrayList<>());
        long held = Stream.concat(counted.getOrDefault(logged.video(), List.of()).stream(), corrections.stream())
                .filter(view -> view.country().number() == cell.getCountry()
                        && view.logTimeMillis() < at
                        && bucketOf(view.viewedAtMillis(), at) == bucketOf(cell.getMinuteMillis(), at)
                        && !isVoided(view, voids.getOrDefault(logged.video(), List.of()), at))
                .mapToLong(Counted::views)
                .sum();
        corrections.add(new Counted(
                Country.ofNumber(cell.getCountry()),
                cell.getMinuteMillis(),
                logged.logTimeMillis(),
                Math.max(cell.getViews(), -held)));
    }

    /** A number for the minute; past a day, another for the hour; past 30 days, one for everything. */
    private static long bucketOf(long viewedAtMillis, long nowMillis) {
        if (viewedAtMillis >= (nowMillis - 24 * HOUR) / MINUTE * MINUTE) {
            return viewedAtMillis / MINUTE;
        }
        return viewedAtMillis >= (nowMillis - 30 * 24 * HOUR) / HOUR * HOUR ? -viewedAtMillis / HOUR : 0;
    }

    private long epochEnd(Logged logged) {
        return (logged.logTimeMillis() / epochMillis + 1) * epochMillis;
    }

    private boolean isVoided(Counted view, List<Logged> voidsOfItsVideo, long toMillis) {
        for (Logged logged : voidsOfItsVideo) {
            VoidSpan span = logged.command().getVoidSpan();
            long at = epochEnd(logged);
            long dayStart = (at - 24 * HOUR) / MINUTE * MINUTE;
            long monthStart = (at - 30 * 24 * HOUR) / HOUR * HOUR;
            boolean byMinute = view.viewedAtMillis() >= dayStart;
            long bucketStart = view.viewedAtMillis() - view.viewedAtMillis() % (byMinute ? MINUTE : HOUR);
            long bucketEnd = byMinute ? bucketStart + MINUTE : Math.min(bucketStart + HOUR, dayStart);
            if (at <= toMillis
                    && view.logTimeMillis() < at
                    && bucketStart >= monthStart
                    && bucketStart < span.getToMillis()
                    && Math.min(bucketEnd, at) > span.getFromMillis()
                    && (span.getCountry() == 0
                            || span.getCountry() == view.country().number())) {
                return true;
            }
        }
        return false;
    }

    private Stream<Logged> commandsBefore(Instant to) {
        return commands.stream().filter(logged -> logged.logTimeMillis() < to.toEpochMilli());
    }

    public List<Ranking.Entry> top(Country country, @Nullable Instant from, Instant to, int k) {
        return top(country, from, to, k, false);
    }

    public List<Ranking.Entry> top(Country country, @Nullable Instant from, Instant to, int k, boolean knownOnly) {
        return top(country, ListFilter.NONE, from, to, k, knownOnly);
    }

    public List<Ranking.Entry> top(
            Country country, ListFilter filter, @Nullable Instant from, Instant to, int k, boolean knownOnly) {
        PlainCatalogue catalogue = new PlainCatalogue();
        commandsBefore(to).forEach(logged -> catalogue.apply(logged.video(), logged.command()));
        Map<VideoId, Long> counts = new HashMap<>();
        for (Country part :
                filter.region() == null ? List.of(country) : filter.region().countries()) {
            counts(part, from, to).forEach((video, views) -> counts.merge(video, views, Long::sum));
        }
        return counts.entrySet().stream()
                .filter(count -> catalogue.lists(count.getKey(), filter, to, knownOnly))
                .map(count -> new Ranking.Entry(count.getKey(), count.getValue()))
                .sorted(Comparator.comparingLong(Ranking.Entry::views)
                        .reversed()
                        .thenComparing(Ranking.Entry::video))
                .limit(k)
                .toList();
    }

    /** What a published list of length {@code k} should hold. */
    public List<Ranking.Entry> expectedFor(TopKList list, int k) {
        return top(list.key().country(), list.key().filter(), list.from().orElse(null), list.to(), k, false);
    }
}

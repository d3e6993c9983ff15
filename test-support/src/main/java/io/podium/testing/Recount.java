package io.podium.testing;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.View;
import io.podium.core.list.ListFilter;
import io.podium.core.list.Ranking;
import io.podium.core.list.TopKList;
import io.podium.core.log.ViewBatches;
import io.podium.core.log.VoidId;
import io.podium.core.proto.ViewsProto.Baseline;
import io.podium.core.proto.ViewsProto.Command;
import io.podium.core.proto.ViewsProto.Correction;
import io.podium.core.proto.ViewsProto.DayViews;
import io.podium.core.proto.ViewsProto.VoidSpan;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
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

    /** The sequence tells apart two commands that are the same. */
    private record Logged(VideoId video, Command command, long logTimeMillis, int sequence) {}

    /** What was logged before an instant and is neither voided nor erased by then. */
    private record Standing(
            Instant to,
            Map<VideoId, List<Counted>> views,
            Map<VideoId, List<Counted>> rollups,
            Map<VideoId, List<Counted>> baselines,
            PlainCatalogue catalogue) {}

    private final long epochMillis;
    private final Map<Pair, List<Long>> liveTimes = new HashMap<>();
    private final Map<Pair, List<Long>> importedTimes = new HashMap<>();
    private final Map<PlaybackOf, Long> lastDays = new HashMap<>();
    private final Map<VideoId, List<Counted>> counted = new HashMap<>();
    private final List<Logged> commands = new ArrayList<>();
    /** Voids, undos and erasures. */
    private final Map<VideoId, List<Logged>> voids = new HashMap<>();

    private final Map<VideoId, List<Counted>> corrected = new HashMap<>();
    private final Set<VideoId> changedSinceCorrected = new HashSet<>();
    private long repeats;
    private int commandCount;
    private ZoneId zone = ZoneOffset.UTC;
    /** Lists come many to an instant, and replaying the log for each would be most of a simulation's time. */
    private volatile @Nullable Standing lastAsked;

    /** The zone of days, which is UTC unless it is set before anything is counted. */
    public Recount inZone(ZoneId ofDays) {
        zone = ofDays;
        return this;
    }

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
        Logged logged = new Logged(VideoId.ofUtf8(command.getVideoId()), command, logTimeMillis, commandCount++);
        (command.hasVoidSpan() || command.hasUndo() || command.hasErased()
                        ? voids.computeIfAbsent(logged.video(), video -> new ArrayList<>())
                        : commands)
                .add(logged);
        changedSinceCorrected.add(logged.video());
        lastAsked = null;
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
        lastAsked = null;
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
        return counts(country, from, null, to);
    }

    /** The same for the views that were watched before {@code until}, unless that is null. */
    public Map<VideoId, Long> counts(Country country, @Nullable Instant from, @Nullable Instant until, Instant to) {
        return counts(country, ListFilter.NONE, from, until, to);
    }

    private Map<VideoId, Long> counts(
            Country country, ListFilter filter, @Nullable Instant from, @Nullable Instant until, Instant to) {
        BitSet places = places(
                filter.region() == null ? List.of(country) : filter.region().countries());
        long fromMillis = from == null ? Long.MIN_VALUE : from.toEpochMilli();
        long untilMillis = until == null ? Long.MAX_VALUE : until.toEpochMilli();
        Standing standing = standing(to);
        Map<VideoId, Long> counts = new HashMap<>();
        for (Map<VideoId, List<Counted>> part : List.of(standing.views(), standing.rollups(), standing.baselines())) {
            part.forEach((video, views) -> {
                long sum = 0;
                for (Counted view : views) {
                    if (view.viewedAtMillis() >= fromMillis
                            && view.viewedAtMillis() < untilMillis
                            && places.get(view.country().number())) {
                        sum += view.views();
                    }
                }
                if (sum != 0) {
                    counts.merge(video, sum, Long::sum);
                }
            });
        }
        counts.values().removeIf(views -> views == 0);
        return counts;
    }

    private static BitSet places(Collection<Country> countries) {
        BitSet numbers = new BitSet();
        countries.forEach(
                country -> numbers.set(country.number(), country.isWorld() ? Country.NUMBERS : country.number() + 1));
        return numbers;
    }

    /** Some videos' views by the start of their minute, hour or day. Only days hold rollups. */
    public Map<Instant, Long> history(Predicate<VideoId> videos, Country country, ChronoUnit step, Instant to) {
        Standing standing = standing(to);
        Map<Instant, Long> points = new TreeMap<>();
        (step == ChronoUnit.DAYS ? Stream.of(standing.views(), standing.rollups()) : Stream.of(standing.views()))
                .flatMap(part -> part.entrySet().stream())
                .filter(video -> videos.test(video.getKey()))
                .flatMap(video -> video.getValue().stream())
                .filter(view -> country.isWorld() || country.equals(view.country()))
                .forEach(view -> {
                    Instant at = Instant.ofEpochMilli(view.viewedAtMillis());
                    points.merge(
                            step == ChronoUnit.DAYS ? startOf(LocalDate.ofInstant(at, zone)) : at.truncatedTo(step),
                            view.views(),
                            Long::sum);
                });
        points.values().removeIf(views -> views == 0);
        return points;
    }

    public Instant startOf(LocalDate day) {
        return day.atStartOfDay(zone).toInstant();
    }

    private Standing standing(Instant to) {
        Standing last = lastAsked;
        if (last == null || !last.to().equals(to)) {
            List<Logged> before = commandsBefore(to).toList();
            PlainCatalogue catalogue = new PlainCatalogue();
            before.forEach(logged -> catalogue.apply(logged.video(), logged.command()));
            last = new Standing(to, views(to.toEpochMilli()), rollups(before), baselines(before), catalogue);
            lastAsked = last;
        }
        return last;
    }

    private Map<VideoId, List<Counted>> views(long toMillis) {
        Map<VideoId, List<Counted>> standing = new HashMap<>();
        for (Map<VideoId, List<Counted>> part : List.of(counted, corrected())) {
            part.forEach((video, views) -> {
                List<Logged> voided = voids.get(video);
                List<Counted> kept = standing.computeIfAbsent(video, unused -> new ArrayList<>(views.size()));
                for (Counted view : views) {
                    if (view.logTimeMillis() < toMillis && (voided == null || !isVoided(view, voided, toMillis))) {
                        kept.add(view);
                    }
                }
            });
        }
        return standing;
    }

    private Map<VideoId, List<Counted>> rollups(List<Logged> before) {
        Map<Map.Entry<VideoId, Integer>, DayViews> latest = new HashMap<>();
        for (Logged logged : before) {
            for (int day : logged.command().getRollup().getDaysList()) {
                if (startOf(LocalDate.ofEpochDay(day)).toEpochMilli() < epochEnd(logged)) {
                    latest.put(Map.entry(logged.video(), day), logged.command().getRollup());
                }
            }
        }
        Map<VideoId, List<Counted>> rollups = new HashMap<>();
        latest.forEach((videoDay, days) -> {
            long startMillis =
                    startOf(LocalDate.ofEpochDay(videoDay.getValue())).toEpochMilli();
            for (int i = 0; i < days.getDaysCount(); i++) {
                if (days.getDays(i) == videoDay.getValue()) {
                    rollups.computeIfAbsent(videoDay.getKey(), unused -> new ArrayList<>())
                            .add(new Counted(Country.ofNumber(days.getCountries(i)), startMillis, 0, days.getViews(i)));
                }
            }
        });
        return rollups;
    }

    /** They are dated before everything, so that only all time holds them. */
    private static Map<VideoId, List<Counted>> baselines(List<Logged> before) {
        Map<VideoId, List<Counted>> latest = new HashMap<>();
        for (Logged logged : before) {
            if (logged.command().hasBaseline()) {
                Baseline baseline = logged.command().getBaseline();
                Country country = Country.ofNumber(baseline.getCountry());
                List<Counted> own = latest.computeIfAbsent(logged.video(), unused -> new ArrayList<>());
                own.removeIf(earlier -> earlier.country().equals(country));
                own.add(new Counted(country, Long.MIN_VALUE, 0, baseline.getViews()));
            }
        }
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
                        && !isErased(
                                logged.logTimeMillis(), voids.getOrDefault(logged.video(), List.of()), epochEnd(logged))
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
                        && bucketOf(view.viewedAtMillis(), at).equals(bucketOf(cell.getMinuteMillis(), at))
                        && !isVoided(view, voids.getOrDefault(logged.video(), List.of()), at))
                .mapToLong(Counted::views)
                .sum();
        corrections.add(new Counted(
                Country.ofNumber(cell.getCountry()),
                cell.getMinuteMillis(),
                logged.logTimeMillis(),
                Math.max(cell.getViews(), -held)));
    }

    /** The day, and a number for the minute; past a day, another for the hour; past 30 days, none. */
    private List<Object> bucketOf(long viewedAtMillis, long nowMillis) {
        LocalDate day = LocalDate.ofInstant(Instant.ofEpochMilli(viewedAtMillis), zone);
        if (viewedAtMillis >= (nowMillis - 24 * HOUR) / MINUTE * MINUTE) {
            return List.of(day, viewedAtMillis / MINUTE);
        }
        return List.of(day, viewedAtMillis >= (nowMillis - 30 * 24 * HOUR) / HOUR * HOUR ? -viewedAtMillis / HOUR : 0);
    }

    private long epochEnd(Logged logged) {
        return (logged.logTimeMillis() / epochMillis + 1) * epochMillis;
    }

    private boolean isVoided(Counted view, List<Logged> voidsOfItsVideo, long toMillis) {
        if (isErased(view.logTimeMillis(), voidsOfItsVideo, toMillis)) {
            return true;
        }
        for (Logged logged : voidsOfItsVideo) {
            VoidSpan span = logged.command().getVoidSpan();
            long at = epochEnd(logged);
            long dayStart = (at - 24 * HOUR) / MINUTE * MINUTE;
            long monthStart = (at - 30 * 24 * HOUR) / HOUR * HOUR;
            boolean byMinute = view.viewedAtMillis() >= dayStart;
            long bucketStart = view.viewedAtMillis() - view.viewedAtMillis() % (byMinute ? MINUTE : HOUR);
            long bucketEnd = byMinute ? bucketStart + MINUTE : Math.min(bucketStart + HOUR, dayStart);
            if (logged.command().hasVoidSpan()
                    && at <= toMillis
                    && view.logTimeMillis() < at
                    && bucketStart >= monthStart
                    && bucketStart < span.getToMillis()
                    && Math.min(bucketEnd, at) > span.getFromMillis()
                    && (span.getCountry() == 0
                            || span.getCountry() == view.country().number())
                    && !isUndone(logged, voidsOfItsVideo, toMillis)) {
                return true;
            }
        }
        return false;
    }

    private boolean isUndone(Logged voided, List<Logged> ofItsVideo, long toMillis) {
        long number = VoidId.of(voided.video(), voided.command().getVoidSpan()).number();
        return ofItsVideo.subList(ofItsVideo.indexOf(voided), ofItsVideo.size()).stream()
                .anyMatch(undo -> undo.command().getUndo() == number
                        && epochEnd(undo) <= Math.min(toMillis, epochEnd(voided) + 30 * 24 * HOUR));
    }

    /** An erasure takes all that came up to the end of its epoch, and then all that comes before the epoch that lifts it. */
    private boolean isErased(long logTimeMillis, List<Logged> ofItsVideo, long toMillis) {
        long untilMillis = Long.MIN_VALUE;
        long erasedAtMillis = 0;
        for (Logged logged : ofItsVideo) {
            if (logged.command().getErased() && epochEnd(logged) <= toMillis) {
                erasedAtMillis = epochEnd(logged);
                untilMillis = Long.MAX_VALUE;
            } else if (logged.command().hasErased() && untilMillis == Long.MAX_VALUE && epochEnd(logged) <= toMillis) {
                untilMillis = Math.max(erasedAtMillis, epochEnd(logged) - epochMillis);
            }
        }
        return logTimeMillis < untilMillis;
    }

    private Stream<Logged> commandsBefore(Instant to) {
        return commands.stream()
                .filter(logged -> logged.logTimeMillis() < to.toEpochMilli()
                        && !isErased(
                                logged.logTimeMillis(),
                                voids.getOrDefault(logged.video(), List.of()),
                                to.toEpochMilli()));
    }

    /** Which videos a list with this filter may hold. */
    public Predicate<VideoId> listed(ListFilter filter, Instant to, boolean knownOnly) {
        PlainCatalogue catalogue = standing(to).catalogue();
        return video -> catalogue.lists(video, filter, to, knownOnly);
    }

    public List<Ranking.Entry> top(Country country, @Nullable Instant from, Instant to, int k) {
        return top(country, from, to, k, false);
    }

    public List<Ranking.Entry> top(Country country, @Nullable Instant from, Instant to, int k, boolean knownOnly) {
        return top(country, ListFilter.NONE, from, to, k, knownOnly);
    }

    public List<Ranking.Entry> top(
            Country country, ListFilter filter, @Nullable Instant from, Instant to, int k, boolean knownOnly) {
        return rank(counts(country, filter, from, null, to), listed(filter, to, knownOnly), k);
    }

    /** The chart of the views that were watched from one instant until another. */
    public List<Ranking.Entry> chart(
            Country country, ListFilter filter, Instant from, Instant until, Instant to, int k) {
        return rank(counts(country, filter, from, until, to), listed(filter, to, false), k);
    }

    /** In place of views, the entries hold scores in thousandths. */
    public List<Ranking.Entry> trending(Country country, ListFilter filter, Instant to, int k) {
        Instant minute = to.truncatedTo(ChronoUnit.MINUTES);
        Map<VideoId, Long> day = counts(country, filter, minute.minusMillis(24 * HOUR), null, to);
        Map<VideoId, Long> scores = counts(country, filter, minute.minusMillis(HOUR), null, to);
        scores.replaceAll((video, hour) -> {
            double expected = (day.getOrDefault(video, 0L) - hour) / 23.0;
            return Math.round((hour - expected) / Math.sqrt(expected + 10) * 1000);
        });
        scores.values().removeIf(score -> score <= 0);
        return rank(scores, listed(filter, to, false), k);
    }

    private static List<Ranking.Entry> rank(Map<VideoId, Long> counts, Predicate<VideoId> listed, int k) {
        return counts.entrySet().stream()
                .map(count -> new Ranking.Entry(count.getKey(), count.getValue()))
                .sorted((a, b) -> a.views() != b.views()
                        ? Long.compare(b.views(), a.views())
                        : a.video().compareTo(b.video()))
                .filter(entry -> listed.test(entry.video()))
                .limit(k)
                .toList();
    }

    /** What a published list of length {@code k} should hold. */
    public List<Ranking.Entry> expectedFor(TopKList list, int k) {
        return top(list.key().country(), list.key().filter(), list.from().orElse(null), list.to(), k, false);
    }
}

package io.podium.counter.state;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.podium.core.log.Topics;
import io.podium.counter.state.StoreFolder.Defect;
import io.podium.counter.state.StoreFolder.Mark;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.streams.errors.StreamsException;
import org.apache.kafka.streams.processor.StandbyUpdateListener;
import org.apache.kafka.streams.processor.StateRestoreListener;
import org.apache.kafka.streams.processor.TaskId;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps a store from catching up on a changelog that may have forgotten deletions.
 *
 * <p>A changelog keeps the record of a deletion only for its {@code delete.retention.ms}. A store that is further behind
 * than that would keep the key for ever: an erased title, or an hour that is then subtracted twice. Kafka Streams does
 * not notice.
 *
 * <p>A store's <em>age</em> is the time since it was last empty or held all of its changelog. File times do not tell
 * it, since a standby may lag, and a kill loses whatever RocksDB had not flushed, which can be days. So about once an
 * hour each store's folder gets a {@link Mark} of where the changelog ends, and the age is that of the latest mark
 * that the store's offset has reached. It is checked whenever Kafka Streams starts to fill a store, and with each
 * batch, so a store never gets to a young mark by way of a forgotten deletion. One that is older than half of the
 * retention is flagged, never becomes active, and is rebuilt.
 */
public final class StoreAgeGuard implements StateRestoreListener, StandbyUpdateListener {
    private static final Logger LOG = LoggerFactory.getLogger(StoreAgeGuard.class);
    private static final long DEFAULT_RETENTION_MILLIS = Duration.ofDays(1).toMillis();
    private static final long MAX_MARK_INTERVAL_MILLIS = Duration.ofHours(1).toMillis();
    private static final int MARKS_PER_RETENTION = 24;
    private static final int KAFKA_PATIENCE_SECONDS = 5;

    /** However short the retention, a store that is being filled gets this long, or no restore could ever end. */
    private static final long MIN_FILLING_MILLIS = Duration.ofMinutes(10).toMillis();

    /** A store that is being filled, the offset that it needs next, and until when it may go on unchecked. */
    private record Filling(StoreFolder folder, long offset, long trustedUntilMillis) {}

    private final LocalStores stores;
    private final String changelogPrefix;
    private final Clock clock;
    private final Consumer<Throwable> restart;
    private final Map<String, Long> retentionMillis = new ConcurrentHashMap<>();
    private final Map<TopicPartition, Filling> filling = new ConcurrentHashMap<>();

    /** Tells {@code restart} when it has flagged a store. */
    public StoreAgeGuard(LocalStores stores, Topics topics, Clock clock, Consumer<Throwable> restart) {
        this.stores = stores;
        this.changelogPrefix = topics.counterGroup() + "-";
        this.clock = clock;
        this.restart = restart;
    }

    /**
     * Reads the changelogs' retention, and marks the stores that are due. Call it before each start, so that a store
     * that lacks nothing is kept however long the counter was off, and then every minute or so. What Kafka does not
     * tell in time is left for the next call.
     */
    public void mark(Admin admin) throws InterruptedException {
        List<StoreFolder> folders = stores.folders();
        long nowMillis = clock.millis();
        try {
            List<String> existing = readRetention(admin, folders);
            Map<TopicPartition, OffsetSpec> wanted = new HashMap<>();
            folders.stream()
                    .filter(folder -> existing.contains(changelog(folder).topic()) && isDue(folder, nowMillis))
                    .forEach(folder -> wanted.put(changelog(folder), OffsetSpec.latest()));
            var ends = await(admin.listOffsets(wanted).all());
            for (StoreFolder folder : folders) {
                Optional.ofNullable(ends.get(changelog(folder)))
                        .ifPresent(
                                end -> folder.add(Mark.ofChangelogEnd(nowMillis, end.offset(), retentionOf(folder))));
            }
        } catch (ExecutionException | TimeoutException e) {
            LOG.debug("Kafka did not tell where the changelogs end", e);
        }
    }

    /** Returns the topics that exist. */
    private List<String> readRetention(Admin admin, List<StoreFolder> folders)
            throws InterruptedException, ExecutionException, TimeoutException {
        List<ConfigResource> topics = folders.stream()
                .map(folder -> new ConfigResource(
                        ConfigResource.Type.TOPIC, changelog(folder).topic()))
                .distinct()
                .toList();
        for (var topic : admin.describeConfigs(topics).values().entrySet()) {
            try {
                ConfigEntry setting = await(topic.getValue()).get(TopicConfig.DELETE_RETENTION_MS_CONFIG);
                // A hosted cluster may show only the settings that can be changed. This is Kafka's default.
                String millis = setting == null ? "86400000" : setting.value();
                retentionMillis.put(
                        topic.getKey().name(), Math.min(Long.parseLong(millis), StoreFolder.MAX_RETENTION_MILLIS));
            } catch (ExecutionException e) {
                if (!(e.getCause() instanceof UnknownTopicOrPartitionException)) {
                    throw e;
                }
                retentionMillis.remove(topic.getKey().name());
            }
        }
        return List.copyOf(retentionMillis.keySet());
    }

    private boolean isDue(StoreFolder folder, long nowMillis) {
        long intervalMillis = Math.min(MAX_MARK_INTERVAL_MILLIS, retentionOf(folder) / MARKS_PER_RETENTION);
        return folder.marks().stream()
                .noneMatch(mark -> mark.retentionMillis() == retentionOf(folder)
                        && mark.clockMillis() <= nowMillis
                        && nowMillis - mark.clockMillis() < intervalMillis);
    }

    @Override
    public void onRestoreStart(TopicPartition changelog, String store, long startOffset, long endOffset) {
        StoreFolder folder = folderOf(changelog);
        Mark end = Mark.ofChangelogEnd(clock.millis(), endOffset, retentionOf(folder));
        if (startOffset >= end.offset()) {
            filling.put(
                    changelog,
                    new Filling(
                            folder,
                            startOffset,
                            end.clockMillis() + Math.max(MIN_FILLING_MILLIS, end.retentionMillis() / 2)));
        } else {
            onUpdateStart(changelog, store, startOffset);
        }
    }

    @Override
    public void onUpdateStart(TopicPartition changelog, String store, long startOffset) {
        Filling opened = new Filling(folderOf(changelog), startOffset, 0);
        filling.put(changelog, check(opened, startOffset == 0 ? MIN_FILLING_MILLIS : 0));
    }

    @Override
    public void onBatchRestored(TopicPartition changelog, String store, long lastOffset, long records) {
        filling.computeIfPresent(changelog, (key, before) -> {
            Filling checked = check(before, MIN_FILLING_MILLIS);
            return new Filling(checked.folder(), lastOffset + 1, checked.trustedUntilMillis());
        });
    }

    @Override
    public void onBatchLoaded(
            TopicPartition changelog, String store, TaskId task, long lastOffset, long records, long endOffset) {
        onBatchRestored(changelog, store, lastOffset, records);
    }

    /** The task would start to count next, and the restart may come too late to prevent that. */
    @Override
    public void onRestoreEnd(TopicPartition changelog, String store, long records) {
        Filling filled = filling.remove(changelog);
        if (filled != null && filled.folder().has(Defect.OUTDATED)) {
            throw outdated(filled.folder());
        }
    }

    @Override
    public void onUpdateSuspended(TopicPartition changelog, String store, long offset, long end, SuspendReason why) {}

    /** It does not throw, so that the stores that open together are all flagged before the one restart. */
    private Filling check(Filling store, long graceMillis) {
        StoreFolder folder = store.folder();
        long nowMillis = clock.millis();
        if (nowMillis <= store.trustedUntilMillis()) {
            return store;
        }
        long trustedUntilMillis = trustedUntil(folder, store.offset(), nowMillis, graceMillis);
        if (nowMillis > trustedUntilMillis && !folder.has(Defect.OUTDATED)) {
            folder.flag(Defect.OUTDATED);
            StreamsException outdated = outdated(folder);
            LOG.warn("{} Rebuilding it from Kafka.", outdated.getMessage());
            restart.accept(outdated);
        }
        return new Filling(folder, store.offset(), trustedUntilMillis);
    }

    /** The shortest retention since the mark counts, because raising it brings back nothing that was forgotten. */
    private long trustedUntil(StoreFolder folder, long offset, long nowMillis, long graceMillis) {
        List<Mark> marks = folder.marks();
        long shortestMillis = retentionOf(folder);
        for (int i = marks.size() - 1; i >= 0; i--) {
            Mark mark = marks.get(i);
            shortestMillis = Math.min(shortestMillis, mark.retentionMillis());
            // A mark from the future was made by a wrong clock, and may have any age.
            if (mark.offset() <= offset && mark.clockMillis() <= nowMillis) {
                return mark.clockMillis() + Math.max(graceMillis, shortestMillis / 2);
            }
        }
        return 0;
    }

    private StreamsException outdated(StoreFolder folder) {
        return new StreamsException("The store in " + folder + " may have missed deletions, which "
                + changelog(folder).topic() + " keeps only for its delete.retention.ms.");
    }

    private long retentionOf(StoreFolder folder) {
        return retentionMillis.getOrDefault(changelog(folder).topic(), DEFAULT_RETENTION_MILLIS);
    }

    private TopicPartition changelog(StoreFolder folder) {
        return new TopicPartition(changelogPrefix + folder.store() + "-changelog", folder.partition());
    }

    private StoreFolder folderOf(TopicPartition changelog) {
        return stores.folders().stream()
                .filter(folder -> changelog(folder).equals(changelog))
                .findAny()
                .orElseThrow(() -> new StreamsException("The folder of the store for " + changelog + " has gone."));
    }

    private static <T> T await(Future<T> answer) throws InterruptedException, ExecutionException, TimeoutException {
        return answer.get(KAFKA_PATIENCE_SECONDS, SECONDS);
    }
}

package io.podium.news.stories.persist;

import static java.util.Objects.requireNonNullElse;

import io.micrometer.core.instrument.MeterRegistry;
import io.podium.news.common.NewsNamespace;
import io.podium.news.common.db.Database;
import io.podium.platform.WarningThrottle;
import io.podium.platform.kafka.KafkaSettings;
import io.podium.platform.kafka.Namespace;
import io.podium.platform.kafka.Trimmer;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The thread that reads the articles topic into a {@link DurableClusterer}, for as long as this process holds the lease. */
public final class ArticleConsumer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ArticleConsumer.class);
    private static final Duration IDLE_POLL = Duration.ofMillis(250);
    private static final Duration STANDBY_PAUSE = Duration.ofSeconds(1);
    private static final int RECORDS_PER_TRANSACTION = 1000;

    private final NewsNamespace namespace;
    private final KafkaSettings kafka;
    private final Database database;
    private final StoriesSettings settings;
    private final Supplier<Map<Long, Long>> clicks;
    private final Clock clock;
    private final StoriesMetrics metrics;
    private final Trimmer trimmer;
    private final Thread thread = new Thread(this::run, "podium-stories");
    private volatile boolean stopping;
    private volatile boolean restored;
    private final DatabaseRetries retries = new DatabaseRetries(() -> stopping);

    public ArticleConsumer(
            NewsNamespace namespace,
            KafkaSettings kafka,
            Database database,
            StoriesSettings settings,
            Supplier<Map<Long, Long>> clicks,
            Clock clock,
            MeterRegistry meters) {
        Namespace.ensureTopic(namespace.articles(), namespace.storiesGroup(), kafka);
        this.namespace = namespace;
        this.kafka = kafka;
        this.database = database;
        this.settings = settings;
        this.clicks = clicks;
        this.clock = clock;
        this.metrics = new StoriesMetrics(meters, clock);
        this.trimmer = Trimmer.start(kafka, namespace.storiesGroup(), List.of(namespace.articles()), meters, clock);
        thread.start();
    }

    public boolean isAlive() {
        return stopping || thread.isAlive();
    }

    /** Whether it has read its window back, and so can lead without a pause. */
    public boolean isRestored() {
        return restored;
    }

    private void run() {
        WarningThrottle warnings = new WarningThrottle();
        boolean replaced = false;
        while (!stopping) {
            try {
                StoredWindow window = new StoredWindow(database, settings.capacity(), retries, metrics);
                restored = true;
                lead(window, standBy(window, !replaced));
            } catch (ClustererLease.LeaseLostException e) {
                replaced = true;
                LOG.info(stopping ? "The clusterer stops" : "Another clusterer has taken over; this one stands by");
            } catch (DatabaseRetries.BrokenDatabaseException e) {
                LOG.error(
                        "The clusterer ends, and liveness fails, on a database error that waiting will not mend: {}",
                        e.getMessage());
                return;
            } catch (RuntimeException e) {
                if (warnings.isDue()) {
                    LOG.error("The clusterer failed, and starts again from the database", e);
                }
            }
            metrics.windowArticles.set(0);
            LockSupport.parkNanos(stopping ? 0 : STANDBY_PAUSE.toNanos());
        }
    }

    /** Keeps up with the leader until the lease can be had. */
    private ClustererLease standBy(StoredWindow window, boolean evenIfHeld) {
        while (true) {
            window.catchUp();
            Optional<ClustererLease> lease = retries.get(() -> ClustererLease.claim(database, clock, evenIfHeld));
            if (lease.isPresent()) {
                return lease.get();
            }
            metrics.reachedMillis.set(clock.millis());
            LockSupport.parkNanos(STANDBY_PAUSE.toNanos());
        }
    }

    private void lead(StoredWindow window, ClustererLease lease) {
        DurableClusterer clusterer = new DurableClusterer(window, lease, settings, clock);
        TopicPartition partition = new TopicPartition(namespace.articles(), 0);
        KafkaConsumer<byte[], byte[]> consumer =
                new KafkaConsumer<>(consumerConfig(), new ByteArrayDeserializer(), new ByteArrayDeserializer());
        try {
            consumer.assign(List.of(partition));
            while (!stopping) {
                boolean busy = clusterer.tend(clicks);
                List<ConsumerRecord<byte[], byte[]>> records =
                        consumer.poll(busy ? Duration.ZERO : IDLE_POLL).records(partition);
                if (records.isEmpty()) {
                    metrics.reachedMillis.set(clock.millis());
                    continue;
                }
                clusterer.take(records.stream()
                        .map(record -> requireNonNullElse(record.value(), new byte[0]))
                        .toList());
                metrics.reachedMillis.set(records.get(records.size() - 1).timestamp());
                // A commit that is lost only brings articles again.
                consumer.commitAsync((offsets, failure) -> {});
            }
        } finally {
            lease.resign();
            consumer.close(CloseOptions.timeout(Duration.ofSeconds(2)));
        }
    }

    private Map<String, Object> consumerConfig() {
        Map<String, Object> config = kafka.clientProperties();
        config.put(ConsumerConfig.GROUP_ID_CONFIG, namespace.storiesGroup());
        config.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
        config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
        config.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, RECORDS_PER_TRANSACTION);
        return config;
    }

    @Override
    public void close() {
        stopping = true;
        trimmer.close();
        LockSupport.unpark(thread);
        try {
            thread.join(Duration.ofSeconds(10).toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}

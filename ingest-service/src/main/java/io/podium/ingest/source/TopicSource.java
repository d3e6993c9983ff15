package io.podium.ingest.source;

import io.podium.ingest.admit.EventRules;
import io.podium.platform.StartupException;
import io.podium.platform.WarningThrottle;
import io.podium.platform.kafka.Namespace;
import io.podium.platform.viewlog.LogSettings;
import io.podium.platform.viewlog.ViewLog;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.kafka.core.DefaultKafkaConsumerFactory;
import org.springframework.kafka.listener.BatchListenerFailedException;
import org.springframework.kafka.listener.BatchMessageListener;
import org.springframework.kafka.listener.ConcurrentMessageListenerContainer;
import org.springframework.kafka.listener.ContainerProperties;
import org.springframework.kafka.listener.DefaultErrorHandler;
import org.springframework.util.backoff.FixedBackOff;

/**
 * Reads the site's topic into the log of views.
 *
 * <p>A batch's offsets are committed only when its views and its dead letters are in Podium's Kafka, and a batch that fails
 * is tried for ever, so nothing is lost. What a crash makes it read again counts once, because a view follows from its
 * record alone, never from the clock: the copy is a repeat of the original.
 */
final class TopicSource implements SmartLifecycle, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(TopicSource.class);
    /** A batch waits for one sync of the log and one commit, whatever its size. */
    private static final int MAX_BATCH_RECORDS = 25_000;

    private static final int MAX_FETCH_BYTES = 8 << 20;
    private static final Duration PAUSE = Duration.ofSeconds(1);
    /** How long the partitions of a killed process wait for another. */
    private static final int SESSION_MILLIS = 10_000;

    private final ViewLog log;
    private final Clock clock;
    private final ThreadLocal<EventParser> parsers;
    private final EventRules rules;
    private final SourceMetrics metrics;
    private final SourceDeadLetters deadLetters;
    private final SourceLag lag;
    private final ConcurrentMessageListenerContainer<byte[], byte[]> consumers;
    private final WarningThrottle rejections = new WarningThrottle();
    private final WarningThrottle failures = new WarningThrottle();

    TopicSource(
            SourceSettings settings,
            EventRules rules,
            LogSettings logSettings,
            Namespace namespace,
            ViewLog log,
            Clock clock,
            SourceMetrics metrics) {
        if (!settings.isOnAnotherCluster()
                && List.of(namespace.topics().views(), namespace.topics().deadLetters())
                        .contains(settings.topic())) {
            throw new StartupException(settings.topic() + " is Podium's own topic. Give --source-topic one of yours.");
        }
        String group = groupOf(settings, namespace);
        this.log = log;
        this.clock = clock;
        this.parsers = ThreadLocal.withInitial(() -> new EventParser(settings.columns(), settings.where()));
        this.rules = rules;
        this.metrics = metrics;
        try {
            this.lag = new SourceLag(
                    settings.clientProperties(namespace.kafka()), settings.topic(), group, clock, metrics);
        } catch (KafkaException e) {
            throw new StartupException(
                    "Cannot use the source's Kafka: "
                            + NestedExceptionUtils.getMostSpecificCause(e).getMessage()
                            + ". Check the podium.source settings.",
                    e);
        }
        this.deadLetters = new SourceDeadLetters(namespace);

        // Posted views keep most of the room in the log's queue.
        int batchRecords = Math.min(MAX_BATCH_RECORDS, logSettings.maxViewsInFlight() / 4 / settings.threads());
        ContainerProperties properties = new ContainerProperties(settings.topic());
        properties.setGroupId(group);
        properties.setMessageListener((BatchMessageListener<byte[], byte[]>) this::take);
        properties.setAckMode(ContainerProperties.AckMode.BATCH);
        // Otherwise the marker that ends a producer's transaction would show as lag.
        properties.setFixTxOffsets(true);
        properties.setPollTimeout(PAUSE.toMillis());
        properties.setAuthExceptionRetryInterval(PAUSE.multipliedBy(10));
        properties.setMicrometerEnabled(false);
        this.consumers = new ConcurrentMessageListenerContainer<>(
                new DefaultKafkaConsumerFactory<>(
                        consumerProperties(settings, namespace, batchRecords),
                        ByteArrayDeserializer::new,
                        ByteArrayDeserializer::new),
                properties);
        consumers.setBeanName("podium-source");
        consumers.setConcurrency(settings.threads());
        consumers.setCommonErrorHandler(retryForEver());
    }

    /** Two Podiums of one name that read one topic must not share its partitions, so another cluster learns whose group it is. */
    private static String groupOf(SourceSettings settings, Namespace namespace) {
        String own = namespace.topics().namespace() + ".source";
        if (!settings.group().isEmpty() || !settings.isOnAnotherCluster()) {
            return settings.group().isEmpty() ? own : settings.group();
        }
        try (Admin admin = Admin.create(namespace.kafka().clientProperties())) {
            return own + "-"
                    + admin.describeCluster()
                            .clusterId()
                            .toCompletionStage()
                            .toCompletableFuture()
                            .join();
        }
    }

    private static Map<String, Object> consumerProperties(
            SourceSettings settings, Namespace namespace, int batchRecords) {
        Map<String, Object> properties = settings.clientProperties(namespace.kafka());
        if (!"consumer".equalsIgnoreCase(String.valueOf(properties.get(ConsumerConfig.GROUP_PROTOCOL_CONFIG)))) {
            properties.putIfAbsent(ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG, SESSION_MILLIS);
        }
        properties.putIfAbsent(ConsumerConfig.FETCH_MAX_BYTES_CONFIG, MAX_FETCH_BYTES);
        properties.putIfAbsent(ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG, MAX_FETCH_BYTES / 2);
        properties.put(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, batchRecords);
        properties.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
        properties.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
        properties.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
        properties.put(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
        return properties;
    }

    private DefaultErrorHandler retryForEver() {
        DefaultErrorHandler handler =
                new DefaultErrorHandler(new FixedBackOff(PAUSE.toMillis(), FixedBackOff.UNLIMITED_ATTEMPTS));
        // By default, some kinds of exception make it skip the batch.
        handler.setClassifications(Map.of(), true);
        handler.setLogLevel(org.springframework.kafka.KafkaException.Level.DEBUG);
        return handler;
    }

    private void take(List<ConsumerRecord<byte[], byte[]>> records) {
        try {
            SourceBatch batch = SourceBatch.of(records, parsers.get(), rules, clock.millis());
            log.append(batch.views()).get();
            deadLetters.write(batch.unreadable());
            metrics.count(batch);
            if (!batch.rejected().isEmpty() && rejections.isDue()) {
                SourceDeadLetters.Letter first = batch.rejected().get(0);
                LOG.warn(
                        "{} of {} records of the source were rejected. The first, {}: {}",
                        batch.rejected().size(),
                        records.size(),
                        SourceDeadLetters.originOf(first.record()),
                        first.cause().reason());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw readAgain(e);
        } catch (ExecutionException | RuntimeException e) {
            if (failures.isDue()) {
                LOG.warn(
                        "The source waits, and will try its records again: {}",
                        NestedExceptionUtils.getMostSpecificCause(e).toString());
            }
            throw readAgain(e);
        }
    }

    /** Naming the first record has the container seek back to it, and commit none of the batch. */
    private static BatchListenerFailedException readAgain(Exception cause) {
        return new BatchListenerFailedException("The source's views are not logged", cause, 0);
    }

    @Override
    public void start() {
        consumers.start();
    }

    @Override
    public void stop() {
        consumers.stop();
    }

    @Override
    public boolean isRunning() {
        return consumers.isRunning();
    }

    @Override
    public void close() {
        lag.close();
        deadLetters.close();
    }
}

package io.podium.ingest.source;

import io.podium.platform.WarningThrottle;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/**
 * Measures how far the group's commits are behind the topic. It asks the cluster and not the consumer, so the lag grows
 * just the same when the consumer is stuck or has never connected.
 *
 * <p>Records' own times are the producers' to choose, so they say nothing about lag. Instead this notes where the topic
 * ends every few seconds, and the lag in seconds is the age of the oldest such mark that the group has not reached.
 */
final class SourceLag implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SourceLag.class);
    private static final Duration INTERVAL = Duration.ofSeconds(2);
    private static final int TIMEOUT_MILLIS = 10_000;
    private static final int MAX_MARKS = 1000;

    private record Mark(long atMillis, Map<TopicPartition, Long> ends) {}

    private final Admin admin;
    private final String topic;
    private final String group;
    private final Clock clock;
    private final Deque<Mark> marks = new ArrayDeque<>();
    private final WarningThrottle warnings = new WarningThrottle();
    private final ScheduledExecutorService timer =
            new ScheduledThreadPoolExecutor(1, new CustomizableThreadFactory("podium-source-lag-"));
    private final Future<?> watching;
    private final SourceMetrics metrics;
    private long currentAtMillis;

    SourceLag(Map<String, Object> client, String topic, String group, Clock clock, SourceMetrics metrics) {
        client.put(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, TIMEOUT_MILLIS);
        client.put(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, TIMEOUT_MILLIS);
        this.admin = Admin.create(client);
        this.topic = topic;
        this.group = group;
        this.clock = clock;
        this.currentAtMillis = clock.millis();
        this.metrics = metrics;
        this.watching = timer.scheduleWithFixedDelay(this::watch, 0, INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
    }

    private void watch() {
        double records = Double.NaN;
        try {
            records = measure();
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException | RuntimeException e) {
            if (warnings.isDue()) {
                LOG.warn(
                        "Cannot read the source topic {} as the group {}: {} Check the podium.source settings, and that the"
                                + " topic exists. Podium keeps trying.",
                        topic,
                        group,
                        NestedExceptionUtils.getMostSpecificCause(e).toString());
            }
        }
        metrics.lag(records, (clock.millis() - currentAtMillis) / 1000.0);
    }

    /** Returns the lag in records. */
    private long measure() throws ExecutionException, InterruptedException {
        long nowMillis = clock.millis();
        List<TopicPartition> partitions = admin.describeTopics(List.of(topic)).allTopicNames().get().values().stream()
                .flatMap(description -> description.partitions().stream())
                .map(partition -> new TopicPartition(topic, partition.partition()))
                .toList();
        Map<TopicPartition, Long> ends = offsets(partitions, OffsetSpec.latest());
        Map<TopicPartition, Long> reached = offsets(partitions, OffsetSpec.earliest());
        Map<TopicPartition, OffsetAndMetadata> commits = admin.listConsumerGroupOffsets(group)
                .partitionsToOffsetAndMetadata()
                .get();
        reached.replaceAll((partition, start) -> {
            OffsetAndMetadata commit = commits.get(partition);
            return commit == null ? start : Math.max(start, commit.offset());
        });

        if (marks.size() == MAX_MARKS) {
            marks.removeLast();
        }
        marks.add(new Mark(nowMillis, ends));
        while (!marks.isEmpty() && behind(marks.getFirst().ends(), reached) == 0) {
            currentAtMillis = marks.removeFirst().atMillis();
        }
        // A topic that was made anew never reaches its old marks.
        marks.removeIf(mark -> behind(mark.ends(), ends) > 0);
        return behind(ends, reached);
    }

    private static long behind(Map<TopicPartition, Long> ends, Map<TopicPartition, Long> reached) {
        return ends.entrySet().stream()
                .mapToLong(end -> Math.max(0, end.getValue() - reached.getOrDefault(end.getKey(), 0L)))
                .sum();
    }

    private Map<TopicPartition, Long> offsets(List<TopicPartition> partitions, OffsetSpec which)
            throws ExecutionException, InterruptedException {
        Map<TopicPartition, Long> offsets = new HashMap<>();
        admin.listOffsets(
                        partitions.stream().collect(Collectors.toMap(partition -> partition, partition -> which)),
                        new ListOffsetsOptions(IsolationLevel.READ_COMMITTED))
                .all()
                .get()
                .forEach((partition, found) -> offsets.put(partition, found.offset()));
        return offsets;
    }

    @Override
    public void close() {
        watching.cancel(true);
        timer.shutdown();
        admin.close(Duration.ZERO);
    }
}

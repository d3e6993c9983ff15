package io.podium.cli.run;

import io.podium.platform.kafka.internals.SegmentSync;
import java.io.IOException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import kafka.server.ReplicaManager;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.image.MetadataDelta;
import org.apache.kafka.image.MetadataImage;
import org.apache.kafka.image.loader.LoaderManifest;
import org.apache.kafka.image.publisher.MetadataPublisher;
import org.apache.kafka.server.partition.PartitionListener;

/**
 * Has the broker sync each write to the disk before it acknowledges it.
 *
 * <p>That goes for every log, and not only the views. A transaction writes its records, its decision and its markers, each
 * once the last is acknowledged. If one could be lost while a later one is kept, a power cut would leave offsets without
 * their counts, or a transaction open for ever. With all synced, it leaves what a kill does.
 *
 * <p>Kafka's own {@code log.flush.interval.messages} also syncs two indexes twice each, which takes five times as long,
 * although a start after a power cut rebuilds them anyway. So this listens to each log's high watermark. The thread that
 * appended moves that, under the log's lock and before it answers.
 */
final class DiskSync implements MetadataPublisher {
    private final ReplicaManager replicas;
    private final Consumer<IOException> onFailure;
    private final Set<TopicPartition> watched = ConcurrentHashMap.newKeySet();

    /** After a failed sync nobody knows what the disk holds, so {@code onFailure} must not return. */
    DiskSync(ReplicaManager replicas, Consumer<IOException> onFailure) {
        this.replicas = replicas;
        this.onFailure = onFailure;
    }

    @Override
    public String name() {
        return "DiskSync";
    }

    /** The broker has just taken the same update, and made the new topics' logs. */
    @Override
    public void onMetadataUpdate(MetadataDelta delta, MetadataImage image, LoaderManifest manifest) {
        image.topics()
                .topicsByName()
                .forEach((name, topic) ->
                        topic.partitions().keySet().forEach(number -> watch(new TopicPartition(name, number))));
    }

    private void watch(TopicPartition partition) {
        if (replicas.localLog(partition).isDefined() && watched.add(partition)) {
            SegmentSync log = new SegmentSync(replicas.localLogOrException(partition));
            replicas.maybeAddListener(partition, new PartitionListener() {
                @Override
                public void onHighWatermarkUpdated(TopicPartition same, long offset) {
                    sync(log);
                }

                @Override
                public void onDeleted(TopicPartition same) {
                    watched.remove(partition);
                }
            });
            // For whatever the last run, or a client in the instant before, has left unsynced.
            sync(log);
        }
    }

    private void sync(SegmentSync log) {
        try {
            log.sync();
        } catch (IOException e) {
            onFailure.accept(e);
        }
    }
}

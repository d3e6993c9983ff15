package io.podium.platform.viewlog;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.podium.core.SessionKey;
import io.podium.core.VideoId;
import io.podium.core.View;
import io.podium.core.log.BackupChunks;
import io.podium.core.log.Partitioner;
import io.podium.core.log.ViewBatches;
import io.podium.core.proto.BackupProto.BackupChunk;
import io.podium.core.proto.ViewsProto.Command;
import io.podium.platform.kafka.Namespace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * Appends commands and imported views to the {@code views} topic. It has a producer of its own, so that an import never
 * stands between a player and its acknowledgement. Callers bound how much they have in flight.
 */
public final class AdminLog implements AutoCloseable {
    private final String topic;
    private final Partitioner partitioner;
    private final Supplier<SessionKey> sessionKey;
    private final Duration ackTimeout;
    private final Producer<byte[], byte[]> producer;
    // The producer blocks when it has no metadata.
    private final ExecutorService sender = ViewLog.daemon("podium-admin-sender-");

    public AdminLog(Namespace namespace, LogSettings settings, Supplier<SessionKey> sessionKey) {
        this.topic = namespace.topics().views();
        this.partitioner = namespace.partitioner();
        this.sessionKey = sessionKey;
        this.ackTimeout = settings.ackTimeout();
        this.producer = ViewLog.newProducer(namespace, settings);
    }

    /** Completes when Kafka has acknowledged everything, and fails if that takes longer than {@link LogSettings#ackTimeout}. */
    public CompletableFuture<Void> append(List<Command> commands, List<View> imported) {
        return append(() -> pack(commands, sessionKey.get().rehash(imported)));
    }

    /** The same for a chunk of a backup. */
    public CompletableFuture<Void> restore(BackupChunk chunk) {
        return append(() -> {
            byte[] value = ViewBatches.encodeRestored(chunk);
            return BackupChunks.partitionsOf(chunk, partitioner)
                    .mapToObj(partition -> new ProducerRecord<byte[], byte[]>(topic, partition, null, value))
                    .toList();
        });
    }

    private CompletableFuture<Void> append(Supplier<List<ProducerRecord<byte[], byte[]>>> records) {
        CompletableFuture<Void> result = new CompletableFuture<Void>().orTimeout(ackTimeout.toMillis(), MILLISECONDS);
        sender.execute(() -> {
            try {
                send(records.get(), result);
            } catch (RuntimeException e) {
                result.completeExceptionally(e);
            }
        });
        return result;
    }

    private List<ProducerRecord<byte[], byte[]>> pack(List<Command> commands, List<View> imported) {
        List<ProducerRecord<byte[], byte[]>> records = new ArrayList<>();
        commands.stream()
                .collect(Collectors.groupingBy(command -> partitioner.ownerOf(VideoId.ofUtf8(command.getVideoId()))))
                .forEach((partition, owned) -> ViewBatches.encodeCommands(owned)
                        .forEach(value -> records.add(new ProducerRecord<>(topic, partition, null, value))));
        imported.stream()
                .collect(Collectors.groupingBy(partitioner::partitionOf))
                .forEach((partition, views) ->
                        records.add(new ProducerRecord<>(topic, partition, null, ViewBatches.encodeImported(views))));
        return records;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The callback is told the same.
    private void send(List<ProducerRecord<byte[], byte[]>> records, CompletableFuture<Void> result) {
        AtomicInteger awaited = new AtomicInteger(records.size());
        if (records.isEmpty()) {
            result.complete(null);
        }
        // What has been refused is not sent later, when it could undo a newer command.
        for (int i = 0; i < records.size() && !result.isDone(); i++) {
            producer.send(records.get(i), (metadata, failure) -> {
                if (failure != null) {
                    result.completeExceptionally(failure);
                } else if (awaited.decrementAndGet() == 0) {
                    result.complete(null);
                }
            });
        }
    }

    @Override
    public void close() {
        sender.shutdownNow();
        producer.close(ackTimeout);
    }
}

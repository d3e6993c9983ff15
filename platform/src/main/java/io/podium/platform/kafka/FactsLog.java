package io.podium.platform.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.InvalidProtocolBufferException;
import io.podium.core.SessionKey;
import io.podium.core.proto.ViewsProto.NamespaceFacts;
import io.podium.platform.StartupException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.WakeupException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Follows a namespace's {@link NamespaceFacts}, which any of its processes may change while the others run. */
public final class FactsLog implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(FactsLog.class);
    private static final byte[] KEY = "facts".getBytes(UTF_8);
    private static final Duration POLL = Duration.ofSeconds(30);

    private record Known(NamespaceFacts facts, SessionKey sessionKey, long offset) {}

    private final Namespace namespace;
    private final TopicPartition meta;
    private final AtomicReference<Known> known;
    private final KafkaConsumer<byte[], byte[]> follower;

    /** Returns once it has read what there is. */
    public FactsLog(Namespace namespace) {
        this.namespace = namespace;
        this.meta = new TopicPartition(namespace.topics().meta(), 0);
        this.known = new AtomicReference<>(new Known(NamespaceFacts.getDefaultInstance(), namespace.sessionKey(), -1));
        this.follower = open(Duration.ofSeconds(10));
        try {
            readToEnd(follower);
        } catch (KafkaException e) {
            follower.close(CloseOptions.timeout(Duration.ZERO));
            throw new StartupException("Cannot read " + meta.topic() + ": " + e.getMessage() + ". Check Kafka.", e);
        }
        Thread thread = new Thread(this::follow, "podium-facts");
        thread.setDaemon(true);
        thread.start();
    }

    public NamespaceFacts current() {
        return Objects.requireNonNull(known.get()).facts();
    }

    public boolean isRestoring() {
        return current().hasRestoration() && !current().getRestoration().getFinished();
    }

    /** What sessions must be hashed with now. */
    public SessionKey sessionKey() {
        return Objects.requireNonNull(known.get()).sessionKey();
    }

    /** Changes the latest facts, and returns them once Kafka has them. It blocks, and may throw a {@link KafkaException}. */
    public synchronized NamespaceFacts update(UnaryOperator<NamespaceFacts> change) {
        try (KafkaConsumer<byte[], byte[]> consumer = open(Duration.ofMillis(10))) {
            readToEnd(consumer);
            NamespaceFacts changed = change.apply(current());
            if (!changed.equals(current())) {
                write(changed);
                readToEnd(consumer);
            }
            return current();
        }
    }

    private void write(NamespaceFacts facts) {
        try (var producer = new KafkaProducer<>(
                namespace.kafka().clientProperties(), new ByteArraySerializer(), new ByteArraySerializer())) {
            producer.send(new ProducerRecord<>(meta.topic(), 0, KEY, facts.toByteArray()))
                    .get();
        } catch (ExecutionException e) {
            throw new KafkaException("Cannot write to " + meta.topic(), e.getCause());
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }

    private KafkaConsumer<byte[], byte[]> open(Duration fetchWait) {
        Map<String, Object> properties = namespace.kafka().clientProperties();
        properties.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, (int) fetchWait.toMillis());
        properties.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
        var consumer = new KafkaConsumer<>(properties, new ByteArrayDeserializer(), new ByteArrayDeserializer());
        consumer.assign(List.of(meta));
        return consumer;
    }

    private void readToEnd(KafkaConsumer<byte[], byte[]> consumer) {
        Duration timeout = namespace.kafka().startupTimeout();
        long end = consumer.endOffsets(List.of(meta), timeout).getOrDefault(meta, 0L);
        while (consumer.position(meta, timeout) < end) {
            ConsumerRecords<byte[], byte[]> records = consumer.poll(timeout);
            if (records.isEmpty()) {
                throw new TimeoutException("No record in " + meta.topic());
            }
            records.forEach(this::take);
        }
    }

    private void follow() {
        try {
            while (true) {
                try {
                    follower.poll(POLL).forEach(this::take);
                } catch (WakeupException closing) {
                    return;
                } catch (KafkaException e) {
                    LOG.warn("Cannot read {}, and will try again: {}", meta.topic(), e.toString());
                    Thread.sleep(POLL.toMillis());
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            follower.close(CloseOptions.timeout(Duration.ZERO));
        }
    }

    private void take(ConsumerRecord<byte[], byte[]> record) {
        if (!Arrays.equals(record.key(), KEY)) {
            return;
        }
        try {
            NamespaceFacts facts = NamespaceFacts.parseFrom(record.value());
            Known read = new Known(
                    facts,
                    facts.hasRestoration()
                            ? new SessionKey(facts.getRestoration().getSessionKey())
                            : namespace.sessionKey(),
                    record.offset());
            known.updateAndGet(held -> held.offset() < read.offset() ? read : held);
        } catch (InvalidProtocolBufferException e) {
            throw new KafkaException("A record of " + meta.topic() + " was not written by Podium", e);
        }
    }

    @Override
    public void close() {
        follower.wakeup();
    }
}

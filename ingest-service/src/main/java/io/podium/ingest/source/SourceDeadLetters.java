package io.podium.ingest.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.podium.ingest.admit.Verdict;
import io.podium.platform.kafka.Namespace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Copies unreadable records of the source to the namespace's dead letters, in the form that the counter's have. */
final class SourceDeadLetters implements AutoCloseable {
    private static final int MAX_BYTES = 256 << 10;
    private static final int TIMEOUT_MILLIS = 30_000;

    record Letter(ConsumerRecord<byte[], byte[]> record, Verdict.Rejected cause) {}

    private final String topic;
    private final Producer<byte[], byte[]> producer;

    SourceDeadLetters(Namespace namespace) {
        Map<String, Object> properties = namespace.kafka().clientProperties();
        properties.put(ProducerConfig.ACKS_CONFIG, "all");
        properties.put(ProducerConfig.MAX_BLOCK_MS_CONFIG, TIMEOUT_MILLIS);
        properties.put(ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG, TIMEOUT_MILLIS / 2);
        properties.put(ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, TIMEOUT_MILLIS);
        this.topic = namespace.topics().deadLetters();
        this.producer = new KafkaProducer<>(properties, new ByteArraySerializer(), new ByteArraySerializer());
    }

    static String originOf(ConsumerRecord<byte[], byte[]> record) {
        return record.topic() + "-" + record.partition() + "@" + record.offset();
    }

    /** Returns once Kafka has them all. */
    void write(List<Letter> letters) throws ExecutionException, InterruptedException {
        List<Future<RecordMetadata>> sent = new ArrayList<>();
        for (Letter letter : letters) {
            byte[] value = letter.record().value();
            ProducerRecord<byte[], byte[]> copy =
                    new ProducerRecord<>(topic, Arrays.copyOf(value, Math.min(value.length, MAX_BYTES)));
            copy.headers()
                    .add("origin", originOf(letter.record()).getBytes(UTF_8))
                    .add("cause", letter.cause().reason().getBytes(UTF_8));
            Future<RecordMetadata> answer = producer.send(copy);
            if (answer.isDone()) {
                // Without a broker, each of the others would wait as long before it failed.
                answer.get();
            }
            sent.add(answer);
        }
        for (Future<RecordMetadata> answer : sent) {
            answer.get();
        }
    }

    @Override
    public void close() {
        producer.close(Duration.ZERO);
    }
}

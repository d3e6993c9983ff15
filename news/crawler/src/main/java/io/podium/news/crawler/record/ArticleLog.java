package io.podium.news.crawler.record;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.podium.news.common.NewsNamespace;
import io.podium.news.common.proto.NewsProto;
import io.podium.platform.kafka.KafkaSettings;
import io.podium.platform.kafka.Namespace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Appends articles to Kafka. */
public final class ArticleLog implements AutoCloseable {
    private static final Duration ACK_TIMEOUT = Duration.ofSeconds(10);

    /** Kafka did not acknowledge every article. Some may still arrive. */
    public static final class UnavailableException extends Exception {
        private static final long serialVersionUID = 1L;

        UnavailableException(Throwable cause) {
            super(cause);
        }
    }

    private final String topic;
    private final KafkaProducer<byte[], byte[]> producer;
    private final Counter logged;

    public ArticleLog(NewsNamespace namespace, KafkaSettings kafka, MeterRegistry meters) {
        topic = namespace.articles();
        if (!kafka.installation().isEmpty()) {
            // Refuses another installation's namespace.
            Namespace.open(namespace.clicks(), kafka);
        }
        Namespace.ensureTopic(topic, namespace.storiesGroup(), kafka);
        Map<String, Object> config = kafka.clientProperties();
        config.put(ProducerConfig.ACKS_CONFIG, "all");
        config.put(ProducerConfig.COMPRESSION_TYPE_CONFIG, "lz4");
        config.put(ProducerConfig.MAX_BLOCK_MS_CONFIG, ACK_TIMEOUT.toMillis());
        // The producer keeps trying long after its caller gave up: by the next fetch, a busy feed may have dropped the
        // item.
        config.put(ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG, (int)
                Duration.ofMinutes(15).toMillis());
        producer = new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer());
        logged = meters.counter("podium.news.articles.logged");
    }

    /** Returns once Kafka has them all. The oldest goes first, since it names its story. */
    public void append(List<NewsProto.Article> articles) throws UnavailableException {
        List<Future<?>> sent = new ArrayList<>();
        long deadlineNanos = System.nanoTime() + ACK_TIMEOUT.toNanos();
        try {
            for (NewsProto.Article article : articles.stream()
                    .sorted(Comparator.comparingLong(NewsProto.Article::getPublishedMillis))
                    .toList()) {
                Future<?> sending = producer.send(new ProducerRecord<>(topic, 0, null, article.toByteArray()));
                if (sending.isDone()) {
                    // With no metadata or no room, each further send would wait as long again.
                    sending.get();
                }
                sent.add(sending);
            }
            for (Future<?> sending : sent) {
                sending.get(deadlineNanos - System.nanoTime(), TimeUnit.NANOSECONDS);
            }
        } catch (ExecutionException | TimeoutException | KafkaException | IllegalStateException e) {
            throw new UnavailableException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new UnavailableException(e);
        }
        logged.increment(articles.size());
    }

    @Override
    public void close() {
        producer.close(Duration.ofSeconds(2));
    }
}

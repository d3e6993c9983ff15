package io.podium.peers.job;

import static org.apache.kafka.streams.StreamsConfig.producerPrefix;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.View;
import io.podium.core.log.ViewBatches;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.utils.Bytes;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.StreamsBuilder;
import org.apache.kafka.streams.StreamsConfig;
import org.apache.kafka.streams.kstream.Consumed;
import org.apache.kafka.streams.kstream.Grouped;
import org.apache.kafka.streams.processor.api.ContextualFixedKeyProcessor;
import org.apache.kafka.streams.processor.api.FixedKeyRecord;
import org.apache.kafka.streams.state.Stores;
import org.apache.kafka.streams.state.WindowStore;

/** The Kafka Streams DSL. Podium's partitioning is taken over, so dropping repeats needs no repartition. */
public final class StreamsDslJob {
    private static final String SEEN = "seen";
    private static final Duration MEMORY = Duration.ofMinutes(5);
    private static final byte[] PRESENT = {};

    private StreamsDslJob() {}

    public static void main(String[] words) throws IOException {
        JobArguments arguments = JobArguments.parse(words);
        GrowingLists lists = new GrowingLists();
        StreamsBuilder builder = new StreamsBuilder();
        builder.addStateStore(Stores.windowStoreBuilder(
                Stores.persistentWindowStore(SEEN, MEMORY.multipliedBy(2), MEMORY, false),
                Serdes.Long(),
                Serdes.ByteArray()));
        builder.stream(arguments.topics().views(), Consumed.with(Serdes.ByteArray(), Serdes.ByteArray()))
                .flatMapValues(ViewBatches::decode)
                .processValues(DropRepeats::new, SEEN)
                .flatMap((none, view) -> List.of(cell(view.country(), view), cell(Country.WORLD, view)))
                .groupByKey(Grouped.with(Serdes.Bytes(), Serdes.ByteArray()))
                .count()
                .toStream()
                .foreach((cell, views) -> lists.offer(
                        Country.ofNumber(ByteBuffer.wrap(cell.get()).getShort()),
                        VideoId.stored(cell.get(), Short.BYTES, cell.get().length),
                        views));
        try (KafkaStreams streams = new KafkaStreams(builder.build(), config(arguments))) {
            streams.start();
            ListAnswers.serve(lists::get);
        }
    }

    private static KeyValue<Bytes, byte[]> cell(Country country, View view) {
        byte[] key = ByteBuffer.allocate(Short.BYTES + view.video().length())
                .putShort((short) country.number())
                .array();
        view.video().copyTo(key, Short.BYTES);
        return KeyValue.pair(Bytes.wrap(key), PRESENT);
    }

    private static StreamsConfig config(JobArguments arguments) {
        return new StreamsConfig(Map.ofEntries(
                Map.entry(StreamsConfig.BOOTSTRAP_SERVERS_CONFIG, arguments.bootstrapServers()),
                Map.entry(
                        StreamsConfig.APPLICATION_ID_CONFIG, arguments.topics().counterGroup()),
                Map.entry(StreamsConfig.STATE_DIR_CONFIG, arguments.folder().toString()),
                Map.entry(StreamsConfig.PROCESSING_GUARANTEE_CONFIG, StreamsConfig.EXACTLY_ONCE_V2),
                Map.entry(StreamsConfig.COMMIT_INTERVAL_MS_CONFIG, 5000),
                Map.entry(StreamsConfig.STATESTORE_CACHE_MAX_BYTES_CONFIG, 512L << 20),
                Map.entry(producerPrefix(ProducerConfig.TRANSACTION_TIMEOUT_CONFIG), 300_000),
                Map.entry(producerPrefix(ProducerConfig.BATCH_SIZE_CONFIG), 128 << 10),
                Map.entry(producerPrefix(ProducerConfig.COMPRESSION_TYPE_CONFIG), "lz4")));
    }

    /** Two point reads, which Bloom filters make far cheaper than the window store's range read. */
    private static final class DropRepeats extends ContextualFixedKeyProcessor<byte[], View, View> {
        @Override
        public void process(FixedKeyRecord<byte[], View> record) {
            WindowStore<Long, byte[]> seen = context().getStateStore(SEEN);
            long fingerprint = record.value().session() ^ record.value().video().hash();
            long window = record.timestamp() - record.timestamp() % MEMORY.toMillis();
            if (seen.fetch(fingerprint, window) == null
                    && seen.fetch(fingerprint, window - MEMORY.toMillis()) == null) {
                seen.put(fingerprint, PRESENT, window);
                context().forward(record);
            }
        }
    }
}

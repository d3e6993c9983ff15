package io.podium.flink;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.View;
import io.podium.core.log.ViewBatches;
import io.podium.peers.job.GrowingLists;
import io.podium.peers.job.JobArguments;
import io.podium.peers.job.ListAnswers;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Map;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.serialization.AbstractDeserializationSchema;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.connector.kafka.source.enumerator.initializer.OffsetsInitializer;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.Collector;
import org.apache.flink.util.ExceptionUtils;

/** What both jobs share: a cluster in this process, the source, and the lists. */
final class LocalFlink {
    /** Static, because Flink copies its functions by serialising them. */
    private static final GrowingLists LISTS = new GrowingLists();

    private LocalFlink() {}

    /** One slot, since more would finish sooner but spend more CPU on the way. */
    static StreamExecutionEnvironment environment(JobArguments arguments, Duration checkpoints) {
        Configuration configuration = Configuration.fromMap(Map.ofEntries(
                Map.entry("state.backend.type", "rocksdb"),
                Map.entry("state.backend.rocksdb.use-bloom-filter", "true"),
                Map.entry("taskmanager.memory.managed.size", "1g"),
                Map.entry("execution.checkpointing.interval", checkpoints.toSeconds() + "s"),
                Map.entry("execution.checkpointing.incremental", "true"),
                Map.entry("execution.checkpointing.dir", arguments.folder().toUri() + "checkpoints"),
                Map.entry("pipeline.object-reuse", "true"),
                Map.entry("pipeline.generic-types", "false"),
                Map.entry("restart-strategy.type", "disable"),
                Map.entry("rest.bind-address", "127.0.0.1"),
                Map.entry("jobmanager.bind-host", "127.0.0.1"),
                Map.entry("taskmanager.bind-host", "127.0.0.1")));
        return StreamExecutionEnvironment.createLocalEnvironment(1, configuration);
    }

    /** Each view as its video, its session and its country's number. */
    static DataStream<Tuple3<String, Long, Integer>> views(StreamExecutionEnvironment flink, JobArguments arguments) {
        KafkaSource<byte[]> source = KafkaSource.<byte[]>builder()
                .setBootstrapServers(arguments.bootstrapServers())
                .setTopics(arguments.topics().views())
                .setStartingOffsets(OffsetsInitializer.earliest())
                .setValueOnlyDeserializer(new RawValue())
                .build();
        return flink.fromSource(source, WatermarkStrategy.noWatermarks(), "views")
                .flatMap(LocalFlink::unpack, Types.TUPLE(Types.STRING, Types.LONG, Types.INT));
    }

    private static void unpack(byte[] record, Collector<Tuple3<String, Long, Integer>> out) {
        for (View view : ViewBatches.decode(record)) {
            out.collect(Tuple3.of(
                    view.video().toString(), view.session(), view.country().number()));
        }
    }

    static void list(int country, String video, long views) {
        byte[] id = video.getBytes(StandardCharsets.UTF_8);
        LISTS.offer(Country.ofNumber(country), VideoId.stored(id, 0, id.length), views);
    }

    /** Runs the job, and ends the process if it fails. */
    @SuppressWarnings("FutureReturnValueIgnored") // The callback is the handling.
    static void run(StreamExecutionEnvironment flink) throws Exception {
        flink.executeAsync().getJobExecutionResult().whenComplete((result, failure) -> {
            System.err.println(ExceptionUtils.stringifyException(failure));
            Runtime.getRuntime().halt(1);
        });
        ListAnswers.serve(LISTS::get);
    }

    private static final class RawValue extends AbstractDeserializationSchema<byte[]> {
        private static final long serialVersionUID = 1L;

        @Override
        public byte[] deserialize(byte[] value) {
            return value;
        }
    }
}

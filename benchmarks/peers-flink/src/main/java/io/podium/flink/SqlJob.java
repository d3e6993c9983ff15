package io.podium.flink;

import io.podium.peers.job.JobArguments;
import java.time.Duration;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.types.Row;
import org.apache.flink.types.RowKind;
import org.apache.flink.util.Collector;

/** Deduplication, a count and Top-N in Flink SQL. Country 0 is the world. */
public final class SqlJob {
    private static final String QUERY = """
            WITH firsts AS (
              SELECT f0 AS video, f2 AS country FROM (
                SELECT f0, f2, ROW_NUMBER() OVER (PARTITION BY f0, f1 ORDER BY arrived) AS seen FROM playbacks
              ) WHERE seen = 1
            ), counts AS (
              SELECT chart, video, COUNT(*) AS total FROM (
                SELECT country AS chart, video FROM firsts UNION ALL SELECT 0, video FROM firsts
              ) GROUP BY chart, video
            )
            SELECT chart, video, total FROM (
              SELECT *, ROW_NUMBER() OVER (PARTITION BY chart ORDER BY total DESC, video) AS place FROM counts
            ) WHERE place <= 1000
            """;

    private SqlJob() {}

    public static void main(String[] words) throws Exception {
        JobArguments arguments = JobArguments.parse(words);
        // A checkpoint cuts a mini-batch short, so they are rare.
        StreamExecutionEnvironment flink = LocalFlink.environment(arguments, Duration.ofSeconds(30));
        StreamTableEnvironment tables = StreamTableEnvironment.create(flink);
        tables.getConfig()
                .set("table.exec.mini-batch.enabled", "true")
                .set("table.exec.mini-batch.allow-latency", "5s")
                .set("table.exec.mini-batch.size", "1000000")
                .set("table.optimizer.agg-phase-strategy", "TWO_PHASE")
                .set("table.exec.rank.topn-cache-size", "1000000");
        tables.createTemporaryView(
                "playbacks",
                LocalFlink.views(flink, arguments),
                Schema.newBuilder().columnByExpression("arrived", "PROCTIME()").build());
        Table lists = tables.sqlQuery(QUERY);
        // The other strategy keeps every video of a list in sorted state, and would make the race unfair.
        if (!lists.explain().contains("UpdateFastStrategy")) {
            throw new IllegalStateException("Flink did not choose its fast Top-N:\n" + lists.explain());
        }
        tables.toChangelogStream(lists, Schema.derived(), ChangelogMode.upsert())
                .flatMap(SqlJob::list, Types.INT)
                .sinkTo(new DiscardingSink<>());
        LocalFlink.run(flink);
    }

    private static void list(Row change, Collector<Integer> none) {
        if (change.getKind() != RowKind.DELETE) {
            LocalFlink.list(change.<Integer>getFieldAs(0), change.getFieldAs(1), change.<Long>getFieldAs(2));
        }
    }
}

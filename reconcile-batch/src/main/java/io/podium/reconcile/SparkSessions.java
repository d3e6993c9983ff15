package io.podium.reconcile;

import java.util.Map;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.SparkSession;

/** Makes the session: local and on loopback, unless spark-submit or the settings name a master. */
final class SparkSessions {
    private static final Map<String, String> LOCAL = Map.of(
            "spark.master", "local[*]",
            "spark.driver.host", "127.0.0.1",
            "spark.driver.bindAddress", "127.0.0.1",
            "spark.ui.enabled", "false",
            // Hadoop's own list lacks web identity, by which a pod on EKS gets its role. The SDK's has every source.
            "spark.hadoop.fs.s3a.aws.credentials.provider",
                    "org.apache.hadoop.fs.s3a.TemporaryAWSCredentialsProvider,"
                            + "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider,"
                            + "software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider");

    private static final Map<String, String> DEFAULTS = Map.of(
            "spark.app.name", "podium-reconcile",
            "spark.sql.session.timeZone", "UTC",
            "spark.sql.parquet.compression.codec", "zstd",
            "spark.sql.parquet.outputTimestampType", "TIMESTAMP_MILLIS",
            // A partition's records come in order of time, so they need no sorting by day.
            "spark.sql.optimizer.plannedWrite.enabled", "false",
            "spark.sql.maxConcurrentOutputFileWriters", "8",
            // The recount sizes its own tasks, and spreads them by session.
            "spark.sql.adaptive.enabled", "false",
            // With it, tasks ask the driver for each class that they miss, and compile generated code for each session.
            "spark.sql.artifact.isolation.enabled", "false",
            // Estimates from compressed files are far too low to decide what fits in memory.
            "spark.sql.autoBroadcastJoinThreshold", "-1");

    private SparkSessions() {}

    static SparkSession start(Map<String, String> settings) {
        SparkConf conf = new SparkConf();
        settings.forEach(conf::set);
        if (!conf.contains("spark.master")) {
            LOCAL.forEach(conf::setIfMissing);
        }
        DEFAULTS.forEach(conf::setIfMissing);
        return SparkSession.builder().config(conf).getOrCreate();
    }
}

package io.podium.reconcile.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;

/** Holds a JSON file for each day, and {@code metrics.prom}. It may be anywhere that the archive may. */
public record ReportFolder(SparkSession spark, String location) {
    private static final ObjectMapper JSON = new ObjectMapper();

    public void write(DayReport report) throws IOException {
        write(report.day() + ".json", JSON.writerWithDefaultPrettyPrinter().writeValueAsBytes(report));
    }

    public void writeMetrics(String text) throws IOException {
        write("metrics.prom", text.getBytes(UTF_8));
    }

    /** Through a draft, so that a collector never reads half a file. */
    private void write(String name, byte[] contents) throws IOException {
        Path target = new Path(location, name);
        Path draft = new Path(location, "draft");
        FileSystem files = target.getFileSystem(spark.sparkContext().hadoopConfiguration());
        try (OutputStream out = files.create(draft, true)) {
            out.write(contents);
        }
        files.delete(target, false);
        if (!files.rename(draft, target)) {
            throw new IOException("Cannot write " + target);
        }
    }
}

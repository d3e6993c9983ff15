package io.podium.cli.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.podium.cli.client.ClientException;
import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.proto.BackupProto.BackupQuestion;
import io.podium.core.proto.QueriesProto.ScannedVideo;
import io.podium.core.proto.ViewsProto.Details;
import io.podium.core.time.ZoneDays;
import io.podium.transfer.write.DailyExport;
import io.podium.transfer.write.ExportWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Locale;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

@Command(
        name = "export",
        description = "Write every video's all-time totals, details and hidden flag as CSV, or its days.")
public final class ExportCommand implements Runnable {
    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Replaced only by a whole export; gzipped if it ends in .gz. Default: standard output.")
    private @Nullable Path output;

    @Option(names = "--daily", description = "Write date,videoId,country,views in place of the totals.")
    private boolean daily;

    @Option(names = "--from", paramLabel = "DAY", description = "With --daily: the first day, such as 2027-01-05.")
    private @Nullable LocalDate from;

    @Option(names = "--to", paramLabel = "DAY", description = "With --daily: the day after the last.")
    private @Nullable LocalDate to;

    @Option(
            names = "--temp-dir",
            paramLabel = "DIR",
            description = "Where many days are sorted. Default: the system's.")
    private Path tempFolder = Path.of(System.getProperty("java.io.tmpdir"));

    @Mixin
    private AdminClient admin = new AdminClient();

    @Override
    public void run() {
        if (!daily && (from != null || to != null)) {
            throw new ClientException("--from and --to need --daily.");
        }
        long written = OutputFile.write(output, "export", file -> {
            OutputStream out = String.valueOf(output).endsWith(".gz") ? new GZIPOutputStream(file) : file;
            return daily ? writeDays(out) : write(out);
        });
        if (!OutputFile.isStandardOutput(output)) {
            admin.err().printf(Locale.ROOT, daily ? "Exported %,d rows.%n" : "Exported %,d videos.%n", written);
        }
    }

    private long writeDays(OutputStream out) throws IOException {
        int firstDay = from == null ? -1 : dayOf(from);
        int endDay = to == null ? ZoneDays.END : dayOf(to);
        if (from != null && to != null && !from.isBefore(to)) {
            throw new ClientException("--to must be after --from, since its own day is not included.");
        }
        try (DailyExport days = new DailyExport(tempFolder)) {
            BackupReading.begin(
                            admin,
                            BackupQuestion.newBuilder()
                                    .setDaysOnly(true)
                                    .setFirstDay(firstDay)
                                    .setEndDay(endDay))
                    .forEachChunk("Reading", days::add);
            return days.writeTo(new OutputStreamWriter(out, UTF_8));
        }
    }

    private static int dayOf(LocalDate date) {
        return (int) Math.max(-1, Math.min(ZoneDays.END, date.toEpochDay()));
    }

    private long write(OutputStream out) throws IOException {
        // Closing flushes the header, so a failed export closes nothing and prints no empty table.
        ExportWriter csv = new ExportWriter(new OutputStreamWriter(out, UTF_8));
        long videos = admin.forEachVideo("/v1/admin/export", video -> csv.write(toVideo(video)));
        csv.close();
        return videos;
    }

    private static ScannedVideo toVideo(JsonNode json) {
        ScannedVideo.Builder video = ScannedVideo.newBuilder()
                .setVideoId(VideoId.of(json.path("videoId").asString()).toByteString())
                .setHidden(json.path("hidden").asBoolean());
        Details.Builder details = video.getDetailsBuilder()
                .setTitle(json.path("title").asString(""))
                .setUrl(json.path("url").asString(""))
                .setThumbnailUrl(json.path("thumbnailUrl").asString(""))
                .setCategory(json.path("category").asString(""))
                .addAllTags(
                        json.path("tags").valueStream().map(JsonNode::asString).toList())
                .setChannel(json.path("channel").asString(""))
                .setRestricted(json.path("restricted").asBoolean(false))
                .setPrivate(json.path("private").asBoolean(false));
        if (json.has("publishedAt")) {
            details.setPublishedAtMillis(
                    Instant.parse(json.path("publishedAt").asString()).toEpochMilli());
        }
        for (JsonNode total : json.path("totals")) {
            video.addTotalsBuilder()
                    .setCountry(Country.parse(total.path("country").asString(""))
                            .orElse(Country.WORLD)
                            .number())
                    .setViews(total.path("views").asLong());
        }
        return video.build();
    }
}

package io.podium.cli.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.podium.cli.client.ClientException;
import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.proto.QueriesProto.ScannedVideo;
import io.podium.core.proto.ViewsProto.Details;
import io.podium.transfer.write.ExportWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.Locale;
import java.util.Objects;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

@Command(name = "export", description = "Write every video's all-time totals, details and hidden flag as CSV.")
public final class ExportCommand implements Runnable {
    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Replaced only by a whole export; gzipped if it ends in .gz. Default: standard output.")
    private @Nullable Path output;

    @Mixin
    private AdminClient admin = new AdminClient();

    @Override
    public void run() {
        try {
            if (output == null) {
                // Unlike System.out, this stream reports a full disk or a closed pipe.
                write(new FileOutputStream(FileDescriptor.out));
            } else {
                admin.err().printf(Locale.ROOT, "Exported %,d videos.%n", replace(output.toAbsolutePath()));
            }
        } catch (IOException | UncheckedIOException e) {
            throw new ClientException(
                    "Cannot write the export (" + e.getMessage() + "). Name a writable file with --output.");
        }
    }

    private long replace(Path file) throws IOException {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new ClientException("--output must name a plain file. Leave it out to write to standard output.");
        }
        Path folder = Objects.requireNonNull(file.getParent());
        if (!Files.isDirectory(folder) || !Files.isWritable(folder)) {
            throw new ClientException("Cannot write in " + folder + ". Name a file in another folder with --output.");
        }
        Path partial = Files.createTempFile(folder, "podium-export-", ".partial");
        partial.toFile().deleteOnExit();
        long videos;
        try (OutputStream out = Files.newOutputStream(partial)) {
            videos = write(file.toString().endsWith(".gz") ? new GZIPOutputStream(out) : out);
        }
        // Otherwise a power cut could leave an empty file in the place of the last good backup.
        try (FileChannel written = FileChannel.open(partial, StandardOpenOption.WRITE)) {
            written.force(true);
        }
        Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
        return videos;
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

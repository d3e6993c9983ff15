package io.podium.cli.admin;

import io.podium.cli.client.ClientException;
import io.podium.core.proto.BackupProto.BackupChunk;
import io.podium.core.proto.BackupProto.BackupHeader;
import io.podium.transfer.TransferException;
import io.podium.transfer.write.BackupFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(name = "restore", description = "Load a backup into an empty Podium. The whole file is checked first.")
public final class RestoreCommand implements Runnable {
    private static final String PATH = "/v1/admin/restore";

    /** In a chunk, for each unit of the throttle's work. */
    private static final int BYTES_PER_WORK = 24;

    @Parameters(paramLabel = "FILE", description = "What 'podium backup' wrote.")
    private Path file = Path.of("");

    @Option(
            names = "--read-url",
            paramLabel = "URL",
            description = "The read API, which paces loading. Default: --url.")
    private @Nullable String readUrl;

    @Mixin
    private AdminClient admin = new AdminClient();

    private BackupHeader header = BackupHeader.getDefaultInstance();
    private boolean withNews;
    private long sequence;

    @Override
    public void run() {
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            throw new ClientException(
                    "Cannot read " + file + ". Name a plain file; save a pipe's output to one first.");
        }
        read("Checking", chunk -> {
            header = chunk.hasHeader() ? chunk.getHeader() : header;
            withNews |= !chunk.getNews().isEmpty();
        });
        admin.awaitStart();
        boolean finishedBefore = post(BackupChunk.newBuilder().setHeader(header))
                .path("finishedBefore")
                .asBoolean();
        try {
            load(finishedBefore);
        } catch (ClientException | IOException | UncheckedIOException e) {
            throw new ClientException(e.getMessage()
                    + " Part of the backup may be loaded. Run the same restore again; nothing counts twice.");
        }
        admin.out()
                .println((finishedBefore ? "This Podium had already been restored" : "Restored")
                        + " from the backup of " + Instant.ofEpochMilli(header.getToMillis()) + ".");
    }

    private void load(boolean finishedBefore) throws IOException {
        AdminClient readApi = readUrl == null ? admin : admin.at(readUrl);
        ImportThrottle throttle =
                new ImportThrottle(readApi.server(), SendWindow.widest(), admin.patience(), admin.err());
        if (!finishedBefore) {
            read("Restoring", chunk -> {
                if (!chunk.hasHeader() && !chunk.getEnd() && chunk.getNews().isEmpty()) {
                    throttle.admit(chunk.getSerializedSize() / BYTES_PER_WORK);
                    post(chunk.toBuilder().setSequence(++sequence));
                }
            });
        }
        if (withNews) {
            admin.out().println(NewsDump.restore(admin, visitor -> read("Restoring news", visitor)));
        }
        post(BackupChunk.newBuilder().setEnd(true));
        throttle.awaitPresent(admin.patience());
    }

    private JsonNode post(BackupChunk.Builder chunk) {
        return admin.write(
                "POST",
                PATH,
                "application/x-protobuf",
                chunk.setBackupId(header.getId()).build().toByteArray());
    }

    private void read(String step, Consumer<BackupChunk> visitor) {
        try (FileChannel channel = FileChannel.open(file);
                ProgressDisplay display = new ProgressDisplay(step, channel.size(), " MiB", 1 << 20, admin.err())) {
            BackupFile.read(Channels.newInputStream(channel), chunk -> {
                visitor.accept(chunk);
                display.accept(positionOf(channel));
            });
        } catch (TransferException e) {
            throw new ClientException(
                    sequence == 0 ? "Nothing was loaded. " + e.getMessage() : String.valueOf(e.getMessage()));
        } catch (IOException e) {
            throw new ClientException("Cannot read " + file + " (" + e.getMessage() + ").");
        }
    }

    private static long positionOf(FileChannel channel) {
        try {
            return channel.position();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

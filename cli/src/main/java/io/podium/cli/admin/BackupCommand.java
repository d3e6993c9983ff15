package io.podium.cli.admin;

import io.podium.cli.client.ClientException;
import io.podium.core.proto.BackupProto.BackupChunk;
import io.podium.core.proto.BackupProto.BackupQuestion;
import io.podium.transfer.write.BackupFile;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "backup", description = "Write everything that a running Podium knows, as of one instant.")
public final class BackupCommand implements Runnable {
    private static final DateTimeFormatter NAME = DateTimeFormatter.ofPattern(
                    "'podium-'uuuuMMdd'T'HHmmss'Z.backup'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description =
                    "Replaced only by a whole backup. In a folder, the file is named after the time. Default: standard output.")
    private @Nullable Path output;

    @Option(
            names = "--keep",
            paramLabel = "N",
            description = "In a folder: afterwards delete all but the latest N backups.")
    private @Nullable Integer keep;

    @Mixin
    private AdminClient admin = new AdminClient();

    private boolean withNews;

    @Override
    @SuppressWarnings("SystemConsoleNull") // Console.isTerminal needs Java 22.
    public void run() {
        Path folder = output != null && Files.isDirectory(output) ? output : null;
        if (keep != null && (keep < 1 || folder == null)) {
            throw new ClientException("--keep must be at least 1, and needs a folder as --output.");
        }
        if (output == null && System.console() != null) {
            throw new ClientException(
                    "A backup is not text. Name a file with --output, or pipe it to another command.");
        }
        long toMillis = OutputFile.write(
                folder == null ? output : folder.resolve(NAME.format(Instant.now())), "backup", this::write);
        admin.err()
                .println("Backed up everything that was logged before " + Instant.ofEpochMilli(toMillis)
                        + (withNews ? ", and news." : "."));
        if (folder != null && keep != null) {
            prune(folder, keep);
        }
    }

    private long write(OutputStream out) throws IOException {
        BackupReading reading = BackupReading.begin(admin, BackupQuestion.newBuilder());
        BackupFile.Writer file = new BackupFile.Writer(out);
        file.write(BackupChunk.newBuilder().setHeader(reading.header()).build());
        reading.forEachChunk("Backing up", file::write);
        withNews = NewsDump.save(admin, file::write);
        file.close();
        return reading.header().getToMillis();
    }

    private static void prune(Path folder, int kept) {
        try {
            List<Path> backups = OutputFile.matching(folder, "podium-????????T??????Z.backup");
            for (Path old : backups.subList(0, Math.max(0, backups.size() - kept))) {
                Files.delete(old);
            }
        } catch (IOException e) {
            throw new ClientException(
                    "The backup is whole, but older ones cannot be deleted (" + e.getMessage() + ").");
        }
    }
}

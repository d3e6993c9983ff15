package io.podium.cli.admin;

import io.podium.cli.client.ClientException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where an export or a backup goes. A file is replaced only by a whole one, which only its owner can read. */
final class OutputFile {
    private static final String DRAFT_PREFIX = "podium-export-";
    private static final String DRAFT_SUFFIX = ".partial";

    /** A draft that has not grown for this long was left by a command that was killed. */
    private static final Duration ABANDONED_AFTER = Duration.ofHours(6);

    /** It closes the stream if it succeeds, and returns how many things it wrote. */
    interface Content {
        long writeTo(OutputStream out) throws IOException;
    }

    private OutputFile() {}

    /** Null and {@code -} stand for standard output. */
    static boolean isStandardOutput(@Nullable Path output) {
        return output == null || output.toString().equals("-");
    }

    static long write(@Nullable Path output, String what, Content content) {
        try {
            // Unlike System.out, this stream reports a full disk or a closed pipe.
            return output == null || isStandardOutput(output)
                    ? content.writeTo(new FileOutputStream(FileDescriptor.out))
                    : replace(output.toAbsolutePath(), content);
        } catch (IOException | UncheckedIOException e) {
            throw new ClientException(
                    "Cannot write the " + what + " (" + e.getMessage() + "). Name a writable file with --output.");
        }
    }

    private static long replace(Path file, Content content) throws IOException {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new ClientException("--output must name a plain file. Leave it out to write to standard output.");
        }
        Path folder = Objects.requireNonNull(file.getParent());
        if (!Files.isDirectory(folder) || !Files.isWritable(folder)) {
            throw new ClientException("Cannot write in " + folder + ". Name a file in another folder with --output.");
        }
        for (Path old : matching(folder, DRAFT_PREFIX + "*" + DRAFT_SUFFIX)) {
            if (old.toFile().lastModified() < System.currentTimeMillis() - ABANDONED_AFTER.toMillis()) {
                old.toFile().deleteOnExit();
            }
        }
        Path partial = Files.createTempFile(folder, DRAFT_PREFIX, DRAFT_SUFFIX);
        partial.toFile().deleteOnExit();
        long written;
        try (OutputStream out = Files.newOutputStream(partial)) {
            written = content.writeTo(out);
        }
        // Otherwise a power cut could leave an empty file in the place of the last good one.
        try (FileChannel channel = FileChannel.open(partial, StandardOpenOption.WRITE)) {
            channel.force(true);
        }
        Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
        return written;
    }

    /** In the order of their names. */
    static List<Path> matching(Path folder, String glob) throws IOException {
        List<Path> files = new ArrayList<>();
        try (DirectoryStream<Path> found = Files.newDirectoryStream(folder, glob)) {
            found.forEach(files::add);
        }
        return files.stream().sorted().toList();
    }
}

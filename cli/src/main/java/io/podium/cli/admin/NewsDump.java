package io.podium.cli.admin;

import com.google.protobuf.UnsafeByteOperations;
import io.podium.core.proto.BackupProto.BackupChunk;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.util.function.Consumer;

/** Moves the news database's dump, which is bytes to the command, between a server and a backup. */
final class NewsDump {
    private static final String PATH = "/v1/admin/news-backup";
    private static final String BYTES = "application/octet-stream";
    private static final int CHUNK_BYTES = 128 << 10;

    private NewsDump() {}

    /** Says whether the server has news. */
    static boolean save(AdminClient admin, BackupReading.Sink sink) throws IOException {
        HttpURLConnection connection = open(admin, "GET");
        if (connection.getResponseCode() == 404) {
            return false;
        }
        if (connection.getResponseCode() != 200) {
            throw admin.server().replyOf(connection).unexpected();
        }
        try (InputStream dump = connection.getInputStream()) {
            for (byte[] part = dump.readNBytes(CHUNK_BYTES); part.length > 0; part = dump.readNBytes(CHUNK_BYTES)) {
                sink.accept(BackupChunk.newBuilder()
                        .setNews(UnsafeByteOperations.unsafeWrap(part))
                        .build());
            }
        }
        return true;
    }

    /** Loads the news of a backup that has some, and returns a sentence on what became of it. */
    static String restore(AdminClient admin, Consumer<Consumer<BackupChunk>> backup) throws IOException {
        HttpURLConnection probe = open(admin, "HEAD");
        if (probe.getResponseCode() == 404) {
            return "The backup's news was left out, because news is off there. Start with --news, and restore again.";
        }
        HttpURLConnection connection = open(admin, "POST");
        connection.setChunkedStreamingMode(CHUNK_BYTES);
        try (OutputStream out = connection.getOutputStream()) {
            backup.accept(chunk -> {
                try {
                    chunk.getNews().writeTo(out);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
        }
        return admin.server()
                        .replyOf(connection)
                        .require(200, "loaded")
                        .path("loaded")
                        .asBoolean()
                ? "Restored news. Restart Podium, so that new articles can join its stories."
                : "The news database already has articles or readers, and was left as it is.";
    }

    private static HttpURLConnection open(AdminClient admin, String method) throws IOException {
        HttpURLConnection connection = admin.server().open(method, PATH, admin.headers(BYTES));
        connection.setReadTimeout(
                (int) Math.min(Integer.MAX_VALUE, Math.max(1, admin.patience().toSeconds()) * 1000));
        return connection;
    }
}

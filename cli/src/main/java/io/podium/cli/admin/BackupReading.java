package io.podium.cli.admin;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import io.podium.cli.client.Server;
import io.podium.core.proto.BackupProto.BackupChunk;
import io.podium.core.proto.BackupProto.BackupHeader;
import io.podium.core.proto.BackupProto.BackupPage;
import io.podium.core.proto.BackupProto.BackupQuestion;
import java.io.IOException;
import java.time.Duration;

/** Reads what the counters know as of one instant, a page at a time. */
record BackupReading(AdminClient admin, BackupQuestion question, BackupHeader header) {
    private static final String PATH = "/v1/admin/backup";
    private static final int PROGRESS_PER_SOURCE = 100;

    /** Well within the time after which a counter drops a backup that nobody reads. */
    private static final long KEEP_ALIVE_NANOS = Duration.ofSeconds(30).toNanos();

    interface Sink {
        void accept(BackupChunk chunk) throws IOException;
    }

    /** Returns once every counter has come to the instant. */
    static BackupReading begin(AdminClient admin, BackupQuestion.Builder wanted) {
        BackupHeader begun =
                ask(admin, wanted.setAction(BackupQuestion.Action.BEGIN)).getHeader();
        wanted.setId(begun.getId()).setToMillis(begun.getToMillis()).setAction(BackupQuestion.Action.AWAIT);
        return new BackupReading(admin, wanted.build(), ask(admin, wanted).getHeader());
    }

    void forEachChunk(String step, Sink sink) throws IOException {
        int sources = header.getPartitions() * (question.getDaysOnly() ? 1 : 2);
        long keptAliveNanos = System.nanoTime();
        try (ProgressDisplay display =
                new ProgressDisplay(step, (long) PROGRESS_PER_SOURCE * sources, "", 1, admin.err())) {
            for (int source = 0; source < sources; source++) {
                BackupQuestion.Builder read = question.toBuilder()
                        .setAction(BackupQuestion.Action.READ)
                        .setSource(source);
                for (boolean more = true; more; read.setPage(read.getPage() + 1)) {
                    BackupPage page = ask(admin, read);
                    for (BackupChunk chunk : page.getChunksList()) {
                        sink.accept(chunk);
                    }
                    more = page.getMore();
                    display.accept((long) (PROGRESS_PER_SOURCE * (source + (more ? page.getDone() : 1))));
                    if (System.nanoTime() - keptAliveNanos > KEEP_ALIVE_NANOS) {
                        keptAliveNanos = System.nanoTime();
                        ask(admin, question.toBuilder());
                    }
                }
            }
        }
        // If this fails, the counters let go by themselves.
        admin.send(
                "POST",
                PATH,
                "application/x-protobuf",
                question.toBuilder()
                        .setAction(BackupQuestion.Action.END)
                        .build()
                        .toByteArray());
    }

    private static BackupPage ask(AdminClient admin, BackupQuestion.Builder question) {
        Server.Reply reply = admin.send(
                "POST", PATH, "application/x-protobuf", question.build().toByteArray());
        try {
            BackupPage page = BackupPage.parseFrom(reply.status() == 200 ? reply.bytes() : ByteString.EMPTY);
            if (reply.status() == 200 && (page.hasHeader() || question.getAction() == BackupQuestion.Action.READ)) {
                return page;
            }
        } catch (InvalidProtocolBufferException e) {
            throw reply.unexpected();
        }
        throw reply.unexpected();
    }
}

package io.podium.counter.backup;

import com.google.protobuf.Message;
import io.podium.core.log.BackupChunks;
import io.podium.core.proto.BackupProto.BackupChunk;
import io.podium.core.proto.BackupProto.Remembered;
import io.podium.core.proto.DeltasProto.Page;
import io.podium.core.proto.ViewsProto.Command;
import java.util.ArrayDeque;
import java.util.Queue;

/** Gathers what a backup holds into chunks that are small enough to be restored as one record each. */
public final class ChunkWriter {
    private static final int CHUNK_BYTES = BackupChunks.MAX_BYTES - (32 << 10);
    private static final int FIELD_BYTES = 4;

    private final Queue<BackupChunk> full = new ArrayDeque<>();
    private BackupChunk.Builder open = BackupChunk.newBuilder();
    private int bytes;

    public void add(Command.Builder builder) {
        Command command = builder.build();
        withRoomFor(command).addCommands(command);
    }

    public void addTotals(Page page) {
        withRoomFor(page).addTotals(page);
    }

    public void addBucket(Page page) {
        withRoomFor(page).addBuckets(page);
    }

    /** These go elsewhere than the rest, so they have a chunk to themselves. */
    public void add(Remembered views) {
        full.add(BackupChunk.newBuilder().setRemembered(views).build());
    }

    private BackupChunk.Builder withRoomFor(Message part) {
        if (bytes + part.getSerializedSize() > CHUNK_BYTES) {
            flush();
        }
        bytes += FIELD_BYTES + part.getSerializedSize();
        return open;
    }

    void flush() {
        if (bytes > 0) {
            full.add(open.build());
            open = BackupChunk.newBuilder();
            bytes = 0;
        }
    }

    Queue<BackupChunk> full() {
        return full;
    }
}

package io.podium.core.log;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import io.podium.core.proto.BackupProto.BackupChunk;
import io.podium.core.proto.BackupProto.Remembered;
import java.math.BigInteger;
import java.util.stream.IntStream;

/** The limits on a chunk of a backup, and where a restore logs it. */
public final class BackupChunks {
    /** What the counter makes of a chunk then still fits in one of its records. */
    public static final int MAX_BYTES = 224 << 10;

    private BackupChunks() {}

    /** Throws an {@link IllegalArgumentException} if no backup can hold these bytes. */
    public static BackupChunk parse(ByteString bytes) {
        BackupChunk chunk;
        try {
            chunk = BackupChunk.parseFrom(bytes);
        } catch (InvalidProtocolBufferException e) {
            throw new IllegalArgumentException("The record is not a BackupChunk", e);
        }
        chunk.getCommandsList().forEach(Commands::check);
        if (bytes.size() > MAX_BYTES || (chunk.hasRemembered() && !isWellFormed(chunk.getRemembered()))) {
            throw new IllegalArgumentException("The record is a malformed BackupChunk");
        }
        return chunk;
    }

    private static boolean isWellFormed(Remembered views) {
        long millis = 0;
        for (int i = 0; i < views.getTimeStepsCount(); i++) {
            millis += views.getTimeSteps(i);
            if (millis < 0) {
                return false;
            }
        }
        return views.getKind() != Remembered.Kind.UNRECOGNIZED
                && views.getFingerprintsCount() == views.getTimeStepsCount()
                && views.getPartition() >= 0
                && views.getPartition() < views.getPartitions();
    }

    /**
     * The partitions of {@code views} that must read a chunk. Any can hand counts on to their owners. But a fingerprint
     * must be where its view would come again, and does not say where that is. A view's partition is a number modulo the
     * partition count, though, so its old and its new one are equal modulo the greatest divisor that both counts share.
     */
    public static IntStream partitionsOf(BackupChunk chunk, Partitioner partitioner) {
        int count = partitioner.partitions();
        if (!chunk.hasRemembered()) {
            return IntStream.of(Math.floorMod(chunk.getSequence(), count));
        }
        int divisor = BigInteger.valueOf(count)
                .gcd(BigInteger.valueOf(chunk.getRemembered().getPartitions()))
                .intValue();
        return IntStream.range(0, count)
                .filter(partition ->
                        partition % divisor == chunk.getRemembered().getPartition() % divisor);
    }
}

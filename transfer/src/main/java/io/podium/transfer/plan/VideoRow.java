package io.podium.transfer.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.InvalidProtocolBufferException;
import io.podium.core.VideoId;
import io.podium.core.proto.ViewsProto.Details;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A row of totals or of a catalogue.
 *
 * @param countryCode as the file has it, so that {@code XX} and {@code T1} do not contradict each other
 * @param views {@link #NO_VIEWS} in a catalogue
 * @param hidden null if the row does not say
 */
record VideoRow(
        VideoId video,
        String countryCode,
        long line,
        long views,
        @Nullable Boolean hidden,
        Details details) {
    static final long NO_VIEWS = -1;

    private static final int ID_OFFSET = Integer.BYTES;
    private static final int FIXED_BYTES = ID_OFFSET + 1 + 2 + 2 * Long.BYTES + 1;

    /** Sorts by video, country and line. Videos go by their hash, which is how the counter stores them, so it writes in order. */
    byte[] encode() {
        return ByteBuffer.allocate(FIXED_BYTES + video.length() + details.getSerializedSize())
                .putInt((int) (video.hash() >>> Integer.SIZE))
                .put(video.toByteString().asReadOnlyByteBuffer())
                .put((byte) 0)
                .put(countryCode.isEmpty() ? new byte[2] : countryCode.getBytes(UTF_8))
                .putLong(line)
                .putLong(views)
                .put((byte) (hidden == null ? -1 : hidden ? 1 : 0))
                .put(details.toByteArray())
                .array();
    }

    static VideoRow decode(byte[] record) {
        int end = ID_OFFSET;
        while (record[end] != 0) {
            end++;
        }
        String countryCode = record[end + 1] == 0 ? "" : new String(record, end + 1, 2, UTF_8);
        ByteBuffer rest = ByteBuffer.wrap(record).position(end + 3);
        long line = rest.getLong();
        long views = rest.getLong();
        byte hidden = rest.get();
        try {
            return new VideoRow(
                    VideoId.stored(record, ID_OFFSET, end),
                    countryCode,
                    line,
                    views,
                    hidden < 0 ? null : hidden == 1,
                    rest.hasRemaining() ? Details.parseFrom(rest) : Details.getDefaultInstance());
        } catch (InvalidProtocolBufferException e) {
            throw new UncheckedIOException(e);
        }
    }
}

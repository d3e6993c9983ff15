package io.podium.transfer.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.InvalidProtocolBufferException;
import io.podium.core.VideoId;
import io.podium.core.View;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A row of totals or of a catalogue.
 *
 * @param countryCode as the file has it, so that {@code XX} and {@code T1} do not contradict each other
 * @param localSecond the row's date and time, as if in UTC, if rows are days; else 0
 * @param views {@link #NO_VIEWS} in a catalogue
 * @param unusedHash stands for the cells that are not read, which tell a copy of a row from another part of a total
 * @param hidden null if the row does not say
 */
record VideoRow(
        VideoId video,
        String countryCode,
        long localSecond,
        long line,
        long views,
        int unusedHash,
        @Nullable Boolean hidden,
        RowDetails details) {
    static final long NO_VIEWS = -1;

    private static final int ID_OFFSET = Integer.BYTES;
    private static final int FIXED_BYTES = ID_OFFSET + 1 + 2 + 3 * Long.BYTES + Integer.BYTES + 1;

    /** A view of a log that the totals include. It is on no line of theirs. */
    static VideoRow ofLogged(View view, long localSecond) {
        return new VideoRow(view.video(), view.country().code(), localSecond, 0, 1, 0, null, RowDetails.NONE);
    }

    int day() {
        return (int) TimeUnit.SECONDS.toDays(localSecond);
    }

    boolean isLogged() {
        return line == 0;
    }

    /** Sorts by video, country, day and line. Videos go by their hash, which is how the counter stores them, so it writes in order. */
    byte[] encode() {
        return ByteBuffer.allocate(FIXED_BYTES + video.length() + details.encodedLength())
                .putInt((int) (video.hash() >>> Integer.SIZE))
                .put(video.toByteString().asReadOnlyByteBuffer())
                .put((byte) 0)
                .put(countryCode.isEmpty() ? new byte[2] : countryCode.getBytes(UTF_8))
                .putLong(localSecond)
                .putLong(line)
                .putLong(views)
                .putInt(unusedHash)
                .put((byte) (hidden == null ? -1 : hidden ? 1 : 0))
                .put(details.encode())
                .array();
    }

    static VideoRow decode(byte[] record) {
        int end = ID_OFFSET;
        while (record[end] != 0) {
            end++;
        }
        String countryCode = record[end + 1] == 0 ? "" : new String(record, end + 1, 2, UTF_8);
        ByteBuffer rest = ByteBuffer.wrap(record).position(end + 3);
        long localSecond = rest.getLong();
        long line = rest.getLong();
        long views = rest.getLong();
        int unusedHash = rest.getInt();
        byte hidden = rest.get();
        try {
            return new VideoRow(
                    VideoId.stored(record, ID_OFFSET, end),
                    countryCode,
                    localSecond,
                    line,
                    views,
                    unusedHash,
                    hidden < 0 ? null : hidden == 1,
                    RowDetails.decode(rest));
        } catch (InvalidProtocolBufferException e) {
            throw new UncheckedIOException(e);
        }
    }
}

package io.podium.transfer.plan;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.View;
import java.nio.ByteBuffer;

/** A view, and the line of the log that it is on. */
record LogRow(View view, long line) {
    /** The bytes that follow what release 0.1.0 knew of a view: a zero that ends the id, the playback and the line. */
    static final int TAIL_BYTES = 1 + 2 * Long.BYTES;

    private static final int BYTES_BEFORE_ID = 2 * Long.BYTES + Short.BYTES;

    View inSession(long session) {
        return new View(view.video(), session, view.country(), view.viewedAtMillis());
    }

    /** Sorts by the keys, unsigned, and then by time, session, country, video, playback and line. */
    byte[] encode(long... keys) {
        ByteBuffer record = ByteBuffer.allocate(
                keys.length * Long.BYTES + BYTES_BEFORE_ID + view.video().length() + TAIL_BYTES);
        for (long key : keys) {
            record.putLong(key);
        }
        record.putLong(view.viewedAtMillis()).putLong(view.session()).putShort((short)
                view.country().number());
        view.video().copyTo(record.array(), record.position());
        return record.position(record.limit() - 2 * Long.BYTES)
                .putLong(view.playback())
                .putLong(line)
                .array();
    }

    /** @param keys how many keys it was encoded with */
    static LogRow decode(byte[] record, int keys) {
        ByteBuffer fields = ByteBuffer.wrap(record).position(keys * Long.BYTES);
        long viewedAt = fields.getLong();
        long session = fields.getLong();
        Country country = Country.ofNumber(fields.getShort());
        VideoId video = VideoId.stored(record, fields.position(), record.length - TAIL_BYTES);
        fields.position(record.length - 2 * Long.BYTES);
        return new LogRow(new View(video, session, country, viewedAt, fields.getLong()), fields.getLong());
    }
}

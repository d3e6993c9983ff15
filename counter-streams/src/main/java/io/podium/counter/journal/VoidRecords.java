package io.podium.counter.journal;

import io.podium.core.VideoId;
import io.podium.core.log.VoidId;
import io.podium.core.proto.ViewsProto.VoidRecord;
import io.podium.core.proto.ViewsProto.VoidedViews;
import io.podium.counter.tally.ByteReader;
import io.podium.counter.tally.ByteStore;
import io.podium.counter.tally.VideoKeys;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * The stored voids. Each application of a void has a record, by video, which is kept for good. What it removed is kept in
 * parts, by time, until it can no longer be undone.
 */
public record VoidRecords(ByteStore store) {
    public static final byte RECORD = 'u';
    private static final byte PART = 't';

    /** Visits every video's records. */
    public static void forEach(ByteReader store, Consumer<VoidRecord> visitor) {
        store.forEach(new byte[] {RECORD}, new byte[] {RECORD + 1}, item -> visitor.accept(parse(item)));
    }

    /** One video's records. */
    public static List<VoidRecord> of(VideoId video, ByteReader store) {
        List<VoidRecord> records = new ArrayList<>();
        store.forEach(
                ended(VideoKeys.of(RECORD, video), 0),
                ended(VideoKeys.of(RECORD, video), 1),
                item -> records.add(parse(item)));
        return records;
    }

    /** The first few parts of what an application holds. Each value is a {@link VoidedViews}. */
    public static List<ByteStore.Item> partsOf(VoidRecord record, int most, ByteReader store) {
        return store.first(most, ended(partsKey(record), 0), ended(partsKey(record), 1));
    }

    public static VoidRecord parse(ByteStore.Item item) {
        return ByteStore.parse(VoidRecord.parser(), item.value());
    }

    /** The stored record of the same application, or else this one. */
    VoidRecord stored(VoidRecord record) {
        byte[] value = store.get(key(record));
        return value == null ? record : ByteStore.parse(VoidRecord.parser(), value);
    }

    void put(VoidRecord record) {
        store.put(key(record), record.toByteArray());
    }

    /** The number must be one that no other part has had. */
    void putPart(VoidRecord record, long number, VoidedViews views) {
        byte[] prefix = ended(partsKey(record), 0);
        store.put(
                ByteBuffer.allocate(prefix.length + Long.BYTES)
                        .put(prefix)
                        .putLong(number)
                        .array(),
                views.toByteArray());
    }

    void delete(VoidRecord record) {
        partsOf(record, Integer.MAX_VALUE, store).forEach(part -> store.delete(part.key()));
        store.delete(key(record));
    }

    /** Deletes some of what the voids before this time hold, and says whether there was any. */
    boolean deletePartsBefore(long atMillis) {
        List<ByteStore.Item> parts = store.first(
                64,
                new byte[] {PART},
                ByteBuffer.allocate(9).put(PART).putLong(Math.max(0, atMillis)).array());
        parts.forEach(part -> store.delete(part.key()));
        return !parts.isEmpty();
    }

    private static byte[] key(VoidRecord record) {
        VoidId id = VoidId.of(record);
        byte[] prefix = ended(VideoKeys.of(RECORD, id.video()), 0);
        return ByteBuffer.allocate(prefix.length + 2 * Long.BYTES)
                .put(prefix)
                .putLong(id.number())
                .putLong(record.getAtMillis())
                .array();
    }

    private static byte[] partsKey(VoidRecord record) {
        VoidId id = VoidId.of(record);
        return ByteBuffer.allocate(17 + id.video().length())
                .put(PART)
                .putLong(record.getAtMillis())
                .putLong(id.number())
                .put(record.getVideoId().asReadOnlyByteBuffer())
                .array();
    }

    /** No id holds a control character, so one ends an id within a key. */
    private static byte[] ended(byte[] key, int end) {
        byte[] ended = ByteStore.after(key);
        ended[key.length] = (byte) end;
        return ended;
    }
}

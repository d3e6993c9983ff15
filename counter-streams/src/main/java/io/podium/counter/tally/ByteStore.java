package io.podium.counter.tally;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Parser;
import java.io.IOException;
import java.util.Arrays;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** An ordered map of bytes whose writes commit together with the input that caused them: a state store, in production. */
public interface ByteStore extends ByteReader {
    /** A key and its value. */
    @SuppressWarnings("ArrayRecordComponent") // Items are read and dropped, never compared.
    record Item(byte[] key, byte[] value) {}

    /** Items in unsigned key order. Close it before writing to the store. */
    interface Scan extends Iterator<Item>, AutoCloseable {
        @Override
        void close();
    }

    /** What a store held at one moment. Any thread may read it. */
    interface Frozen extends ByteReader, AutoCloseable {
        @Override
        void close();
    }

    /** What it holds now, committed or not. Later writes do not show. */
    Frozen freeze();

    void put(byte[] key, byte[] value);

    void delete(byte[] key);

    /** Parses a value that the counter itself stored, taking a missing one as the empty message. */
    static <T> T parse(Parser<T> parser, byte @Nullable [] value) {
        try {
            return parser.parseFrom(value == null ? new byte[0] : value);
        } catch (InvalidProtocolBufferException e) {
            throw damaged(e);
        }
    }

    static IllegalStateException damaged(IOException cause) {
        return new IllegalStateException(
                "A stored value is damaged. Delete podium.counter.state-dir to restore it from Kafka.", cause);
    }

    /** The least key above this one. */
    static byte[] after(byte[] key) {
        return Arrays.copyOf(key, key.length + 1);
    }
}

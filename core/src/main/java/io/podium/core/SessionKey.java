package io.podium.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.SecureRandom;
import java.util.List;

/**
 * Turns a session id into the only form in which a namespace stores it: SipHash-2-4 under the namespace's random key.
 * Whoever has the views or their archive, but not the key, cannot confirm a guessed id.
 */
public final class SessionKey {
    /** Namespaces of format 1 have no key. They go on with {@link Sessions#hash}, since a retry must match its original. */
    public static final SessionKey NONE = new SessionKey(ByteString.EMPTY);

    private static final int KEY_BYTES = 16;
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private final byte[] key;

    /** Takes what {@link #random} gave, or no bytes for {@link #NONE}. */
    public SessionKey(ByteString stored) {
        if (!stored.isEmpty() && stored.size() != KEY_BYTES) {
            throw new IllegalArgumentException("A session key is " + KEY_BYTES + " bytes long");
        }
        this.key = stored.toByteArray();
    }

    public static ByteString random() {
        byte[] key = new byte[KEY_BYTES];
        new SecureRandom().nextBytes(key);
        return ByteString.copyFrom(key);
    }

    /** What the constructor was given. */
    public ByteString stored() {
        return ByteString.copyFrom(key);
    }

    public long hash(String sessionId) {
        return key.length == 0 ? Sessions.hash(sessionId) : sipHash(sessionId.getBytes(UTF_8));
    }

    /** For imported views, whose sessions the command has hashed without the key. */
    public List<View> rehash(List<View> views) {
        return key.length == 0 ? views : views.stream().map(this::rehash).toList();
    }

    private View rehash(View view) {
        long playback = view.playback() == View.NO_PLAYBACK ? View.NO_PLAYBACK : rehash(view.playback());
        return new View(view.video(), rehash(view.session()), view.country(), view.viewedAtMillis(), playback);
    }

    private long rehash(long hash) {
        return sipHash(ByteBuffer.allocate(Long.BYTES).putLong(hash).array());
    }

    private long sipHash(byte[] message) {
        long v0 = (long) WORDS.get(key, 0) ^ 0x736f6d6570736575L;
        long v1 = (long) WORDS.get(key, Long.BYTES) ^ 0x646f72616e646f6dL;
        long v2 = (long) WORDS.get(key, 0) ^ 0x6c7967656e657261L;
        long v3 = (long) WORDS.get(key, Long.BYTES) ^ 0x7465646279746573L;
        int words = message.length / Long.BYTES + 1;
        // Two rounds for each word, and then four with none.
        for (int i = 0; i < words + 2; i++) {
            long word = i < words - 1 ? (long) WORDS.get(message, i * Long.BYTES) : i < words ? lastWord(message) : 0;
            v2 ^= i == words ? 0xFF : 0;
            v3 ^= word;
            for (int round = 0; round < 2; round++) {
                v0 += v1;
                v2 += v3;
                v1 = Long.rotateLeft(v1, 13) ^ v0;
                v3 = Long.rotateLeft(v3, 16) ^ v2;
                v0 = Long.rotateLeft(v0, 32) + v3;
                v2 += v1;
                v1 = Long.rotateLeft(v1, 17) ^ v2;
                v3 = Long.rotateLeft(v3, 21) ^ v0;
                v2 = Long.rotateLeft(v2, 32);
            }
            v0 ^= word;
        }
        return v0 ^ v1 ^ v2 ^ v3;
    }

    /** The bytes that fill no whole word, under the message's length. */
    private static long lastWord(byte[] message) {
        long word = (long) message.length << 56;
        for (int i = message.length & -Long.BYTES; i < message.length; i++) {
            word |= (message[i] & 0xFFL) << (i % Long.BYTES * Byte.SIZE);
        }
        return word;
    }
}

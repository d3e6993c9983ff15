package io.podium.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** Hashes an id without a key. What a namespace stores of a session also goes through its {@link SessionKey}. */
public final class Sessions {
    private static final ThreadLocal<MessageDigest> SHA_256 = ThreadLocal.withInitial(Sessions::newDigest);

    private Sessions() {}

    /** The first 8 bytes of the id's SHA-256. A fast hash would not do: for short ids those can be run backwards. */
    public static long hash(String sessionId) {
        return ByteBuffer.wrap(digest(sessionId)).getLong();
    }

    /** All 32 bytes, for an id that two owners must never share. */
    public static byte[] digest(String id) {
        return SHA_256.get().digest(id.getBytes(UTF_8));
    }

    private static MessageDigest newDigest() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java runtime has SHA-256", e);
        }
    }
}

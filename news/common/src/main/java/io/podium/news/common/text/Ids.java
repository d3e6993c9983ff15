package io.podium.news.common.text;

import io.podium.core.Sessions;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The ids of sources, articles and stories: 63 bits of a SHA-256, written as 16 hexadecimal digits. */
public final class Ids {
    private static final Pattern WRITTEN = Pattern.compile("[0-7][0-9a-fA-F]{15}");

    private Ids() {}

    public static long of(String identity) {
        return Sessions.hash(identity) >>> 1;
    }

    public static String format(long id) {
        return HexFormat.of().toHexDigits(id);
    }

    public static Optional<Long> parse(String text) {
        return WRITTEN.matcher(text).matches() ? Optional.of(HexFormat.fromHexDigitsToLong(text)) : Optional.empty();
    }

    public static byte[] pack(Collection<Long> ids) {
        ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES * ids.size());
        ids.forEach(bytes::putLong);
        return bytes.array();
    }

    public static List<Long> unpack(byte[] packed) {
        long[] ids = new long[packed.length / Long.BYTES];
        ByteBuffer.wrap(packed).asLongBuffer().get(ids);
        return Arrays.stream(ids).boxed().toList();
    }
}

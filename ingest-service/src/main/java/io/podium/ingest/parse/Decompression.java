package io.podium.ingest.parse;

import io.podium.ingest.parse.BadBodyException.Fault;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** Undoes a body's {@code Content-Encoding}, and stops one byte past the limit however far the body would expand. */
final class Decompression {
    private Decompression() {}

    static byte[] decode(byte[] body, @Nullable String contentEncoding, int maxBytes) {
        if (contentEncoding == null) {
            return body;
        }
        return switch (contentEncoding.strip().toLowerCase(Locale.ROOT)) {
            case "", "identity" -> body;
            case "gzip", "x-gzip" -> gunzip(body, maxBytes);
            default -> throw new BadBodyException(Fault.UNKNOWN_ENCODING, "Content-Encoding must be gzip, or absent.");
        };
    }

    private static byte[] gunzip(byte[] body, int maxBytes) {
        try (InputStream in = new ShallowGzip(body)) {
            return in.readNBytes(maxBytes + 1);
        } catch (IOException e) {
            throw new BadBodyException(Fault.MALFORMED, "Content-Encoding is gzip, but the body is not valid gzip.");
        }
    }

    /** The JDK recurses once for each empty gzip member in a row, so a body made of them would overflow the stack. */
    private static final class ShallowGzip extends GZIPInputStream {
        private static final int MAX_EMPTY_MEMBERS = 16;

        private int depth;

        ShallowGzip(byte[] body) throws IOException {
            super(new ByteArrayInputStream(body), 4096);
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            if (++depth > MAX_EMPTY_MEMBERS) {
                throw new ZipException("Too many empty members");
            }
            int read = super.read(target, offset, length);
            depth--;
            return read;
        }
    }
}

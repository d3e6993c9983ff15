package io.podium.news.common.fetch;

import com.google.protobuf.ByteString;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.Semaphore;
import java.util.zip.GZIPInputStream;

/** Reads one body within its own limit, and within the memory that all bodies share. Closing it gives the memory back. */
final class BodyReader implements AutoCloseable {
    private final FetchLimits limits;

    private final Semaphore pieces;
    private int held;

    BodyReader(FetchLimits limits, Semaphore pieces) {
        this.limits = limits;
        this.pieces = pieces;
    }

    ByteString read(InputStream raw, int wantedBytes) throws IOException, FetchException {
        int maxBytes = Math.min(wantedBytes, limits.bodyBytes());
        // Once for Content-Encoding, and once for a file such as sitemap.xml.gz.
        InputStream plain = gunzipped(gunzipped(raw));
        ByteString body = ByteString.EMPTY;
        while (true) {
            byte[] piece = plain.readNBytes(limits.pieceBytes());
            body = body.concat(ByteString.copyFrom(piece));
            if (body.size() > maxBytes) {
                throw new FetchException(limits.refusal(maxBytes));
            }
            if (piece.length < limits.pieceBytes()) {
                return body;
            }
            if (!pieces.tryAcquire()) {
                throw new FetchException.NoRoom();
            }
            held++;
        }
    }

    private static InputStream gunzipped(InputStream in) throws IOException {
        InputStream buffered = new BufferedInputStream(in);
        buffered.mark(2);
        int magic = buffered.read() | buffered.read() << 8;
        buffered.reset();
        return magic == GZIPInputStream.GZIP_MAGIC ? new GZIPInputStream(buffered) : buffered;
    }

    @Override
    public void close() {
        pieces.release(held);
    }
}

package io.podium.transfer.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.UnsafeByteOperations;
import io.podium.core.log.BackupChunks;
import io.podium.core.proto.BackupProto.BackupChunk;
import io.podium.transfer.TransferException;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipException;

/**
 * A backup on disk or in a pipe: a line that names its format, and then its chunks in one gzip stream, each after its
 * length. Gzip's checksum and length show damage, and the last chunk says that it is the last.
 */
public final class BackupFile {
    private static final String MAGIC = "Podium backup, format ";
    private static final int FORMAT = 2;
    private static final int BUFFER_BYTES = 64 << 10;

    private BackupFile() {}

    /** Closing it ends the backup, so one that fails must not be closed. */
    public static final class Writer implements Closeable {
        private final DataOutputStream out;

        public Writer(OutputStream target) throws IOException {
            target.write(firstLine(FORMAT));
            out = new DataOutputStream(new BufferedOutputStream(new QuickGzip(target), BUFFER_BYTES));
        }

        public void write(BackupChunk chunk) throws IOException {
            out.writeInt(chunk.getSerializedSize());
            chunk.writeTo(out);
        }

        @Override
        public void close() throws IOException {
            write(BackupChunk.newBuilder().setEnd(true).build());
            out.close();
        }
    }

    /** Most of a backup is ids and hashes, which more effort would not shrink. */
    private static final class QuickGzip extends GZIPOutputStream {
        QuickGzip(OutputStream out) throws IOException {
            super(out, BUFFER_BYTES);
            def.setLevel(Deflater.BEST_SPEED);
        }
    }

    private static byte[] firstLine(int format) {
        return String.format(Locale.ROOT, "%s%03d\n", MAGIC, format).getBytes(UTF_8);
    }

    /**
     * Visits every chunk: first the header, and last the end. Damage may show only after chunks have been visited, so read
     * a file once before acting on it.
     *
     * @throws TransferException if it is no whole backup that this Podium reads
     */
    public static void read(InputStream source, Consumer<BackupChunk> visitor) throws IOException {
        byte[] line = source.readNBytes(firstLine(FORMAT).length);
        if (!Arrays.equals(line, firstLine(FORMAT))) {
            throw new TransferException(
                    new String(line, UTF_8).matches(MAGIC + "\\d{3}\n")
                            ? "The backup is of another format than " + FORMAT
                                    + ". Restore it with the Podium that wrote it, or a newer one."
                            : "The file is not a backup. An export is loaded with 'podium import'.");
        }
        DataInputStream in;
        try {
            in = new DataInputStream(new GZIPInputStream(source, BUFFER_BYTES));
        } catch (EOFException | ZipException e) {
            throw damaged(e);
        }
        BackupChunk chunk = next(in, true);
        for (; !chunk.getEnd(); chunk = next(in, false)) {
            visitor.accept(chunk);
        }
        visitor.accept(chunk);
    }

    private static BackupChunk next(DataInputStream in, boolean first) throws IOException {
        try {
            int length = in.readInt();
            if (length < 0 || length > BackupChunks.MAX_BYTES) {
                throw new ZipException("A chunk has an impossible length");
            }
            byte[] bytes = new byte[length];
            in.readFully(bytes);
            BackupChunk chunk = BackupChunks.parse(UnsafeByteOperations.unsafeWrap(bytes));
            // Reading past the end is what has the checksum compared.
            if (chunk.hasHeader() != first || (chunk.getEnd() && in.read() >= 0)) {
                throw new ZipException("Its chunks are out of order");
            }
            return chunk;
        } catch (EOFException | ZipException | IllegalArgumentException e) {
            throw damaged(e);
        }
    }

    private static TransferException damaged(Exception cause) {
        return new TransferException(
                "The backup is " + (cause instanceof EOFException ? "cut short" : "damaged")
                        + ". Use another copy, or an earlier backup.",
                cause);
    }
}

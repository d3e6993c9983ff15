package io.podium.transfer.read;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.LongConsumer;
import java.util.zip.GZIPInputStream;

/**
 * A file, gzipped or not, that can be read any number of times.
 *
 * @param encoding used unless the file begins with a byte-order mark
 */
public record Source(Path file, Charset encoding) {
    static final int MAX_ROW_CHARACTERS = 4 << 20;

    // Noncharacters, which stand in where a file has no separator or no quotes.
    static final char NO_QUOTE = '\uFFFF';
    private static final char NO_SEPARATOR = '\uFFFE';
    private static final int BUFFER_BYTES = 64 << 10;

    static CsvReader.CsvReaderBuilder lenient() {
        return CsvReader.builder()
                .detectBomHeader(true)
                .maxBufferSize(MAX_ROW_CHARACTERS)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE);
    }

    /** Each line that is not empty, as a record of one field. */
    CsvReader<CsvRecord> lines(LongConsumer progress) throws IOException {
        return records(lenient().fieldSeparator(NO_SEPARATOR).quoteCharacter(NO_QUOTE), progress);
    }

    /** @param progress is told how many of the file's bytes have been read */
    CsvReader<CsvRecord> records(CsvReader.CsvReaderBuilder dialect, LongConsumer progress) throws IOException {
        InputStream bytes = new BufferedInputStream(new Measured(Files.newInputStream(file), progress), BUFFER_BYTES);
        try {
            bytes.mark(2);
            boolean gzipped = (bytes.read() | bytes.read() << 8) == GZIPInputStream.GZIP_MAGIC;
            bytes.reset();
            return dialect.ofCsvRecord(gzipped ? new GZIPInputStream(bytes, BUFFER_BYTES) : bytes, encoding);
        } catch (IOException e) {
            bytes.close();
            throw e;
        }
    }

    private static final class Measured extends FilterInputStream {
        private final LongConsumer progress;
        private long total;

        Measured(InputStream in, LongConsumer progress) {
            super(in);
            this.progress = progress;
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            int read = in.read(target, offset, length);
            total += Math.max(0, read);
            progress.accept(total);
            return read;
        }
    }
}

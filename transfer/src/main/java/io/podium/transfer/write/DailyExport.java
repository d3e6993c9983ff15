package io.podium.transfer.write;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.proto.BackupProto.BackupChunk;
import io.podium.core.proto.ViewsProto.Command;
import io.podium.core.proto.ViewsProto.DayViews;
import io.podium.transfer.cell.CellText;
import io.podium.transfer.sort.ExternalSort;
import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;

/** Sums and sorts videos' days, on disk if they are many, and writes the CSV that {@code podium import --daily} reads back. */
public final class DailyExport implements Closeable {
    private static final long SORT_MEMORY_BYTES = 32 << 20;

    /** A record is the day, the id, a zero, the country and the views. So rows of one sum differ only in these last bytes. */
    private static final int VIEWS_BYTES = Long.BYTES;

    private final ExternalSort cells;
    private byte[] open = {};
    private long openViews;
    private long rows;

    public DailyExport(Path tempFolder) {
        cells = new ExternalSort(tempFolder, SORT_MEMORY_BYTES);
    }

    public void add(BackupChunk chunk) {
        for (Command command : chunk.getCommandsList()) {
            for (DayViews days : List.of(
                    command.getSavedDays().getCounted(), command.getSavedDays().getRolledUp())) {
                for (int i = 0; i < days.getDaysCount(); i++) {
                    cells.add(ByteBuffer.allocate(
                                    Integer.BYTES + command.getVideoId().size() + 1 + Character.BYTES + VIEWS_BYTES)
                            .putInt(days.getDays(i) - Integer.MIN_VALUE)
                            .put(command.getVideoId().asReadOnlyByteBuffer())
                            .put((byte) 0)
                            .putChar((char) days.getCountries(i))
                            .putLong(days.getViews(i))
                            .array());
                }
            }
        }
    }

    /** Writes by date, video and country, closes the writer, and returns the number of rows. */
    public long writeTo(Writer out) throws IOException {
        CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
        csv.writeRecord("date", "videoId", "country", "views");
        cells.forEach(cell -> {
            byte[] key = Arrays.copyOf(cell, cell.length - VIEWS_BYTES);
            if (!Arrays.equals(key, open)) {
                endRow(csv);
                open = key;
            }
            openViews += ByteBuffer.wrap(cell).getLong(key.length);
        });
        endRow(csv);
        csv.close();
        return rows;
    }

    private void endRow(CsvWriter csv) {
        if (openViews > 0) {
            ByteBuffer key = ByteBuffer.wrap(open);
            int countryAt = open.length - Character.BYTES;
            csv.writeRecord(
                    LocalDate.ofEpochDay(key.getInt(0) + Integer.MIN_VALUE).toString(),
                    CellText.protectId(
                            VideoId.stored(open, Integer.BYTES, countryAt - 1).toString()),
                    Country.ofNumber(key.getChar(countryAt)).code(),
                    Long.toString(openViews));
            rows++;
        }
        openViews = 0;
    }

    @Override
    public void close() {
        cells.close();
    }
}

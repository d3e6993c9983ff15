package io.podium.transfer.write;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import io.podium.core.Country;
import io.podium.core.proto.QueriesProto.ScannedVideo;
import io.podium.core.proto.ViewsProto.Baseline;
import io.podium.core.proto.ViewsProto.Details;
import io.podium.transfer.cell.CellText;
import io.podium.transfer.cell.TagCells;
import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;

/** Writes videos as the CSV that an import reads back: a row for each country, with the details on a video's first. */
public final class ExportWriter implements Closeable {
    private static final List<Baseline> NO_VIEWS = List.of(Baseline.getDefaultInstance());

    private final CsvWriter csv;

    public ExportWriter(Writer out) {
        csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
        csv.writeRecord(
                "videoId",
                "country",
                "views",
                "title",
                "url",
                "thumbnailUrl",
                "hidden",
                "category",
                "tags",
                "channel",
                "publishedAt",
                "restricted",
                "private");
    }

    public void write(ScannedVideo video) {
        String id = CellText.protectId(video.getVideoId().toStringUtf8());
        Details details = video.getDetails();
        String hidden = flag(video.getHidden());
        // The counter keeps countries in the order that it first saw them, which a restore does not repeat.
        List<Baseline> totals = video.getTotalsList().stream()
                .sorted(Comparator.comparingInt(Baseline::getCountry))
                .toList();
        for (Baseline total : totals.isEmpty() ? NO_VIEWS : totals) {
            csv.writeRecord(
                    id,
                    Country.ofNumber(total.getCountry()).code(),
                    Long.toString(total.getViews()),
                    CellText.protect(details.getTitle()),
                    CellText.protect(details.getUrl()),
                    CellText.protect(details.getThumbnailUrl()),
                    hidden,
                    label(details.getCategory()),
                    CellText.protect(TagCells.write(details.getTagsList())),
                    label(details.getChannel()),
                    details.hasPublishedAtMillis()
                            ? Instant.ofEpochMilli(details.getPublishedAtMillis())
                                    .toString()
                            : "",
                    flag(details.getRestricted()),
                    flag(details.getPrivate()));
            details = Details.getDefaultInstance();
        }
    }

    private static String label(String text) {
        return text.isEmpty() ? "" : CellText.protectId(text);
    }

    private static String flag(boolean set) {
        return set ? "true" : "";
    }

    @Override
    public void close() throws IOException {
        csv.close();
    }
}

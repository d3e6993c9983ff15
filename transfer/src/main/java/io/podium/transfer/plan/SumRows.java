package io.podium.transfer.plan;

import io.podium.transfer.cell.BadRow;
import io.podium.transfer.cell.CellText;
import io.podium.transfer.cell.RowLabels;
import io.podium.transfer.read.Columns;
import io.podium.transfer.read.Field;
import io.podium.transfer.read.InputRow;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ObjLongConsumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a report's own sums out of its totals, where they would be the most viewed video.
 *
 * <p>A row that may be a sum is held back until the others have been added up. It is one if it has a label such as
 * {@code Total} or no id at all, or, since no list has every language, if it is the first or last row and has no text but
 * its id. It is set aside if it is about the sum of the others. A report may also sum videos that it does not show, so a
 * greater number is believed too, from a row that has the label and lacks the others' details.
 */
final class SumRows {
    private static final double TOLERANCE = 0.05;
    private static final int MAX_HELD = 1000;
    private static final Pattern MACHINE_MADE = Pattern.compile("\\S*[\\d/_]\\S*");
    private static final Pattern WORDS =
            Pattern.compile("(?:\\p{Lu}[\\p{Ll}\\p{M}]{2,}|\\p{Lu}{3,}|[\\p{Lo}\\p{Lm}\\p{M}]{2,})(?:[ :(].*)?");

    private record Held(InputRow row, long views, boolean labelled) {}

    private enum Finding {
        VIDEO,
        SUM,
        DOUBT
    }

    private final Columns columns;
    private final RowCounts counts;
    private final ObjLongConsumer<InputRow> videos;
    /** The places of the cells that describe a video, and for each how many videos have it. */
    private final int[] detailPlaces;

    private final long[] rowsWithDetail;
    private final List<Held> held = new ArrayList<>();
    private @Nullable Held last;
    private String previousId = "";
    private long videoRows;
    private double sum;

    /** @param videos is given each row that is a video's, with its views, and may throw a {@link BadRow} */
    SumRows(Columns columns, RowCounts counts, ObjLongConsumer<InputRow> videos) {
        this.columns = columns;
        this.counts = counts;
        this.videos = videos;
        List<Integer> others = Stream.of(Field.VIDEO_ID, Field.VIEWS, Field.COUNTRY)
                .map(field -> columns.places().getOrDefault(field, -1))
                .toList();
        this.detailPlaces = IntStream.range(0, columns.names().size())
                .filter(place -> !others.contains(place))
                .toArray();
        this.rowsWithDetail = new long[detailPlaces.length];
    }

    void add(InputRow row, long views) {
        String id = row.value(Field.VIDEO_ID);
        boolean first = videoRows == 0 && held.isEmpty() && last == null;
        if (last != null) {
            Held notLast = last;
            last = null;
            counts.take(notLast.row(), () -> addVideo(notLast.row(), notLast.views()));
        }
        if (RowLabels.isEnglishSum(id)) {
            hold(new Held(row, views, true));
        } else if (columns.isExport()) {
            addVideo(row, views);
        } else if (RowLabels.isRemainder(id)) {
            sum += views;
            counts.setAside(row.line(), RowCounts.Aside.REMAINDER, id, views);
        } else if (RowLabels.isSubtotalOf(previousId, id) && !previousId.isEmpty() && hasNoText(row)) {
            counts.setAside(row.line(), RowCounts.Aside.SUM, id, views);
        } else if (RowLabels.isSum(id) || (id.isEmpty() && !labelOf(row).isEmpty())) {
            hold(new Held(row, views, true));
        } else if (id.isEmpty() || (!MACHINE_MADE.matcher(id).matches() && hasNoText(row))) {
            if (first) {
                held.add(new Held(row, views, false));
            } else {
                last = new Held(row, views, false);
            }
        } else {
            addVideo(row, views);
        }
        previousId = id;
    }

    private void hold(Held row) {
        if (held.size() >= MAX_HELD) {
            throw ImportPlan.doubtfulSum(row.row());
        }
        held.add(row);
    }

    /** Decides about the rows that were held back. */
    void end() {
        if (last != null) {
            held.add(last);
        }
        // A row that turns out to be a video's belongs in the sum, and the smaller of two cannot be the sum of both.
        held.sort(Comparator.comparing(Held::labelled).thenComparingLong(Held::views));
        held.forEach(row -> counts.take(row.row(), () -> judge(row)));
    }

    private void judge(Held held) {
        InputRow row = held.row();
        String id = row.value(Field.VIDEO_ID);
        Finding finding = find(held, id.startsWith("'") ? id.substring(1) : id);
        if (finding == Finding.VIDEO) {
            addVideo(row, held.views());
        } else if (id.startsWith("'")) {
            addVideo(row.with(Field.VIDEO_ID, id.substring(1)), held.views());
        } else if (finding == Finding.SUM) {
            counts.setAside(row.line(), RowCounts.Aside.SUM, id.isEmpty() ? labelOf(row) : id, held.views());
        } else {
            throw ImportPlan.doubtfulSum(row);
        }
    }

    private Finding find(Held held, String id) {
        boolean about = Math.abs(held.views() - sum) <= TOLERANCE * sum;
        boolean beyond = held.views() > sum;
        boolean bare = hasNoText(held.row()) && lacksDetails(held.row());
        if (held.labelled()) {
            return about || (beyond && (bare || id.isEmpty() || counts.hasFootnote())) ? Finding.SUM : Finding.DOUBT;
        }
        if (sum == 0 || !(id.isEmpty() || (bare && videoRows >= 2))) {
            return Finding.VIDEO;
        }
        if (!about && beyond && WORDS.matcher(id).matches()) {
            return counts.hasFootnote() ? Finding.SUM : Finding.DOUBT;
        }
        return about ? Finding.SUM : Finding.VIDEO;
    }

    private void addVideo(InputRow row, long views) {
        sum += views;
        videoRows++;
        for (int i = 0; i < detailPlaces.length; i++) {
            rowsWithDetail[i] += row.value(detailPlaces[i]).isEmpty() ? 0 : 1;
        }
        videos.accept(row, views);
    }

    /** A sum has numbers beside it, such as hours watched or a mean length, but no title, link or date. */
    private boolean hasNoText(InputRow row) {
        for (int place : detailPlaces) {
            String cell = row.value(place);
            if (!CellText.isMissing(cell)
                    && !RowLabels.isSum(cell)
                    && cell.codePoints().anyMatch(Character::isLetter)) {
                return false;
            }
        }
        return CellText.isMissing(row.value(Field.COUNTRY));
    }

    private boolean lacksDetails(InputRow row) {
        return IntStream.range(0, detailPlaces.length)
                .anyMatch(i -> 2 * rowsWithDetail[i] >= Math.max(1, videoRows)
                        && CellText.isMissing(row.value(detailPlaces[i])));
    }

    private static String labelOf(InputRow row) {
        return row.all().stream()
                .map(CellText::trim)
                .filter(RowLabels::isSum)
                .findFirst()
                .orElse("");
    }
}

package io.podium.transfer.read;

import io.podium.core.VideoId;
import io.podium.transfer.cell.BadRow;
import io.podium.transfer.cell.CellText;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One row of a file.
 *
 * @param line where it starts, counted from 1
 * @param all every cell, used or not, in the order of the header's names
 * @param fault why its cells cannot be told apart, if they cannot
 * @param literal whether the cells are exact, as JSON strings are, rather than typed or saved by a spreadsheet
 */
public record InputRow(
        long line,
        Map<Field, String> cells,
        List<String> all,
        @Nullable BadRow fault,
        boolean literal) {
    static InputRow broken(long line, String rule, String value) {
        return new InputRow(line, Map.of(), List.of(), new BadRow(rule, value), false);
    }

    /** The cell without its padding; empty if the row has none. */
    public String value(Field field) {
        return CellText.trim(cells.getOrDefault(field, ""));
    }

    /** The cell at a place of the header, without its padding. */
    public String value(int place) {
        return place < all.size() ? CellText.trim(all.get(place)) : "";
    }

    public InputRow with(Field field, String cell) {
        Map<Field, String> changed = new EnumMap<>(cells);
        changed.put(field, cell);
        return new InputRow(line, changed, all, fault, literal);
    }

    public VideoId video() {
        String cell = cells.getOrDefault(Field.VIDEO_ID, "");
        try {
            return VideoId.of(literal ? CellText.exactId(cell) : CellText.id(cell));
        } catch (IllegalArgumentException e) {
            throw new BadRow(String.valueOf(e.getMessage()), cell);
        }
    }

    /** The id of a session or of a playback; empty if the row has none. */
    public String token(Field field) {
        String token = value(field);
        return literal && !CellText.isMissing(token)
                ? CellText.decoded(token, field.label())
                : CellText.token(token, field.label());
    }

    public String text(Field field) {
        String cell = cells.getOrDefault(field, "");
        return literal ? CellText.decoded(cell.strip(), field.label()) : CellText.text(cell, field.label());
    }
}

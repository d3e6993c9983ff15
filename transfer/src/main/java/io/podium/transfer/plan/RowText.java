package io.podium.transfer.plan;

import io.podium.core.VideoId;
import io.podium.transfer.cell.BadRow;
import io.podium.transfer.read.Field;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.StringJoiner;

/** A row's values as they were understood, for a person to check. What the row lacks is left out. */
final class RowText {
    private final StringJoiner text = new StringJoiner(", ");

    RowText(VideoId video) {
        quoting(Field.VIDEO_ID, video.toString());
    }

    RowText with(Field field, Object value) {
        if (!value.toString().isEmpty()) {
            text.add(field.label() + " " + value);
        }
        return this;
    }

    RowText quoting(Field field, String value) {
        return with(field, value.isEmpty() ? "" : BadRow.quote(value));
    }

    RowText withSeconds(Field field, double seconds) {
        return Double.isInfinite(seconds)
                ? this
                : with(
                        field,
                        BigDecimal.valueOf(seconds)
                                .setScale(3, RoundingMode.HALF_UP)
                                .stripTrailingZeros()
                                .toPlainString());
    }

    @Override
    public String toString() {
        return text.toString();
    }
}

package io.podium.transfer.read;

import io.podium.core.column.ColumnName;
import io.podium.transfer.TransferException;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.Collectors;

/** One {@code --column}. An empty name leaves the field unread. */
public record ColumnChoice(Field field, ColumnName column) {
    private static final Set<Field> WITH_UNITS = Set.of(Field.VIEWED_AT, Field.WATCHED_SEC, Field.DURATION_SEC);

    /** Reads {@code FIELD=NAME}. */
    public static ColumnChoice parse(String text) {
        String[] parts = text.split("=", 2);
        Field field = Field.parse(parts[0])
                .filter(known -> parts.length == 2)
                .orElseThrow(() -> new TransferException("--column must begin with one of "
                        + Arrays.stream(Field.values()).map(Field::label).collect(Collectors.joining(", "))
                        + ", as in videoId=item."));
        String name = parts[1].strip();
        return new ColumnChoice(
                field, WITH_UNITS.contains(field) ? ColumnName.parse(name) : new ColumnName(name, null));
    }

    public String name() {
        return column.name();
    }
}

package io.podium.transfer.read;

import io.podium.core.column.RowFilter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the user has said about a file's shape.
 *
 * @param shared the choices are for two files, so one whose column this file lacks is the other's
 * @param daily a row of totals is one day's views, so its date is read
 * @param quotes false for a file in which {@code "} is a character like any other
 * @param sheet of a workbook; null for the first that has a header
 */
public record ReadOptions(
        List<ColumnChoice> columns,
        boolean shared,
        RowFilter where,
        boolean daily,
        boolean quotes,
        @Nullable String sheet) {

    public ReadOptions withoutWhere() {
        return new ReadOptions(columns, shared, RowFilter.ALL, daily, quotes, sheet);
    }

    boolean chooses(Field field) {
        return columns.stream().anyMatch(choice -> choice.field() == field);
    }
}

package io.podium.transfer.read;

/** Is shown a file from top to bottom. */
@FunctionalInterface
public interface RowVisitor {
    /** Returns whether to go on. */
    boolean row(InputRow row);

    /** A row that {@code --where} leaves out. */
    default void unwanted() {}

    /** A line of prose below the rows, such as "Showing top 500 results". */
    default void footnote(long line, String text) {}

    /** The header of another table, at which reading ends. */
    default void secondTable(long line, String firstName) {}
}

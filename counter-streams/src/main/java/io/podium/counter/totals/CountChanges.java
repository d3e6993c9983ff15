package io.podium.counter.totals;

import io.podium.core.Country;
import io.podium.core.Window;
import io.podium.counter.tally.Cells;

/** What is about to be added to one video's counts. It is scratch space, which {@link PackedCounts#apply} empties. */
final class CountChanges {

    private static final int WORLD = Country.WORLD.number();

    private final long[] amounts = new long[Country.NUMBERS * CountColumns.COUNT];
    private final boolean[] pending = new boolean[Country.NUMBERS];
    private final int[] countries = new int[Country.NUMBERS];
    private final long[] row = new long[CountColumns.COUNT];
    private int added;
    private int first;
    private int left;

    /** Adds cells that are keyed as in {@link Changes}, each to its own country and to the world. */
    void add(Cells cells) {
        for (int i = 0; i < cells.size(); i++) {
            int cell = cells.key(i);
            int country = Changes.countryOf(cell);
            for (int columns = Changes.columnsOf(cell); columns != 0; columns &= columns - 1) {
                int column = Integer.numberOfTrailingZeros(columns);
                add(WORLD, column, cells.amount(i));
                if (country != WORLD) {
                    add(country, column, cells.amount(i));
                }
            }
        }
    }

    void add(int country, int column, long amount) {
        if (!pending[country]) {
            pending[country] = true;
            countries[added++] = country;
            left++;
        }
        amounts[country * CountColumns.COUNT + column] += amount;
    }

    boolean isEmpty() {
        return left == 0;
    }

    boolean has(int country) {
        return pending[country];
    }

    int firstCountry() {
        while (!pending[countries[first]]) {
            first++;
        }
        return countries[first];
    }

    long[] scratchRow() {
        return row;
    }

    /** Adds one country's changes to its row, and forgets them. */
    void moveTo(long[] views, int country, PackedCounts.Listener listener) {
        for (int column = 0; column < CountColumns.COUNT; column++) {
            long amount = amounts[country * CountColumns.COUNT + column];
            if (amount != 0) {
                if (column < Window.COUNT) {
                    listener.changed(country, Window.ofNumber(column), views[column], views[column] + amount);
                }
                views[column] += amount;
                amounts[country * CountColumns.COUNT + column] = 0;
            }
        }
        pending[country] = false;
        if (--left == 0) {
            added = 0;
            first = 0;
        }
    }
}

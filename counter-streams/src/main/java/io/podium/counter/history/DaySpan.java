package io.podium.counter.history;

import io.podium.core.Country;
import io.podium.core.list.ListFilter;
import io.podium.core.proto.CounterProto.Coverage;
import io.podium.counter.rank.ListIds;
import java.util.BitSet;

/**
 * Some days in some countries.
 *
 * @param endDay exclusive
 * @param countries by their numbers; the world's stands for every view
 */
public record DaySpan(int firstDay, int endDay, BitSet countries) {
    /** In every country. */
    public static DaySpan of(int firstDay, int endDay) {
        return new DaySpan(firstDay, endDay, ListIds.countriesOf(Country.WORLD, ListFilter.NONE));
    }

    public boolean hasDay(int day) {
        return day >= firstDay && day < endDay;
    }

    public boolean hasCountry(int country) {
        return countries.get(0) || countries.get(country);
    }

    /** Without the days that have been dropped. */
    public DaySpan keptIn(Coverage coverage) {
        return coverage.hasKeptFromDay() && coverage.getKeptFromDay() > firstDay
                ? new DaySpan(coverage.getKeptFromDay(), endDay, countries)
                : this;
    }
}

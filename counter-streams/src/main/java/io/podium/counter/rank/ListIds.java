package io.podium.counter.rank;

import io.podium.core.Country;
import io.podium.core.Sessions;
import io.podium.core.list.ListFilter;
import io.podium.core.list.ListKey;
import io.podium.core.list.Region;
import io.podium.core.list.WantedList;
import io.podium.counter.model.Rules;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.List;

/** What the partitions and the merge both derive from a filtered list's definition. */
public final class ListIds {
    private ListIds() {}

    /** The number by which reports name the list; never 0. It is a SHA-256, since whoever asks for a list chooses its labels. */
    public static long of(WantedList wanted) {
        String definition = wanted.key() + " " + wanted.length() + " " + countriesOf(wanted.key());
        return ByteBuffer.wrap(Sessions.digest(definition)).getLong() | 1;
    }

    /** The numbers of the countries whose views the list sums; the world's alone for the world. */
    public static BitSet countriesOf(ListKey key) {
        return countriesOf(key.country(), key.filter());
    }

    public static BitSet countriesOf(Country place, ListFilter filter) {
        Region region = filter.region();
        BitSet numbers = new BitSet();
        (region == null ? List.of(place) : region.countries()).forEach(country -> numbers.set(country.number()));
        return numbers;
    }

    /** How many leaders each partition keeps at least, unless the merge asks for the whole length. */
    public static int depthOf(WantedList wanted, Rules rules) {
        return Math.min(
                rules.depth(),
                Rules.usualDepth(wanted.length(), rules.partitioner().partitions()));
    }
}

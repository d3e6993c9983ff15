package io.podium.transfer.plan;

import io.podium.core.View;
import java.util.BitSet;
import java.util.List;

/** What the Podium that is being loaded remembers of earlier imports. */
@FunctionalInterface
public interface ImportHistory {
    /** The positions of the views that have been imported, among at most one batch of them. */
    BitSet known(List<View> views);

    default boolean isAvailable() {
        return true;
    }
}

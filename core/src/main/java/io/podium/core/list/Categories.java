package io.podium.core.list;

import io.podium.core.proto.ListsProto.CategorySet;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/**
 * The categories whose lists for the world are always kept.
 *
 * @param labels folded, and in order
 * @param truncated whether a site has more than {@link #MAX_KEPT}, so that one which is not named may have views
 */
public record Categories(List<String> labels, boolean truncated) {
    public static final int MAX_KEPT = 256;
    public static final Categories NONE = new Categories(List.of(), false);

    /** The first {@link #MAX_KEPT} of these. */
    public static Categories firstOf(Stream<String> labels, boolean truncated) {
        List<String> sorted = labels.distinct().sorted().toList();
        return new Categories(
                sorted.subList(0, Math.min(sorted.size(), MAX_KEPT)), truncated || sorted.size() > MAX_KEPT);
    }

    public boolean contains(String folded) {
        return Collections.binarySearch(labels, folded) >= 0;
    }

    public CategorySet toProto() {
        return CategorySet.newBuilder()
                .addAllLabels(labels)
                .setTruncated(truncated)
                .build();
    }

    public static Categories fromProto(CategorySet proto) {
        return firstOf(proto.getLabelsList().stream(), proto.getTruncated());
    }
}

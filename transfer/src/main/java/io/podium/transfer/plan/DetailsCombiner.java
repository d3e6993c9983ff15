package io.podium.transfer.plan;

import io.podium.core.catalogue.DetailsEdit;
import io.podium.core.proto.ViewsProto.Details;
import io.podium.core.proto.ViewsProto.DetailsPart;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Makes one edit of a video's rows, which may come in any order. For each part, the last row of the file that gives it wins. */
final class DetailsCombiner {
    private final Map<DetailsPart, VideoRow> givers = new EnumMap<>(DetailsPart.class);
    private final Set<DetailsPart> blank = EnumSet.noneOf(DetailsPart.class);

    void add(VideoRow row) {
        for (DetailsPart part : row.details().given().parts()) {
            givers.merge(part, row, (held, offered) -> held.line() < offered.line() ? offered : held);
        }
        blank.addAll(row.details().blank());
    }

    /** Ends the video. Empty if its rows said nothing of its details. */
    Optional<DetailsEdit> take() {
        if (givers.isEmpty() && blank.isEmpty()) {
            return Optional.empty();
        }
        DetailsEdit edit = new DetailsEdit(Details.getDefaultInstance(), Set.copyOf(blank));
        for (Map.Entry<DetailsPart, VideoRow> giver : givers.entrySet()) {
            edit = edit.then(new DetailsEdit(giver.getValue().details().given().values(), Set.of(giver.getKey())));
        }
        givers.clear();
        blank.clear();
        return Optional.of(edit);
    }
}

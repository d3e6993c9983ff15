package io.podium.transfer.read;

import static io.podium.transfer.read.Field.COUNTRY;
import static io.podium.transfer.read.Field.DURATION_SEC;
import static io.podium.transfer.read.Field.PLAYBACK_ID;
import static io.podium.transfer.read.Field.SESSION_ID;
import static io.podium.transfer.read.Field.VIDEO_ID;
import static io.podium.transfer.read.Field.VIEWED_AT;
import static io.podium.transfer.read.Field.VIEWED_ON;
import static io.podium.transfer.read.Field.VIEWS;
import static io.podium.transfer.read.Field.WATCHED_SEC;

import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a file is, which follows from its columns. */
public enum FileKind {
    TOTALS,
    LOG,
    CATALOGUE;

    static Optional<FileKind> of(Set<Field> found) {
        if (found.contains(VIEWS)) {
            return Optional.of(TOTALS);
        }
        if (found.contains(VIEWED_AT)) {
            return Optional.of(LOG);
        }
        return found.stream().anyMatch(Field::describes) ? Optional.of(CATALOGUE) : Optional.empty();
    }

    Set<Field> fields() {
        return switch (this) {
            case TOTALS -> withDetails(VIDEO_ID, VIEWS, COUNTRY);
            case LOG ->
                Set.of(VIDEO_ID, VIEWED_AT, VIEWED_ON, SESSION_ID, PLAYBACK_ID, COUNTRY, WATCHED_SEC, DURATION_SEC);
            case CATALOGUE -> withDetails(VIDEO_ID);
        };
    }

    private static Set<Field> withDetails(Field... others) {
        return Stream.concat(Stream.of(others), Stream.of(Field.values()).filter(Field::describes))
                .collect(Collectors.toSet());
    }
}

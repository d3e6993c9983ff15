package io.podium.ingest.source;

import io.podium.core.column.ColumnName;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What an event can say about a view. Unless it is mapped, each is the member that {@code POST /v1/views} takes. */
enum EventField {
    VIDEO_ID("videoId"),
    SESSION_ID("sessionId"),
    PLAYBACK_ID("playbackId"),
    COUNTRY("country"),
    WATCHED_SEC("watchedSec"),
    DURATION_SEC("durationSec"),
    VIEWED_AT("viewedAt"),
    SENT_AT("sentAt");

    private final String label;

    EventField(String label) {
        this.label = label;
    }

    String label() {
        return label;
    }

    /** Reads each {@code FIELD=PATH}. An empty path leaves its field unread. */
    static Map<EventField, ColumnName> map(List<String> columns) {
        Map<EventField, ColumnName> mapped = new EnumMap<>(EventField.class);
        for (String column : columns) {
            String[] parts = column.split("=", 2);
            EventField field = Arrays.stream(values())
                    .filter(known -> parts.length == 2 && known.label.equalsIgnoreCase(parts[0].strip()))
                    .findFirst()
                    .orElseThrow(() ->
                            new IllegalArgumentException("podium.source.columns (--column) must begin with one of "
                                    + Arrays.stream(values())
                                            .map(EventField::label)
                                            .collect(Collectors.joining(", "))
                                    + ", as in videoId=video.id"));
            String path = parts[1].strip();
            if (field == VIDEO_ID && path.isEmpty()) {
                throw new IllegalArgumentException("podium.source.columns (--column) must give videoId a path");
            }
            mapped.put(field, field.compareTo(WATCHED_SEC) >= 0 ? ColumnName.parse(path) : new ColumnName(path, null));
        }
        return mapped;
    }
}

package io.podium.ingest.parse;

import io.podium.ingest.parse.BadBodyException.Fault;
import io.podium.ingest.parse.PostedView.Fields;
import io.podium.ingest.parse.PostedView.Unreadable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.JsonRecyclerPools;

/**
 * Reads the body of {@code POST /v1/views} in one pass over its tokens.
 *
 * <p>A body is a sequence of JSON values, each a view, an array of views or an envelope. The content type matters in
 * one way only: declared as one view a line, a line that is not JSON spoils that line and not the body.
 */
public final class ViewsParser {
    public static final int MAX_BYTES = 1 << 20;
    public static final int MAX_VIEWS = 1000;
    public static final String TOO_MANY_BYTES =
            "The body must be at most 1 MiB, after decompression. Send it in several requests.";

    static final int MAX_DEPTH = 64;
    static final int MAX_NUMBER_LENGTH = 1024;
    static final int MAX_NAME_LENGTH = 1024;

    private static final String NDJSON = "application/x-ndjson";
    private static final Unreadable NOT_AN_OBJECT = new Unreadable("A view must be a JSON object.");
    private static final JsonFactory JSON = JsonFactory.builder()
            .recyclerPool(JsonRecyclerPools.threadLocalPool())
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MAX_DEPTH)
                    .maxNumberLength(MAX_NUMBER_LENGTH)
                    .maxNameLength(MAX_NAME_LENGTH)
                    .build())
            .build();

    private final byte[] json;
    private final List<PostedView> posted = new ArrayList<>();

    private ViewsParser(byte[] json) {
        this.json = json;
    }

    /** The body's entries in order, or else a {@link BadBodyException}. */
    public static List<PostedView> parse(byte[] body, @Nullable String contentType, @Nullable String contentEncoding) {
        byte[] json = Decompression.decode(body, contentEncoding, MAX_BYTES);
        if (json.length > MAX_BYTES) {
            throw new BadBodyException(Fault.TOO_LARGE, TOO_MANY_BYTES);
        }
        boolean lines = contentType != null && contentType.regionMatches(true, 0, NDJSON, 0, NDJSON.length());
        List<PostedView> usual = lines ? null : UsualBody.read(json);
        return usual != null ? usual : parseAny(json, lines);
    }

    static List<PostedView> parseAny(byte[] json, boolean lines) {
        ViewsParser parser = new ViewsParser(json);
        if (lines) {
            parser.readLines();
        } else {
            parser.readWhole();
        }
        return parser.posted;
    }

    private void readWhole() {
        try {
            if (!readValues(0, json.length)) {
                throw new BadBodyException(Fault.MALFORMED, "The body is empty. It must be JSON.");
            }
        } catch (JacksonException e) {
            throw new BadBodyException(Fault.MALFORMED, describe("The body", e));
        }
    }

    private void readLines() {
        int start = 0;
        while (start < json.length) {
            int end = start;
            boolean blank = true;
            for (; end < json.length && json[end] != '\n'; end++) {
                blank &= json[end] == ' ' || json[end] == '\r' || json[end] == '\t';
            }
            if (!blank) {
                readLine(start, end);
            }
            start = end + 1;
        }
    }

    private void readLine(int start, int end) {
        int before = posted.size();
        try {
            readValues(start, end);
        } catch (JacksonException e) {
            posted.subList(before, posted.size()).clear();
            add(new Unreadable(describe("The line", e)));
        }
    }

    /** Returns whether there was any value. */
    private boolean readValues(int start, int end) {
        try (JsonParser in = JSON.createParser(ObjectReadContext.empty(), json, start, end - start)) {
            boolean any = false;
            for (JsonToken token = in.nextToken(); token != null; token = in.nextToken()) {
                any = true;
                if (token == JsonToken.START_ARRAY) {
                    readArray(in);
                } else {
                    readEntry(in, true);
                }
            }
            return any;
        }
    }

    private void readArray(JsonParser in) {
        while (in.nextToken() != JsonToken.END_ARRAY) {
            readEntry(in, false);
        }
    }

    private void readEntry(JsonParser in, boolean mayBeEnvelope) {
        if (in.currentToken() == JsonToken.START_OBJECT) {
            readObject(in, mayBeEnvelope);
        } else {
            in.skipChildren();
            add(NOT_AN_OBJECT);
        }
    }

    /** Whether the object is a view or an envelope is known only at its end, since its fields come in any order. */
    private void readObject(JsonParser in, boolean mayBeEnvelope) {
        String videoId = null;
        String sessionId = null;
        String playbackId = null;
        String country = null;
        double watchedSec = Double.NaN;
        double durationSec = Double.POSITIVE_INFINITY;
        long viewedAt = PostedTimes.ABSENT;
        long sentAt = PostedTimes.ABSENT;
        boolean envelope = false;
        int first = posted.size();
        for (String name = in.nextName(); name != null; name = in.nextName()) {
            JsonToken token = in.nextToken();
            if (token == JsonToken.VALUE_NULL) {
                continue;
            }
            switch (name) {
                case "videoId" -> videoId = id(in, token);
                case "sessionId" -> sessionId = id(in, token);
                case "playbackId" -> playbackId = Objects.requireNonNullElse(id(in, token), "");
                case "country" -> country = in.getString();
                case "watchedSec" -> watchedSec = seconds(in, token);
                case "durationSec" -> durationSec = seconds(in, token);
                case "viewedAt" -> viewedAt = time(in, token);
                case "sentAt" -> sentAt = time(in, token);
                case "views" -> {
                    if (mayBeEnvelope && token == JsonToken.START_ARRAY) {
                        envelope = true;
                        readArray(in);
                    }
                }
                default -> {}
            }
            in.skipChildren();
        }
        if (!envelope) {
            add(new Fields(videoId, sessionId, playbackId, watchedSec, durationSec, country, viewedAt, sentAt));
        } else if (sentAt != PostedTimes.ABSENT) {
            stamp(first, sentAt);
        }
    }

    private void stamp(int first, long sentAtMillis) {
        for (int i = first; i < posted.size(); i++) {
            if (posted.get(i) instanceof Fields view) {
                posted.set(i, view.sentAt(sentAtMillis));
            }
        }
    }

    private void add(PostedView view) {
        if (posted.size() == MAX_VIEWS) {
            throw new BadBodyException(
                    Fault.TOO_LARGE, "The body must hold at most 1,000 views. Send them in several requests.");
        }
        posted.add(view);
    }

    private static @Nullable String id(JsonParser in, JsonToken token) {
        return token == JsonToken.VALUE_STRING || token == JsonToken.VALUE_NUMBER_INT ? in.getString() : null;
    }

    private static double seconds(JsonParser in, JsonToken token) {
        double seconds = token.isNumeric() ? in.getDoubleValue() : Double.NaN;
        return Double.isFinite(seconds) ? seconds : Double.NaN;
    }

    private static long time(JsonParser in, JsonToken token) {
        // A double holds every time within the clamp exactly, and its cast saturates.
        if (token.isNumeric()) {
            return PostedTimes.ofEpochMillis((long) in.getDoubleValue());
        }
        return token == JsonToken.VALUE_STRING ? PostedTimes.parse(in.getString()) : PostedTimes.INVALID;
    }

    /** Jackson's own message is left out, because it quotes the input. */
    private static String describe(String subject, JacksonException e) {
        if (e instanceof StreamConstraintsException) {
            return subject + " must nest at most " + MAX_DEPTH + " deep, with numbers of at most " + MAX_NUMBER_LENGTH
                    + " digits and field names of at most " + MAX_NAME_LENGTH + " bytes.";
        }
        TokenStreamLocation at = e.getLocation();
        long offset = at == null ? -1 : at.getByteOffset();
        return subject + " is not valid JSON" + (offset < 0 ? "" : " near byte " + offset) + ".";
    }
}

package io.podium.ingest.parse;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.podium.ingest.parse.PostedView.Fields;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the bodies that players and backends usually send, several times as fast as a JSON parser: a view, an array of
 * views or an envelope, with only known fields, in ASCII without escapes. It judges nothing. At anything else it gives up,
 * and {@link ViewsParser} reads the body from its start.
 */
public final class UsualBody {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    /** With this many, a number and its power of ten are exact doubles, so their quotient is rounded as a parser's is. */
    private static final int MAX_DIGITS = 15;

    private enum Field {
        VIDEO_ID("videoId"),
        SESSION_ID("sessionId"),
        WATCHED_SEC("watchedSec"),
        DURATION_SEC("durationSec"),
        COUNTRY("country"),
        VIEWED_AT("viewedAt"),
        SENT_AT("sentAt"),
        VIEWS("views"),
        PLAYBACK_ID("playbackId");

        private static final Field[] ALL = values();

        // A quoted name with its colon is 8 to 14 bytes long, so its first and last 8 are all of it.
        private final int length;
        private final long head;
        private final long tail;

        Field(String name) {
            byte[] text = ('"' + name + "\":").getBytes(ISO_8859_1);
            length = text.length;
            head = (long) WORDS.get(text, 0);
            tail = (long) WORDS.get(text, length - Long.BYTES);
        }
    }

    private final byte[] json;
    private final List<PostedView> views = new ArrayList<>();
    private int at;
    private boolean unusual;

    // An envelope's fields may come in any order, but the usual one has sentAt first.
    private long envelopeSentAt = PostedTimes.ABSENT;

    private UsualBody(byte[] json) {
        this.json = json;
    }

    /** Null if the body is not a usual one. */
    static @Nullable List<PostedView> read(byte[] json) {
        UsualBody body = new UsualBody(json);
        if (body.peek() == '[') {
            body.array();
        } else {
            body.object(true);
        }
        return body.endsWell() ? body.views : null;
    }

    /** Null unless it is a single usual view. */
    public static @Nullable Fields readView(byte[] json) {
        UsualBody body = new UsualBody(json);
        body.object(false);
        return body.endsWell() ? (Fields) body.views.get(0) : null;
    }

    private boolean endsWell() {
        peek();
        return !unusual && at == json.length;
    }

    private void array() {
        expect('[');
        do {
            object(false);
            unusual |= views.size() > ViewsParser.MAX_VIEWS;
        } while (!unusual && take(','));
        expect(']');
    }

    private void object(boolean mayBeEnvelope) {
        String videoId = null;
        String sessionId = null;
        String playbackId = null;
        String country = null;
        double watchedSec = Double.NaN;
        double durationSec = Double.POSITIVE_INFINITY;
        long viewedAt = PostedTimes.ABSENT;
        long sentAt = envelopeSentAt;
        expect('{');
        do {
            switch (field()) {
                case VIDEO_ID -> videoId = string();
                case SESSION_ID -> sessionId = string();
                case PLAYBACK_ID -> playbackId = string();
                case COUNTRY -> country = string();
                case WATCHED_SEC -> watchedSec = number();
                case DURATION_SEC -> durationSec = number();
                case VIEWED_AT -> viewedAt = time();
                case SENT_AT -> sentAt = time();
                case VIEWS -> {
                    unusual |= !mayBeEnvelope;
                    if (!unusual) {
                        envelopeSentAt = sentAt;
                        array();
                        expect('}');
                    }
                    return;
                }
            }
        } while (!unusual && take(','));
        expect('}');
        views.add(new Fields(videoId, sessionId, playbackId, watchedSec, durationSec, country, viewedAt, sentAt));
    }

    private Field field() {
        peek();
        long head = at + Long.BYTES <= json.length ? (long) WORDS.get(json, at) : 0;
        for (Field field : Field.ALL) {
            int end = at + field.length;
            if (head == field.head && end <= json.length && (long) WORDS.get(json, end - Long.BYTES) == field.tail) {
                at = end;
                return field;
            }
        }
        unusual = true;
        return Field.VIEWS;
    }

    private String string() {
        expect('"');
        int start = at;
        int end = start;
        // Bytes beyond ASCII are negative.
        while (end < json.length && json[end] != '"' && json[end] >= ' ' && json[end] != '\\') {
            end++;
        }
        unusual |= end == json.length || json[end] != '"';
        at = Math.min(end + 1, json.length);
        return new String(json, start, end - start, ISO_8859_1);
    }

    private long time() {
        return peek() == '"' ? PostedTimes.parse(string()) : PostedTimes.ofEpochMillis((long) number());
    }

    private double number() {
        boolean zeroFirst = peek() == '0';
        int start = at;
        long digits = digits(0);
        unusual |= zeroFirst && at - start > 1;
        long scale = 1;
        if (at < json.length && json[at] == '.') {
            int point = ++at;
            digits = digits(digits);
            for (; point < at; point++) {
                scale *= 10;
            }
        }
        unusual |= at - start > MAX_DIGITS;
        return (double) digits / scale;
    }

    /** Reads one digit or more, as the continuation of a number. */
    private long digits(long before) {
        long value = before;
        int end = at;
        for (; end < json.length && json[end] >= '0' && json[end] <= '9'; end++) {
            value = value * 10 + (json[end] - '0');
        }
        unusual |= end == at;
        at = end;
        return value;
    }

    private void expect(char wanted) {
        unusual |= !take(wanted);
    }

    private boolean take(char wanted) {
        boolean found = peek() == wanted;
        at += found ? 1 : 0;
        return found;
    }

    /** Skips white space, and gives the next byte, or 0 at the end. */
    private int peek() {
        for (; at < json.length; at++) {
            byte next = json[at];
            if (next > ' ' || (next != ' ' && next != '\n' && next != '\r' && next != '\t')) {
                return next;
            }
        }
        return 0;
    }
}

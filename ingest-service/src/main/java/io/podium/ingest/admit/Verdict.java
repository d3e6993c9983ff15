package io.podium.ingest.admit;

import io.podium.core.View;

/** What becomes of one view. */
public sealed interface Verdict {
    record Counts(View view) implements Verdict {}

    /** A valid view that does not count. */
    enum Ignored implements Verdict {
        TOO_BRIEF,
        CRAWLER
    }

    record Rejected(Code code, String reason) implements Verdict {}

    /** In lower case, these are the codes that clients see. */
    enum Code {
        MALFORMED,
        INVALID_VIDEO_ID,
        INVALID_SESSION_ID,
        INVALID_PLAYBACK_ID,
        INVALID_WATCHED_SEC,
        INVALID_DURATION_SEC,
        INVALID_VIEWED_AT,
        INVALID_SENT_AT,
        TOO_OLD,
        INVALID_TOKEN,
        EXPIRED_TOKEN
    }
}

package io.podium.ingest.parse;

import org.jspecify.annotations.Nullable;

/** One entry of a request, as the client sent it. */
public sealed interface PostedView {
    /** An entry that is not a JSON object. */
    record Unreadable(String reason) implements PostedView {}

    /**
     * The fields of a view, not yet checked.
     *
     * @param videoId null unless it was a string or an integer; so is {@code sessionId}
     * @param playbackId null if absent, and empty if it was no string or integer
     * @param watchedSec NaN unless it was a number
     * @param durationSec infinite if absent, and NaN if it was no number
     * @param country null if absent
     * @param viewedAtMillis by the device's clock, in the form that {@link PostedTimes} gives; so is {@code sentAtMillis}
     */
    record Fields(
            @Nullable String videoId,
            @Nullable String sessionId,
            @Nullable String playbackId,
            double watchedSec,
            double durationSec,
            @Nullable String country,
            long viewedAtMillis,
            long sentAtMillis)
            implements PostedView {

        /** This view inside an envelope, whose {@code sentAt} holds unless the view has its own. */
        Fields sentAt(long envelopeMillis) {
            return sentAtMillis != PostedTimes.ABSENT
                    ? this
                    : new Fields(
                            videoId,
                            sessionId,
                            playbackId,
                            watchedSec,
                            durationSec,
                            country,
                            viewedAtMillis,
                            envelopeMillis);
        }

        /** Leaves out the session id, which may be a credential. */
        @Override
        public String toString() {
            return "a view of " + videoId;
        }
    }
}

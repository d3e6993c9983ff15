package io.podium.ingest.admit;

import io.podium.core.SessionKey;
import io.podium.core.VideoId;
import io.podium.core.View;
import io.podium.core.WatchRule;
import io.podium.ingest.admit.SignedSessions.Session;
import io.podium.ingest.admit.Verdict.Code;
import io.podium.ingest.admit.Verdict.Counts;
import io.podium.ingest.admit.Verdict.Ignored;
import io.podium.ingest.admit.Verdict.Rejected;
import io.podium.ingest.parse.PostedTimes;
import io.podium.ingest.parse.PostedView;
import io.podium.ingest.parse.PostedView.Fields;
import io.podium.ingest.parse.PostedView.Unreadable;
import io.podium.platform.client.Countries.Location;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.format.annotation.DurationFormat;
import org.springframework.format.datetime.standard.DurationFormatterUtils;

/** Judges one view. A view that breaks a rule is rejected even if it would have been ignored, so faults show early. */
final class ViewRules {
    private static final int MAX_ID_CHARACTERS = 1024;

    private static final String TIME_RULE = " must be epoch milliseconds, or ISO 8601 with an offset.";

    /** What all the views of a request have in common. */
    record Context(long receivedAtMillis, Location location, boolean fromCrawler) {}

    private final double minWatchedSec;
    private final long maxAgeMillis;
    private final Rejected tooOld;
    private final SignedSessions signedSessions;
    private final Supplier<SessionKey> sessionKey;

    ViewRules(RuleSettings settings, Supplier<SessionKey> sessionKey) {
        this.sessionKey = sessionKey;
        this.minWatchedSec = settings.minWatched().toMillis() / 1000.0;
        this.maxAgeMillis = settings.maxAge().toMillis();
        this.signedSessions = new SignedSessions(settings.sessionSecrets());
        this.tooOld = new Rejected(
                Code.TOO_OLD,
                "viewedAt must be at most "
                        + DurationFormatterUtils.print(settings.maxAge(), DurationFormat.Style.COMPOSITE)
                        + " ago. A number is read as milliseconds, not seconds.");
    }

    Rejected tooOld() {
        return tooOld;
    }

    Verdict judge(PostedView posted, Context context) {
        if (posted instanceof Unreadable entry) {
            return new Rejected(Code.MALFORMED, entry.reason());
        }
        Fields fields = (Fields) posted;
        String videoId = fields.videoId();
        if (videoId == null) {
            return new Rejected(Code.INVALID_VIDEO_ID, "videoId is required, as a string or an integer.");
        }
        VideoId video;
        try {
            video = VideoId.of(videoId);
        } catch (IllegalArgumentException e) {
            return new Rejected(Code.INVALID_VIDEO_ID, e.getMessage() + ".");
        }
        String sessionId = fields.sessionId();
        if (sessionId == null || !hasIdLength(sessionId)) {
            return new Rejected(
                    Code.INVALID_SESSION_ID,
                    "sessionId is required, as a string of 1 to 1,024 characters or an integer.");
        }
        String playbackId = fields.playbackId();
        if (playbackId != null && !hasIdLength(playbackId)) {
            return new Rejected(
                    Code.INVALID_PLAYBACK_ID,
                    "playbackId must be a string of 1 to 1,024 characters, an integer, or absent.");
        }
        Rejected fault = checkNumbers(fields);
        return fault != null ? fault : judgeWellFormed(video, sessionId, fields, context);
    }

    private Verdict judgeWellFormed(VideoId video, String sessionId, Fields fields, Context context) {
        long viewedAt = viewedAtMillis(fields, context.receivedAtMillis());
        if (context.receivedAtMillis() - viewedAt > maxAgeMillis) {
            return tooOld;
        }
        String session = sessionId;
        String country = fields.country();
        if (signedSessions.areRequired()) {
            Session signed = signedSessions.verify(sessionId);
            if (signed == null) {
                return new Rejected(
                        Code.INVALID_TOKEN, "sessionId must be an HS256 JWT with a sub, signed by this site.");
            }
            if (!signed.covers(viewedAt, context.receivedAtMillis())) {
                return new Rejected(
                        Code.EXPIRED_TOKEN,
                        "sessionId must be valid at viewedAt: from its iat and nbf, before its exp."
                                + " A token with neither iat nor nbf covers only the last 5 minutes.");
            }
            session = signed.subject();
            country = signed.country() != null ? signed.country() : country;
        }
        if (context.fromCrawler()) {
            return Ignored.CRAWLER;
        }
        if (!WatchRule.counts(fields.watchedSec(), fields.durationSec(), minWatchedSec)) {
            return Ignored.TOO_BRIEF;
        }
        String playbackId = fields.playbackId();
        return new Counts(new View(
                video,
                sessionKey.get().hash(session),
                context.location().countryOf(country),
                viewedAt,
                playbackId == null ? View.NO_PLAYBACK : sessionKey.get().hash(playbackId)));
    }

    private static boolean hasIdLength(String id) {
        return !id.isEmpty() && id.codePointCount(0, id.length()) <= MAX_ID_CHARACTERS;
    }

    private static @Nullable Rejected checkNumbers(Fields fields) {
        if (Double.isNaN(fields.watchedSec()) || fields.watchedSec() < 0) {
            return new Rejected(Code.INVALID_WATCHED_SEC, "watchedSec is required, as a number that is 0 or more.");
        }
        if (Double.isNaN(fields.durationSec()) || fields.durationSec() <= 0) {
            return new Rejected(Code.INVALID_DURATION_SEC, "durationSec must be a number above 0, or absent.");
        }
        if (fields.viewedAtMillis() == PostedTimes.INVALID) {
            return new Rejected(Code.INVALID_VIEWED_AT, "viewedAt" + TIME_RULE);
        }
        if (fields.sentAtMillis() == PostedTimes.INVALID) {
            return new Rejected(Code.INVALID_SENT_AT, "sentAt" + TIME_RULE);
        }
        return null;
    }

    /** The view's time by our clock. The device's clock is trusted only to measure how long ago that was. */
    private static long viewedAtMillis(Fields fields, long receivedAtMillis) {
        if (fields.viewedAtMillis() == PostedTimes.ABSENT) {
            return receivedAtMillis;
        }
        long sentAtMillis = fields.sentAtMillis() == PostedTimes.ABSENT ? receivedAtMillis : fields.sentAtMillis();
        return receivedAtMillis - Math.max(0, sentAtMillis - fields.viewedAtMillis());
    }
}

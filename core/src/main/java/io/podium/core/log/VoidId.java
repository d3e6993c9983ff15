package io.podium.core.log;

import com.google.protobuf.ByteString;
import io.podium.core.Sessions;
import io.podium.core.VideoId;
import io.podium.core.proto.ViewsProto.VoidRecord;
import io.podium.core.proto.ViewsProto.VoidSpan;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Names a void. The number follows from the request alone, so a request that is sent again is the same void. The text
 * also holds the video's id, which is what takes an undo to the right partition.
 */
public record VoidId(VideoId video, long number) {
    private static final Pattern FORM = Pattern.compile("([0-9a-f]{16})-([\\w-]+)");

    public static VoidId of(VideoId video, VoidSpan span) {
        String request = span.getFromMillis() + " " + span.getToMillis() + " " + span.getCountry() + " " + video;
        return new VoidId(video, Sessions.hash(request) | 1);
    }

    public static VoidId of(VoidRecord applied) {
        return of(VideoId.ofUtf8(applied.getVideoId()), applied.getSpan());
    }

    /** Empty if no void can have this id. */
    public static Optional<VoidId> parse(String text) {
        Matcher parts = FORM.matcher(text);
        try {
            return parts.matches()
                    ? Optional.of(new VoidId(
                            VideoId.ofUtf8(
                                    ByteString.copyFrom(Base64.getUrlDecoder().decode(parts.group(2)))),
                            HexFormat.fromHexDigitsToLong(parts.group(1))))
                    : Optional.empty();
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    @Override
    public String toString() {
        return HexFormat.of().toHexDigits(number) + "-"
                + Base64.getUrlEncoder()
                        .withoutPadding()
                        .encodeToString(video.toByteString().toByteArray());
    }
}

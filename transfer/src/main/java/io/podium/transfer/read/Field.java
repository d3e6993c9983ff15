package io.podium.transfer.read;

import io.podium.transfer.cell.Names;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** What a column can mean, with the names it usually has. Where a file has several of them, the earlier name wins. */
@SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
public enum Field {
    VIDEO_ID("videoId", "videouuid videokey video mediaid contentid vid id uuid content"),
    VIEWS(
            "views",
            "viewcount viewscount totalviews viewstotal alltimeviews lifetimeviews videoviews numviews plays playcount totalplays count hits"),
    VIEWED_AT(
            "viewedAt",
            "watchedat playedat viewtime eventtime eventtimestamp timestamp datetime time ts createdat viewdate eventdate date day"),
    /** The date, where {@link #VIEWED_AT} is only the time of day. */
    VIEWED_ON("viewedOn", "viewdate eventdate date day"),
    SESSION_ID("sessionId", "session sid visitid visitorid viewerid clientid visitor viewer userid user"),
    PLAYBACK_ID("playbackId", "playbacksessionid"),
    COUNTRY("country", "countrycode countryiso countryisocode geocountry countryname ccountry geography"),
    WATCHED_SEC("watchedSec", "watchedsecs watchedseconds secondswatched watchseconds watchtimeseconds watcheds"),
    DURATION_SEC("durationSec", "durationsecs durationseconds durations"),
    TITLE("title", "videotitle videoname name"),
    URL("url", "videourl pageurl link permalink"),
    THUMBNAIL_URL("thumbnailUrl", "thumbnail thumbnaillink thumburl thumb posterurl imageurl"),
    HIDDEN("hidden", "ishidden"),
    CATEGORY("category", "categoryname categoryid videocategory genre section"),
    TAGS("tags", "tag videotags keywords genres categories hashtags"),
    CHANNEL("channel", "channelid channeltitle channelname uploaderid uploader creatorid creator"),
    PUBLISHED_AT(
            "publishedAt", "publishtime publishdate publishedon videopublishtime uploaddate uploadedat releasedate"),
    RESTRICTED("restricted", "isrestricted agerestricted nsfw isnsfw adult isadult mature"),
    PRIVATE("private", "isprivate"),
    /** It sets {@link #PRIVATE} by a word. */
    VISIBILITY("visibility", "privacy privacystatus");

    private final String label;
    private final List<String> keys;

    Field(String label, String otherNames) {
        this.label = label;
        this.keys = List.of((Names.key(label) + " " + otherNames).split(" ", -1));
    }

    /** The field with this label, in any case and spelling. */
    public static Optional<Field> parse(String label) {
        return Arrays.stream(values())
                .filter(field -> field.keys.get(0).equals(Names.key(label)))
                .findFirst();
    }

    /** Whether it says something of a video other than its views. */
    boolean describes() {
        return compareTo(TITLE) >= 0;
    }

    /** Whether an empty value erases it. */
    boolean isErasable() {
        return compareTo(CATEGORY) >= 0;
    }

    boolean isTime() {
        return this == VIEWED_AT || this == VIEWED_ON;
    }

    List<String> keys() {
        return keys;
    }

    public String label() {
        return label;
    }
}

package io.podium.core.log;

import com.google.protobuf.ByteString;
import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.catalogue.DetailsEdit;
import io.podium.core.catalogue.Labels;
import io.podium.core.proto.ViewsProto.Command;
import io.podium.core.proto.ViewsProto.Correction;
import io.podium.core.proto.ViewsProto.DayViews;
import io.podium.core.proto.ViewsProto.Details;
import io.podium.core.proto.ViewsProto.SavedVoid;
import io.podium.core.proto.ViewsProto.VoidSpan;
import io.podium.core.proto.ViewsProto.VoidedViews;
import io.podium.core.time.ZoneDays;
import java.time.Duration;
import java.time.Instant;
import java.util.regex.Pattern;

/** The limits on a {@link Command}. Ingest checks them before it logs one, and the counter again before it stores one. */
public final class Commands {
    public static final int MAX_TITLE_CHARACTERS = 1000;
    public static final int MAX_URL_CHARACTERS = 4096;

    /** Even with one for every country, a video's total stays exact in a JavaScript number. */
    public static final long MAX_BASELINE = 10_000_000_000_000L;

    /** A correction is applied in one slice, and each removal reads a part of one bucket. */
    public static final int MAX_CORRECTION_CELLS = 32;

    /** Of days, or of what a void holds. */
    public static final int MAX_CELLS = 4096;

    public static final Duration UNDO_PERIOD = Duration.ofDays(30);

    private static final long MAX_CORRECTION_VIEWS = 10_000_000_000L;
    private static final long MINUTE_MILLIS = 60_000;
    private static final int MAX_BYTES = 96 << 10;
    private static final long FIRST_PUBLICATION_MILLIS =
            Instant.parse("1800-01-01T00:00:00Z").toEpochMilli();
    private static final long PUBLICATIONS_END_MILLIS =
            Instant.parse("2200-01-01T00:00:00Z").toEpochMilli();
    private static final Pattern HTTP_URL = Pattern.compile("(?i)https?://[^/\\s\\p{Cntrl}]\\P{Cntrl}*");

    private Commands() {}

    public static Command.Builder on(VideoId video) {
        return Command.newBuilder().setVideoId(video.toByteString());
    }

    /** Returns the command's video, or throws an {@link IllegalArgumentException} that states the broken rule. */
    public static VideoId check(Command command) {
        switch (command.getChangeCase()) {
            case DETAILS -> check(DetailsEdit.of(command));
            case BASELINE -> {
                long views = command.getBaseline().getViews();
                require(views >= 0 && views <= MAX_BASELINE, "views must be from 0 to " + MAX_BASELINE);
                checkCountry(command.getBaseline().getCountry());
            }
            case VOID_SPAN -> check(command.getVoidSpan());
            case UNDO, ERASED, SAVED_ERASURE -> {}
            case ROLLUP -> check(command.getRollup(), 0);
            case SAVED_DAYS -> {
                check(command.getSavedDays().getCounted(), -MAX_BASELINE);
                check(command.getSavedDays().getRolledUp(), 0);
            }
            case SAVED_VOID -> check(command.getSavedVoid(), command.getVideoId());
            case CORRECTION -> check(command.getCorrection());
            default -> require(command.hasHidden(), "The command changes nothing that this Podium knows");
        }
        require(command.getSerializedSize() <= MAX_BYTES, "The command is too large");
        return VideoId.ofUtf8(command.getVideoId());
    }

    private static void check(DetailsEdit edit) {
        Details details = edit.applyTo(Details.getDefaultInstance());
        String title = details.getTitle();
        require(
                title.codePointCount(0, title.length()) <= MAX_TITLE_CHARACTERS,
                "title must be at most " + MAX_TITLE_CHARACTERS + " characters long");
        checkUrl("url", details.getUrl());
        checkUrl("thumbnailUrl", details.getThumbnailUrl());
        Labels.check("category", details.getCategory());
        require(details.getTagsCount() <= Labels.MAX_TAGS, "tags must be at most " + Labels.MAX_TAGS);
        details.getTagsList().forEach(tag -> Labels.check("tags", tag));
        Labels.checkId("channel", details.getChannel());
        require(
                details.getPublishedAtMillis() >= FIRST_PUBLICATION_MILLIS
                        && details.getPublishedAtMillis() < PUBLICATIONS_END_MILLIS,
                "publishedAt must lie in the years 1800 to 2199");
    }

    private static void check(VoidSpan span) {
        require(span.getFromMillis() >= 0 && span.getFromMillis() < span.getToMillis(), "from must be before to");
        checkCountry(span.getCountry());
    }

    private static void check(DayViews days, long leastViews) {
        int cells = days.getDaysCount();
        require(
                cells <= MAX_CELLS && days.getCountriesCount() == cells && days.getViewsCount() == cells,
                "The columns of the days differ in length, or are too long");
        for (int i = 0; i < cells; i++) {
            // West of Greenwich, 1970 began on the day before.
            require(
                    days.getDays(i) >= -1 && days.getDays(i) < ZoneDays.END,
                    "A day must lie in the years 1970 to 2199");
            require(
                    days.getViews(i) >= leastViews && days.getViews(i) <= MAX_BASELINE,
                    "views must be from 0 to " + MAX_BASELINE);
            checkCountry(days.getCountries(i));
        }
    }

    private static void check(SavedVoid saved, ByteString video) {
        check(saved.getRecord().getSpan());
        VoidedViews views = saved.getViews();
        require(
                saved.getRecord().getVideoId().equals(video)
                        && saved.getRecord().getAtMillis() > 0
                        && views.getTimesMillisCount() == views.getViewsCount()
                        && views.getCountriesCount() == views.getViewsCount()
                        && views.getTimesMillisList().stream()
                                .allMatch(time -> time >= 0 && time < PUBLICATIONS_END_MILLIS),
                "The saved void is malformed");
        views.getCountriesList().forEach(Commands::checkCountry);
    }

    private static void check(Correction correction) {
        require(correction.getCellsCount() <= MAX_CORRECTION_CELLS, "The correction has too many cells");
        for (Correction.Cell cell : correction.getCellsList()) {
            long minute = cell.getMinuteMillis();
            require(
                    minute >= 0 && minute % MINUTE_MILLIS == 0 && minute < correction.getAsOfMillis(),
                    "A correction must name whole minutes before its recount");
            require(
                    cell.getViews() >= -MAX_CORRECTION_VIEWS && cell.getViews() <= MAX_CORRECTION_VIEWS,
                    "The correction is too large");
            checkCountry(cell.getCountry());
        }
    }

    private static void checkUrl(String field, String url) {
        if (url.length() > MAX_URL_CHARACTERS) {
            throw new IllegalArgumentException(field + " must be at most " + MAX_URL_CHARACTERS + " characters long");
        }
        if (!url.isEmpty() && !HTTP_URL.matcher(url).matches()) {
            throw new IllegalArgumentException(field + " must be an http or https URL");
        }
    }

    private static void checkCountry(int number) {
        require(Country.ofNumber(number).number() == number, "country must be an ISO 3166-1 alpha-2 code");
    }

    private static void require(boolean holds, String rule) {
        if (!holds) {
            throw new IllegalArgumentException(rule);
        }
    }
}

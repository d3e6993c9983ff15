package io.podium.api.history;

import io.podium.core.Window;
import io.podium.core.proto.QueriesProto.Answer;
import io.podium.core.proto.QueriesProto.SeriesQuestion;
import io.podium.core.time.ZoneDays;
import io.podium.platform.web.Parameters;
import io.podium.platform.web.Problem;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.Locale;
import java.util.OptionalLong;

/**
 * The points that a request for history asks for. Its methods throw a 400 {@link Problem} that names the broken rule.
 *
 * @param start of the first point: a day, or else milliseconds
 * @param end exclusive
 */
record HistorySpan(SeriesQuestion.Split step, long start, long end, ZoneDays days) {
    private static final int MAX_POINTS = 2000;
    private static final int USUAL_DAYS = 30;
    private static final long MINUTE_MILLIS = 60_000;
    private static final long HOUR_MILLIS = 60 * MINUTE_MILLIS;

    /** A time within a point stands for the whole point. */
    static HistorySpan read(Parameters parameters, ZoneDays days, long nowMillis) {
        SeriesQuestion.Split step =
                switch (parameters.single("step", "day").strip().toLowerCase(Locale.ROOT)) {
                    case "minute" -> SeriesQuestion.Split.MINUTE;
                    case "hour" -> SeriesQuestion.Split.HOUR;
                    case "day", "" -> SeriesQuestion.Split.DAY;
                    default -> throw Problem.badRequest("step must be minute, hour or day.");
                };
        long toMillis = millis(parameters, "to", days).orElse(nowMillis + 1);
        OptionalLong fromMillis = millis(parameters, "from", days);
        if (fromMillis.orElse(Long.MIN_VALUE) >= toMillis) {
            throw Problem.badRequest("from must be before to, which is now unless it is given.");
        }
        HistorySpan span;
        if (step == SeriesQuestion.Split.DAY) {
            int end = days.dayOf(toMillis - 1) + 1;
            span = new HistorySpan(
                    step, fromMillis.isPresent() ? days.dayOf(fromMillis.getAsLong()) : end - USUAL_DAYS, end, days);
        } else {
            long length = lengthOf(step);
            long keptFromMillis =
                    (step == SeriesQuestion.Split.MINUTE ? Window.DAY : Window.MONTH).fromMillis(nowMillis);
            if (toMillis <= keptFromMillis) {
                throw Problem.badRequest(
                        "Minutes are kept for a day, and hours for 30 days. For an earlier span, use a longer step.");
            }
            span = new HistorySpan(
                    step,
                    Math.floorDiv(fromMillis.orElse(Math.min(keptFromMillis + length, toMillis - 1)), length) * length,
                    Math.floorDiv(toMillis + length - 1, length) * length,
                    days);
        }
        if (span.end() - span.start() > MAX_POINTS * lengthOf(step)) {
            throw Problem.badRequest(
                    "A history has at most " + MAX_POINTS + " points. Ask for a shorter span or a longer step.");
        }
        return span;
    }

    private static long lengthOf(SeriesQuestion.Split step) {
        return step == SeriesQuestion.Split.DAY ? 1 : step == SeriesQuestion.Split.MINUTE ? MINUTE_MILLIS : HOUR_MILLIS;
    }

    private static OptionalLong millis(Parameters parameters, String name, ZoneDays days) {
        // A plus that was not escaped arrives as a space.
        String text = parameters.single(name, "").strip().replace(' ', '+');
        if (text.isEmpty()) {
            return OptionalLong.empty();
        }
        try {
            OffsetDateTime time = text.length() > "2027-01-05".length()
                    ? OffsetDateTime.parse(text)
                    : LocalDate.parse(text).atStartOfDay(days.zone()).toOffsetDateTime();
            if (time.getYear() >= 1970 && time.toLocalDate().toEpochDay() < ZoneDays.END) {
                return OptionalLong.of(time.toInstant().toEpochMilli());
            }
        } catch (DateTimeException e) {
            throw badTime(name);
        }
        throw badTime(name);
    }

    private static Problem badTime(String name) {
        return Problem.badRequest(
                name
                        + " must be a date such as 2027-01-05, or a time with an offset such as 2027-01-05T09:00:00Z, from 1970 to 2199.");
    }

    int points() {
        return (int) ((end - start) / lengthOf(step));
    }

    Instant at(int point) {
        return Instant.ofEpochMilli(
                step == SeriesQuestion.Split.DAY
                        ? days.startMillis((int) start + point)
                        : start + point * lengthOf(step));
    }

    /** Whether a point that has this many views in the answer may have had others. */
    boolean isUnknown(int point, long views, Answer answer) {
        if (step != SeriesQuestion.Split.DAY) {
            return at(point).toEpochMilli() < answer.getSeries().getFromMillis();
        }
        // An upgrade found a part of the last incomplete day. Whatever an earlier day has was imported for it.
        long day = start + point;
        int completeSince = CounterAnswers.completeSince(answer.getCoverage()).orElse(Integer.MIN_VALUE);
        return day < completeSince && (views == 0 || day == completeSince - 1L);
    }
}

package io.podium.news.crawler.parse;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FeedDatesTest {
    private static final FeedDates DATES = new FeedDates(ZoneId.of("Asia/Ho_Chi_Minh"));

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
        Tue, 05 Jan 2027 10:00 EST          ; 2027-01-05T15:00:00Z
        Tue, 05 Jan 2027 10:00 GMT+7        ; 2027-01-05T03:00:00Z
        Mon, 5 January 27 10:00:00 +0530    ; 2027-01-05T04:30:00Z
        2027-01-05T10:00:00.123-07:00       ; 2027-01-05T17:00:00Z
        2027/1/5 10:00:00                   ; 2027-01-05T03:00:00Z
        2027-01-05+01:00                    ; 2027-01-04T23:00:00Z
        Jan 5, 2027 GMT-05:00               ; 2027-01-05T05:00:00Z
        Jan 5th, 2027 at 10:00 PM UTC       ; 2027-01-05T22:00:00Z
        Jan. 5, 2027, 3 p.m. EST            ; 2027-01-05T20:00:00Z
        5. Januar 2027 um 10:00 CET         ; 2027-01-05T09:00:00Z
        Tue Jan  5 10:00:00 2027            ; 2027-01-05T03:00:00Z
        25/01/2027 10:00                    ; 2027-01-25T03:00:00Z
        Thứ hai, 25/01/2027 | 10:00 (GMT+7) ; 2027-01-25T03:00:00Z
        10h00 - 25/01/2027                  ; 2027-01-25T03:00:00Z
        1/25/2027 3:00:00 CH                ; 2027-01-25T08:00:00Z
        1/25/2027 12:00:00 SA               ; 2027-01-24T17:00:00Z
        25.01.2027 10.00                    ; 2027-01-25T03:00:00Z
        25/01/2027-10:00                    ; 2027-01-25T03:00:00Z
        Пн, 12 окт 2026 09:00:00 +0300      ; 2026-10-12T06:00:00Z
        12 ноя 2026 09:00 МСК               ; 2026-11-12T06:00:00Z
        12 жовтня 2026 р., 09:00 +0300      ; 2026-10-12T06:00:00Z
        Δευ, 12 Οκτ 2026 09:00:00 +0300     ; 2026-10-12T06:00:00Z
        Pzt, 12 Eki 2026 09:00:00 +0300     ; 2026-10-12T06:00:00Z
        12 de octubre de 2026 09:00 +0200   ; 2026-10-12T07:00:00Z
        2026年10月12日 09:00                ; 2026-10-12T02:00:00Z
        T2, 12 Th10 2026 09:00:00 +0700     ; 2026-10-12T02:00:00Z
        12 tháng 10 năm 2026, 09:00         ; 2026-10-12T02:00:00Z
        01/02/2027 10:00                    ;
        25.01.2027 1000                     ;
        Jan 5, 10 AM                        ;
        Tue, 05 Jan 10:00 GMT               ;
        31 Feb 2027 10:00 GMT               ;
        Thu, 01 Jan 1970 00:00:00 +0000     ;
        yesterday                           ;
        """)
    void datesAreReadAsFeedsWriteThemOrNotAtAll(String written, Instant instant) {
        assertThat(DATES.parse(written).orElse(null)).isEqualTo(instant);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "EEE, dd MMM yyyy HH:mm:ss xx",
                "EEEE, dd-MMM-yy HH:mm:ss xx",
                "yyyy-MM-dd'T'HH:mm:ssXXX",
                "EEE MMM ppd HH:mm:ss xx yyyy",
                "MMMM d, yyyy h:mm:ss a O",
                "HH:mm:ss O, d MMM yyyy"
            })
    void anyInstantInAnyZoneIsReadBack(String pattern) {
        DateTimeFormatter format = DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH);
        Random random = new Random(5);
        for (int i = 0; i < 500; i++) {
            ZonedDateTime time = Instant.ofEpochSecond(random.nextLong(1_000_000_000L, 3_000_000_000L))
                    .atZone(ZoneOffset.ofTotalSeconds(1800 * random.nextInt(-24, 29)));

            assertThat(DATES.parse(format.format(time))).as(format.format(time)).contains(time.toInstant());
        }
    }
}

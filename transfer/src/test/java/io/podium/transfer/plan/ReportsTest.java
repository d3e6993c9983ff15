package io.podium.transfer.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Totals as analytics tools report them. In the tables, {@code ~} ends a line. */
class ReportsTest {
    private static final String STUDIO = "Content,Video title,Views,Watch time (hours)\n";

    private static Imported report(String rows, String... flags) {
        return Imported.with(STUDIO + rows.replace('~', '\n'), flags);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        Total,,903,9.5~v1,Rye,700,7~v2,Knots,200,2                             | Line 2 is set aside as the sum
        Total,,80000,9.5~v1,Rye,700,7~v2,Knots,200,2                           | "Total" with 80,000 views
        Total,,5000,9~v1,Rye,700,7~v2,Knots,200,2~Showing top 2 results        | Line 5 is taken as a footnote
        Total,,5000,9~v1,Rye,700,7~v2,Knots,200,2~Showing top 2 results,,,     | Line 5 is taken as a footnote
        合計,,5000,9~v1,Rye,700,7~v2,Knots,200,2                                | 合計
        Samtals,,897,9~v1,Rye,700,7~v2,Knots,200,2                             | Samtals
        v1,Rye,700,7~v2,Knots,200,2~Cyfanswm y cyfan,-,900,9                   | Cyfanswm
        Samtals,,5000,9~v1,Rye,700,7~v2,Knots,200,2~Sýnir efstu 2              | Samtals
        ,,900,9,Grand total~v1,Rye,700,7~v2,Knots,200,2                        | "Grand total" with 900
        ,,900,9,Samtals~v1,Rye,700,7~v2,Knots,200,2                            | no id with 900
        v1,Rye,700,7~v2,Knots,200,2~,Total,900,9                               | Line 4 is set aside
        v1,Rye,700,7~v1 Total,,700,7~v2,Knots,200,2~Grand Total,,900,9         | v1 Total
        v1,Rye,700,7~Others,,4000,9~v2,Knots,200,2~Total,,4900,18              | views of no one video: "Others"
        (not set),,50,1~v1,Rye,700,7~(other),,9,1~v2,Knots,200,2               | (other)
        v1,Rye,700,7~v2,Knots,200,2~(nicht festgelegt),,5,1~/w/ - Others,,5,1  | /w/ - Others
        v1,Rye,700,7~v2,Knots,200,2~~# All Users~Nth day,Users,Views~0001,4,90 | A second table begins on line 6
        v1,Rye,700,7~v2,Knots,200,2~,,,~By day,,,~Day,Users,Plays,~3,4,90,1    | A second table begins on line 6
        v1,Rye,700,7~v2,Knots,200,2~~Browser,Users~Firefox,90                  | A second table begins on line 5
        v1,Rye,700,7~v2,Knots,200,2~Device,Model,Views,Users~TV,a,90,1         | A second table begins on line 4
        """)
    void whatIsNoVideoIsSetAsideAndNamed(String rows, String note) {
        Imported imported = report(rows);
        assertThat(imported.faults()).isEmpty();
        assertThat(imported.baselines()).containsExactlyInAnyOrder("v1 world 700", "v2 world 200");
        assertThat(imported.counts().loadable()).isEqualTo(2);
        assertThat(imported.counts().notes())
                .anySatisfy(line -> assertThat(line).contains(note));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        Intro,The intro,900,9 | Intro world 900
        x7Kq,,900,9           | x7Kq world 900
        Intro,,300,9          | Intro world 300
        'Intro,,900,9         | Intro world 900
        'Intro,,9000,9        | Intro world 9000
        'Tis,,300,9           | 'Tis world 300
        'Others,,900,9        | Others world 900
        '(other),,900,9       | (other) world 900
        'Tổng,,900,9          | Tổng world 900
        """)
    void aVideoThatOnlyResemblesSuchARowIsLoaded(String row, String baseline) {
        for (String rows : List.of(row + "~v1,Rye,700,7~v2,Knots,200,2", "v1,Rye,700,7~v2,Knots,200,2~" + row)) {
            assertThat(report(rows).baselines()).containsExactlyInAnyOrder(baseline, "v1 world 700", "v2 world 200");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"Samtals,,9000,9", "Total,,300,9", "Total,The album,9000,9"})
    void aRowThatMayBeEitherIsAnError(String row) {
        assertThat(report(row + "~v1,Rye,700,7~v2,Knots,200,2").faults())
                .singleElement()
                .asString()
                .contains("line 2", "put ' before the id");
    }

    @Test
    void everyRowOfAnExportIsAVideos() {
        assertThat(Imported.of("""
                videoId,country,views,title,url,thumbnailUrl,hidden
                Intro,,10,,,,
                others,,5,A,,,
                suma,,5,B,,,
                """).baselines())
                .containsExactlyInAnyOrder("Intro world 10", "others world 5", "suma world 5");
    }

    @Test
    void aBadRowDoesNotEndTheTable() {
        Imported imported = report("v1,Rye,700,7~my video~rye,Rye,lots,some~~v3,Rye,lots,some~v2,Knots,200,2");
        assertThat(imported.faults()).hasSize(3);
        assertThat(imported.baselines()).hasSize(2);
        assertThatThrownBy(() -> report("v1,Rye,700,7~Views,Content,Video title~200,v2,Knots"))
                .hasMessageContaining("Line 3 names the columns again");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Date", "Ngày"})
    void equalCountsOnSeveralDatesAreDaysOrRunningTotals(String date) {
        String days = date + ",Content,Views\n2026-12-01,a,3\n2026-12-02,a,3\n2026-12-01,b,1\n2026-12-02,b,1\n";
        assertThat(Imported.with(days).counts().conflicts()).isEqualTo(2);
        assertThat(Imported.with(days, "--duplicates=MAX").baselines())
                .containsExactlyInAnyOrder("a world 3", "b world 1");
        assertThat(Imported.with(days + "2026-12-02,b,1", "--daily", "--column=viewedAt=" + date)
                        .days())
                .containsExactlyInAnyOrder(
                        "a 2026-12-01 world 3", "a 2026-12-02 world 3", "b 2026-12-01 world 1", "b 2026-12-02 world 1");
    }

    @Test
    void rowsOfOneDayAreCombinedOnlyAsTold() {
        String days =
                "day,video,device,country,views\n2026-12-01,a,TV,VN,3\n2026-12-01,a,PC,VN,3\n2026-12-02,a,TV,VN,4\n"
                        + "2026-12-02,a,TV,US,1";
        assertThat(Imported.with(days, "--daily").counts().conflicts()).isOne();
        assertThat(Imported.with(days, "--daily", "--duplicates=SUM").days())
                .containsExactly("a 2026-12-01 VN 6", "a 2026-12-02 US 1", "a 2026-12-02 VN 4");
        assertThat(Imported.with(
                                "date;video;views\n13.12.2026 09:00;a;1\n13.12.2026 10:00;a;2\n1.12.2026;a;4\n1.12.2027;a;4",
                                "--daily")
                        .days())
                .as("hours add up to their day, and a day to come is a bad row")
                .containsExactly("a 2026-12-01 world 4", "a 2026-12-13 world 3");
        assertThatThrownBy(() -> Imported.with("video,views\na,1", "--daily")).hasMessageContaining("column of dates");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        US-CA            | US
        KR-11            | KR
        GT (Guatemala)   | GT
        Guatemala (GT)   | GT
        DE - Germany     | DE
        Myanmar (Burma)  | MM
        Congo - Kinshasa | CD
        Côte d’Ivoire    | CI
        Türkiye          | TR
        Deutschland      | DE
        Hoa Kỳ           | US
        日本              | JP
        (not set)        | world
        """)
    void aCountryIsReadAsReportsWriteIt(String cell, String country) {
        assertThat(Imported.of("videoId,country,views\na," + cell + ",5").baselines())
                .containsExactly("a " + country + " 5");
    }

    @ParameterizedTest
    @ValueSource(strings = {"fr-CA", "Atlanta (GA)", "QQ-1"})
    void whatOnlyResemblesACountryIsAnError(String cell) {
        assertThat(Imported.of("videoId,country,views\na," + cell + ",5").faults())
                .singleElement()
                .asString()
                .contains("country must be");
    }
}

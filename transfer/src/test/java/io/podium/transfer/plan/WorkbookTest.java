package io.podium.transfer.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.function.Consumer;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;

class WorkbookTest {
    private static byte[] workbook(Consumer<Workbook> writer) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Workbook workbook = new Workbook(bytes, "test", "1.0")) {
            writer.accept(workbook);
        }
        return bytes.toByteArray();
    }

    private static void row(Worksheet sheet, int row, Object... cells) {
        for (int column = 0; column < cells.length; column++) {
            if (cells[column] instanceof Number number) {
                sheet.value(row, column, number);
            } else {
                sheet.value(row, column, (String) cells[column]);
            }
        }
    }

    @Test
    void theFirstSheetWithAHeaderLoadsLikeItsCsv() throws IOException {
        byte[] file = workbook(workbook -> {
            row(workbook.newWorksheet("About"), 0, "Made by", "us");
            Worksheet totals = workbook.newWorksheet("Totals");
            row(totals, 0, "December");
            row(totals, 2, "Video ID", "Views", "Title", "Country");
            row(totals, 3, 7, 5_000_001_234L, "Phở", "VN");
            totals.style(3, 0).format("000").set();
            totals.style(3, 1).format("#,##0 \"days\"").set();
            row(totals, 4, "-b", 12.000000000000002);
            row(totals, 5, 7.25E18, 0);
            row(totals, 6, "Total", 5_000_001_246L);
            row(totals, 8, "Day", "Users");
            row(totals, 9, 1, 50);
            row(workbook.newWorksheet("Old"), 0, "videoId", "views");
        });
        Imported imported = Imported.with(file);
        assertThat(imported.commands())
                .isEqualTo(Imported.of("videoId,views,title,country\n007,5000001234,Phở,VN\n-b,12,,")
                        .commands());
        assertThat(imported.faults()).singleElement().asString().contains("line 6", "rewritten as a number");
        assertThat(Imported.with(file, "--sheet=Old").commands()).isEmpty();
        assertThatThrownBy(() -> Imported.with(file, "--sheet=New")).hasMessageContaining("\"Totals\", \"Old\"");
        assertThatThrownBy(() -> Imported.with(Arrays.copyOf(file, file.length / 2)))
                .isInstanceOf(UncheckedIOException.class);
    }

    @Test
    void datesAndLengthsAreReadByTheirValuesNotTheirLooks() throws IOException {
        byte[] file = workbook(workbook -> {
            Worksheet log = workbook.newWorksheet("Log");
            row(log, 0, "video", "date", "time", "watchedSec");
            row(log, 1, "split", null, 0.5, 45 / 86_400.0);
            log.value(1, 1, LocalDate.of(2024, 2, 1));
            log.style(1, 1).format("mm/dd/yy").set();
            log.style(1, 2).format("h:mm AM/PM").set();
            log.style(1, 3).format("[h]:mm:ss").set();
            row(log, 2, "whole", null, null, 30.125);
            log.value(2, 2, LocalDateTime.of(2024, 2, 1, 13, 5, 7));
            log.style(2, 2).format("[$-409]d-mmm").set();
            row(log, 3, "brief", null, 1_700_000_000, 29.125);
        });
        Imported imported = Imported.with(file);
        assertThat(imported.faults()).isEmpty();
        assertThat(imported.logged())
                .containsExactly("split world 2024-02-01T12:00:00Z", "whole world 2024-02-01T13:05:07Z");
    }
}

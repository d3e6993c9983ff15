package io.podium.transfer.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.podium.core.VideoId;
import io.podium.core.log.Commands;
import io.podium.core.proto.BackupProto.BackupChunk;
import io.podium.core.proto.BackupProto.BackupHeader;
import io.podium.core.proto.ViewsProto.DayViews;
import io.podium.core.proto.ViewsProto.SavedDays;
import io.podium.transfer.TransferException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BackupFileTest {
    private static final List<BackupChunk> CHUNKS = List.of(
            BackupChunk.newBuilder()
                    .setHeader(BackupHeader.newBuilder().setId(7))
                    .build(),
            BackupChunk.newBuilder()
                    .addCommands(Commands.on(VideoId.of("=cats"))
                            .setSavedDays(SavedDays.newBuilder()
                                    .setCounted(DayViews.newBuilder()
                                            .addAllDays(List.of(20_001, 20_000))
                                            .addAllCountries(List.of(0, 0))
                                            .addAllViews(List.of(1L, 2L)))
                                    .setRolledUp(DayViews.newBuilder()
                                            .addDays(20_000)
                                            .addCountries(0)
                                            .addViews(40))))
                    .build(),
            BackupChunk.newBuilder().setEnd(true).build());

    @Test
    void aBackupThatIsCutAnywhereIsRefusedAndOneWithAFlippedBitNeverReadsAsAnother() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (BackupFile.Writer file = new BackupFile.Writer(bytes)) {
            file.write(CHUNKS.get(0));
            file.write(CHUNKS.get(1));
        }
        byte[] whole = bytes.toByteArray();
        assertThat(read(whole)).isEqualTo(CHUNKS);
        for (int at = 0; at < whole.length; at++) {
            byte[] cut = Arrays.copyOf(whole, at);
            assertThatThrownBy(() -> read(cut)).as("cut at %d", at).isInstanceOf(TransferException.class);
            byte[] flipped = whole.clone();
            flipped[at] ^= (byte) (1 << at % 8);
            try {
                assertThat(read(flipped)).as("flipped at %d", at).isEqualTo(CHUNKS);
            } catch (TransferException refused) {
                assertThat(refused).hasMessageMatching(".*(damaged|cut short|not a backup|another format).*");
            }
        }
    }

    @Test
    void aDailyExportHasOneRowForEachDayVideoAndCountry(@TempDir Path folder) throws IOException {
        StringWriter csv = new StringWriter();
        try (DailyExport export = new DailyExport(folder)) {
            CHUNKS.forEach(export::add);
            export.writeTo(csv);
        }
        assertThat(csv).hasToString("date,videoId,country,views\n2024-10-04,'=cats,,42\n2024-10-05,'=cats,,1\n");
    }

    private static List<BackupChunk> read(byte[] file) throws IOException {
        List<BackupChunk> chunks = new ArrayList<>();
        BackupFile.read(new ByteArrayInputStream(file), chunks::add);
        return chunks;
    }
}

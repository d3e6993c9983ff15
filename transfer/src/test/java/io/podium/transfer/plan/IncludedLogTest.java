package io.podium.transfer.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.podium.transfer.read.InputFile;
import io.podium.transfer.read.InputTable;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IncludedLogTest {
    @TempDir
    Path folder;

    private InputTable table(String name, String text) throws IOException {
        return InputTable.open(
                new InputFile(Files.writeString(folder.resolve(name), text), StandardCharsets.UTF_8),
                Imported.readOptions());
    }

    @Test
    void baselinePlusLogIsTheTotal() throws IOException {
        InputTable log = table("log", """
                videoId,country,sessionId,viewedAt,watchedSec
                same,VN,s,1700000000,45
                same,VN,s,1700000010,45
                same,VN,t,1700000010,5
                same,VN,,1700000010,45
                same,,u,1700000000,45
                no-countries,VN,s,1700000000,45
                only-countries,,s,1700000000,45
                short,,s,1700000000,45
                short,,t,1700000000,45
                only-logged,,s,1700000000,45
                """);
        InputTable totals = table("totals", """
                videoId,country,views
                same,VN,100
                same,,10
                no-countries,,50
                only-countries,US,5
                only-countries,VN,9
                short,,1
                not-logged,,7
                """);
        ImportOptions options = Imported.options(null, null, "", false);
        Imported loaded = new Imported(new ArrayList<>(), new ArrayList<>(), List.of(), new RowCounts(fault -> {}));

        try (ImportPlan views = ImportPlan.check(log, options, new RowCounts(fault -> {}), bytes -> {});
                ImportPlan baselines =
                        ImportPlan.checkIncluding(views, totals, options, loaded.counts(), bytes -> {})) {
            views.leaveOutImported(asked -> new BitSet());
            views.load(loaded.commands()::add, loaded.views()::add);
            baselines.load(loaded.commands()::add, loaded.views()::add);
        }

        assertThat(loaded.views()).hasSize(8);
        assertThat(loaded.baselines())
                .containsExactlyInAnyOrder(
                        "same VN 98",
                        "same world 9",
                        "no-countries world 49",
                        "only-countries US 5",
                        "only-countries VN 8",
                        "short world 0",
                        "not-logged world 7");
        assertThat(String.join("\n", loaded.counts().notes()))
                .contains("off the totals: 6.", "about countries: 1.", "the log's count: 2.");
    }
}

package io.podium.counter;

import static org.assertj.core.api.Assertions.assertThat;

import io.podium.core.Country;
import io.podium.core.View;
import io.podium.core.log.BackupChunks;
import io.podium.core.log.ViewBatches;
import io.podium.core.proto.BackupProto.BackupChunk;
import io.podium.core.proto.BackupProto.BackupHeader;
import io.podium.core.proto.BackupProto.BackupPage;
import io.podium.core.proto.BackupProto.BackupQuestion;
import io.podium.core.proto.QueriesProto.Query;
import io.podium.core.proto.QueriesProto.VoidsQuestion;
import io.podium.counter.model.HistoryRules;
import io.podium.counter.sim.PlainNode;
import io.podium.counter.sim.RandomHistory;
import io.podium.counter.sim.Simulation;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A simulated counter is backed up and restored, and its successor is held against the same recount. */
class BackupTest {
    @ParameterizedTest
    @CsvSource({"1, 2, 6, UTC", "2, 4, 3, Asia/Kolkata"})
    void aRestoreOnOtherPartitionsCarriesOnAsIfNothingHadHappened(long seed, int before, int after, ZoneId zone) {
        Random random = new Random(seed + Long.getLong("podium.test.seed", 0));
        HistoryRules days = new HistoryRules(() -> zone, 0);
        try (Simulation old =
                new Simulation(Simulation.with(Simulation.rules(before, 5, 3, 20), days), PlainNode::new)) {
            RandomHistory history = new RandomHistory(old, random, () -> {});
            history.play(Duration.ofDays(33));
            old.run(Duration.ofMinutes(1));
            List<BackupChunk> backup = backUp(old);

            try (Simulation next = old.successor(Simulation.with(Simulation.rules(after, 5, 3, 20), days))) {
                restore(backup.subList(0, backup.size() / 2), next);
                ExactListsTest.restartAll(next);
                restore(backup, next);
                next.run(Duration.ofMinutes(1));
                next.checkFromNowOn();
                Query voids = Query.newBuilder()
                        .setVoids(VoidsQuestion.getDefaultInstance())
                        .build();
                assertThat(next.ask(voids).getVoidsList())
                        .isNotEmpty()
                        .isEqualTo(old.ask(voids).getVoidsList());

                next.run(Duration.ofMinutes(1));
                HistoryTest.Historians readers = new HistoryTest.Historians(next, random);
                history.moveTo(next, readers::visit);
                history.play(Duration.ofDays(32));
                readers.assertEveryChartCatchesUp();
                assertThat(next.listsChecked()).isGreaterThan(200);
                assertThat(readers.seriesRead).isGreaterThan(50);
            }
        }
    }

    /** The views that are logged after its instant are only in the old counter, and nobody recounts them. */
    private static List<BackupChunk> backUp(Simulation world) {
        BackupHeader header = world.ask(BackupQuestion.newBuilder()).getBackup().getHeader();
        BackupQuestion.Builder question =
                BackupQuestion.newBuilder().setId(header.getId()).setAction(BackupQuestion.Action.AWAIT);
        assertThat(world.ask(question).getPending()).isTrue();
        world.pass(Duration.ofSeconds(30));
        View late = new View(RandomHistory.id(0), 1, Country.WORLD, world.nowMillis());
        world.checkNoMore();
        world.log(world.rules().partitioner().partitionOf(late), ViewBatches.encode(List.of(late)), world.nowMillis());
        world.run(Duration.ofMinutes(1));
        assertThat(world.ask(question).getPending()).isFalse();

        List<BackupChunk> chunks = new ArrayList<>();
        for (int source = 0; source < 2 * header.getPartitions(); source++) {
            question.setAction(BackupQuestion.Action.READ).setSource(source).setPage(0);
            for (boolean more = true; more; question.setPage(question.getPage() + 1)) {
                BackupPage page = world.ask(question).getBackup();
                assertThat(world.ask(question).getBackup())
                        .as("a page that is read again")
                        .isEqualTo(page);
                chunks.addAll(page.getChunksList());
                more = page.getMore();
            }
        }
        return chunks;
    }

    private static void restore(List<BackupChunk> chunks, Simulation world) {
        for (int i = 0; i < chunks.size(); i++) {
            BackupChunk chunk = chunks.get(i).toBuilder().setSequence(i + 1).build();
            BackupChunks.partitionsOf(chunk, world.rules().partitioner())
                    .forEach(partition -> world.log(partition, ViewBatches.encodeRestored(chunk), world.nowMillis()));
            world.tick(node -> true);
        }
    }
}

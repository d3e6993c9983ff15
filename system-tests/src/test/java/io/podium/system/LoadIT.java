package io.podium.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.podium.system.kit.Http;
import io.podium.system.kit.Playback;
import io.podium.system.kit.PodiumProcess;
import io.podium.system.kit.Release;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

@Isolated
class LoadIT {
    @Test
    void loadFindsExactListsOnAnInstallationThatHoldsOtherViews(@TempDir Path folder) {
        Release podium = Release.built(folder).withTwoPartitions();
        try (PodiumProcess run = podium.start("run", "--port=0")) {
            Http http = run.awaitUrl();
            http.post(List.of(Playback.of("cats", "s1", "AD", Instant.now())));
            Release client = podium.with("PODIUM_URL", http.url());

            String report = client.output(
                    "load", "--rate=300", "--warm-up=1s", "--duration=3s", "--videos=2000", "--prefill-catalogue");

            assertThat(report).contains("exact: 1,255 checked", "0 views left unsent", "freshness");
            assertThat(client.refusal("load", "--prefill-hour=10")).contains("400", "viewedAt must be at most 2d ago");
            assertThat(client.refusal("load", "--skew=NaN")).contains("--skew must be from 0 to 4");
        }
    }
}

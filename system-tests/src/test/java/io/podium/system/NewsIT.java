package io.podium.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.podium.news.common.source.FeedsFile;
import io.podium.system.kit.Http;
import io.podium.system.kit.Newspapers;
import io.podium.system.kit.PodiumProcess;
import io.podium.system.kit.Release;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code podium run --feeds} with its embedded database, and the news commands. */
@Order(6)
class NewsIT {
    @Test
    void aFileOfFeedsGivesAFeedThatSurvivesSigkill(@TempDir Path folder) throws IOException {
        Release podium = Release.built(folder);
        try (Newspapers papers = new Newspapers(2)) {
            papers.publish();
            Files.writeString(folder.resolve("feeds.txt"), papers.feedsFile() + papers.feedUrl(404));
            try (PodiumProcess run = podium.start(
                    "run",
                    "--port=0",
                    "--feeds=feeds.txt",
                    "--podium.partitions=2",
                    "--podium.news.allowed-hosts=127.0.0.1",
                    "--podium.news.fetch-timeout=3s",
                    "--podium.news.crawler.min-interval=1s",
                    "--podium.news.crawler.max-interval=1s")) {
                papers.awaitIn(run.awaitUrl());
                String reader =
                        "Bearer " + podium.output("news", "token", "reader").strip();
                assertThat(Http.send(run.awaitUrl()
                                        .request("/v1/me/follows")
                                        .header("Authorization", reader)
                                        .PUT(BodyPublishers.ofString("{\"topics\":[\"thoi-su\"]}")))
                                .statusCode())
                        .isEqualTo(200);

                run.kill();
                papers.publish();
                run.start();

                Http http = run.awaitUrl();
                papers.awaitIn(http);
                assertThat(Http.send(http.request("/v1/me/follows").header("Authorization", reader))
                                .body())
                        .contains("thoi-su");
                Release client = podium.with("PODIUM_URL", http.url());
                assertThat(client.output("news", "sources"))
                        .containsPattern("failing +never .*/404 .*answered 404")
                        .contains("3 sources");
                Path exported =
                        Files.writeString(folder.resolve("feeds.opml"), client.output("news", "sources", "--opml"));
                assertThat(FeedsFile.read(exported))
                        .containsExactlyInAnyOrderElementsOf(FeedsFile.read(folder.resolve("feeds.txt")));
                run.stop();
                assertThat(podium.loggedErrors()).isEmpty();
            }
        }
    }
}

package io.podium.cli.run;

import io.podium.cli.admin.TokenFile;
import io.podium.cli.launch.Launch;
import io.podium.cli.launch.Lifetime;
import io.podium.cli.launch.Service;
import io.podium.cli.news.DemoNews;
import io.podium.news.api.reader.AuthSettings;
import io.podium.news.api.reader.ReaderTokens;
import io.podium.news.common.NewsSettings;
import io.podium.news.common.db.DatabaseSettings;
import io.podium.news.common.db.SourceTable;
import io.podium.news.crawler.poll.CrawlerSettings;
import io.podium.news.stories.persist.StoriesSettings;
import java.io.PrintWriter;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ConfigurableApplicationContext;

/** What {@code podium run} does more when news is on. */
final class NewsNode {
    private static final String DATABASE = "podium.news.database.url";

    private final Launch launch;
    private @Nullable DemoNews demo;

    private NewsNode(Launch launch) {
        this.launch = launch;
    }

    /** Naming feeds or a database on the command line turns news on, too. */
    static Optional<NewsNode> ifEnabled(Launch launch) {
        if (!launch.settings(NewsSettings.class).enabled()) {
            return Optional.empty();
        }
        // A mistake in the file is told before the broker has been waited for.
        launch.settings(CrawlerSettings.class).readFeeds();
        launch.add(Service.NEWS);
        // No other instance waits for this one, and the charts must not wait for the clusterer's window.
        launch.setDefault("management.endpoint.health.group.readiness.exclude", "storiesWindow");
        return Optional.of(new NewsNode(launch));
    }

    void prepare(DataFolder folder) {
        if (!launch.isSet(DATABASE)) {
            launch.override(DATABASE, DatabaseSettings.embeddedIn(folder.root()));
        }
        boolean signsTokens = !launch.isSet("podium.news.auth.issuer") || launch.isSet("podium.news.auth.client-id");
        if (signsTokens && !launch.isSet(TokenFile.NEWS_SECRET.setting())) {
            launch.override(TokenFile.NEWS_SECRET.setting(), TokenFile.NEWS_SECRET.keepIn(folder.root()));
        }
        // The repeats and the active videos of the charts may take most of the rest.
        launch.setDefault(
                "podium.news.stories.window-articles",
                StoriesSettings.articlesIn(Runtime.getRuntime().maxMemory() / 4));
        launch.setDefault("podium.news.database.connections", 20);
    }

    /** The made-up publishers are routes of this process, so the crawler must be let in to it. */
    void prepareDemo(URI self) {
        demo = new DemoNews(self);
        List<String> allowed =
                new ArrayList<>(launch.settings(NewsSettings.class).allowedHosts());
        allowed.add(self.getHost() + ":" + self.getPort());
        launch.override("podium.news.allowed-hosts", String.join(",", allowed));
        if (!launch.isSet("podium.news.crawler.feeds")) {
            launch.setDefault("podium.news.crawler.min-interval", "10s");
            launch.setDefault("podium.news.crawler.domain-requests-per-minute", 600);
        }
    }

    void addDemoRoutes(ConfigurableApplicationContext context) {
        if (demo != null) {
            context.getBeanFactory().registerSingleton("demoPublishers", demo.routes());
        }
    }

    void startDemo(ConfigurableApplicationContext context, Lifetime lifetime) {
        if (demo != null) {
            lifetime.own(demo);
            demo.start(context.getBean(SourceTable.class));
        }
    }

    void announce(String url, PrintWriter out) {
        out.println("News is at " + url + "/news");
        AuthSettings auth = launch.settings(AuthSettings.class);
        if (demo != null && !auth.secret().isEmpty()) {
            out.println("Sign in as a demo reader: " + url + "/news#token="
                    + ReaderTokens.issue(auth, "demo", Instant.now().plus(Duration.ofDays(1))));
        }
        out.println();
    }
}

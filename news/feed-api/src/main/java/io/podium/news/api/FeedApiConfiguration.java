package io.podium.news.api;

import static io.podium.platform.web.Routes.byMethod;
import static io.podium.platform.web.Routes.read;
import static org.springframework.http.HttpMethod.DELETE;
import static org.springframework.http.HttpMethod.GET;
import static org.springframework.http.HttpMethod.POST;
import static org.springframework.http.HttpMethod.PUT;

import io.micrometer.core.instrument.MeterRegistry;
import io.podium.news.api.admin.AdminArticles;
import io.podium.news.api.admin.AdminSources;
import io.podium.news.api.admin.AdminStories;
import io.podium.news.api.click.Clicks;
import io.podium.news.api.click.Redirects;
import io.podium.news.api.feed.ArticleLinks;
import io.podium.news.api.feed.Feeds;
import io.podium.news.api.feed.ListingWarmer;
import io.podium.news.api.feed.Listings;
import io.podium.news.api.feed.MostRead;
import io.podium.news.api.feed.SourceDirectory;
import io.podium.news.api.feed.StoryCards;
import io.podium.news.api.feed.StoryPages;
import io.podium.news.api.image.Images;
import io.podium.news.api.reader.AuthSettings;
import io.podium.news.api.reader.CandidateStories;
import io.podium.news.api.reader.CodeFlow;
import io.podium.news.api.reader.ForYou;
import io.podium.news.api.reader.IdentityProvider;
import io.podium.news.api.reader.ReadFilters;
import io.podium.news.api.reader.ReaderAccount;
import io.podium.news.api.reader.ReaderEvents;
import io.podium.news.api.reader.Readers;
import io.podium.news.api.reader.SignIn;
import io.podium.news.api.share.GuardedDatabase;
import io.podium.news.api.share.MemorySharedStore;
import io.podium.news.api.share.RedisSharedStore;
import io.podium.news.api.share.SharedStore;
import io.podium.news.common.NewsConfiguration;
import io.podium.news.common.NewsNamespace;
import io.podium.news.common.db.Database;
import io.podium.news.common.db.SourceTable;
import io.podium.news.common.fetch.Fetcher;
import io.podium.news.common.web.Workers;
import io.podium.platform.client.ClientSettings;
import io.podium.platform.kafka.KafkaSettings;
import io.podium.platform.kafka.Namespace;
import io.podium.platform.lists.RedisSettings;
import io.podium.platform.viewlog.LogSettings;
import io.podium.platform.web.AdminSettings;
import io.podium.platform.web.DirectRoute;
import io.podium.platform.web.WebFiles;
import java.io.IOException;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.annotation.Order;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.ServerResponse;
import org.springframework.web.server.WebFilter;

/** The feed API: its parts, and every route. */
@Configuration(proxyBeanMethods = false)
@Import(NewsConfiguration.class)
@EnableConfigurationProperties({AuthSettings.class, ClientSettings.class, LogSettings.class})
public class FeedApiConfiguration {
    /** What the routes read stories through. The builders have threads of their own, so no load of readers stalls them. */
    record FeedParts(
            GuardedDatabase queries,
            ArticleLinks links,
            StoryCards cards,
            Listings listings,
            SourceDirectory directory,
            Feeds feeds,
            MostRead mostRead,
            Workers workers,
            ExecutorService builders,
            ListingWarmer warmer)
            implements AutoCloseable {
        @Override
        public void close() {
            warmer.close();
            builders.shutdown();
            workers.close();
        }
    }

    @Bean
    SharedStore sharedStore(NewsNamespace namespace, RedisSettings redis) {
        return redis.isSet() ? new RedisSharedStore(namespace.name(), redis) : new MemorySharedStore();
    }

    @Bean
    FeedParts newsFeedParts(
            Database database,
            SourceTable sources,
            SharedStore store,
            NewsConfiguration.ClickLists clicks,
            Clock clock,
            MeterRegistry meters) {
        Workers workers = new Workers("feeds", 24, 1000, Duration.ofSeconds(6));
        // Each list has at most one build waiting, which bounds the queue.
        ExecutorService builders =
                Executors.newFixedThreadPool(4, new CustomizableThreadFactory("podium-feed-builder-"));
        GuardedDatabase queries = new GuardedDatabase(database);
        ArticleLinks links = new ArticleLinks(queries);
        StoryCards cards = new StoryCards(queries, links, clock);
        Listings listings = new Listings(cards, store, builders, clock, meters);
        SourceDirectory directory = new SourceDirectory(queries, sources, builders, clock);
        return new FeedParts(
                queries,
                links,
                cards,
                listings,
                directory,
                new Feeds(listings, cards, directory, workers),
                new MostRead(clicks.store(), cards, builders, clock),
                workers,
                builders,
                new ListingWarmer(directory, listings));
    }

    @Bean
    Clicks newsClicks(
            NewsNamespace namespace,
            KafkaSettings kafka,
            LogSettings log,
            ClientSettings clients,
            Database database,
            Clock clock,
            MeterRegistry meters) {
        return new Clicks(
                Namespace.open(namespace.clicks(), kafka),
                log,
                clients,
                database.readers().clickSalt(),
                clock,
                meters);
    }

    @Bean
    DirectRoute feedRoute(FeedParts parts) {
        return DirectRoute.read("/v1/feed", parts.feeds()::feed);
    }

    @Bean
    Images newsImages(FeedParts parts, Fetcher fetcher) {
        return new Images(parts.links(), fetcher, parts.workers());
    }

    @Bean
    RouterFunction<ServerResponse> newsPublicRoutes(FeedParts parts, Clicks clicks, Images images, Clock clock) {
        StoryPages stories = new StoryPages(parts.queries(), parts.cards(), parts.links(), parts.workers(), clock);
        return read("/v1/feed/most-read", parts.mostRead()::answer)
                .and(read("/v1/stories/{id}", stories::story))
                .and(read("/v1/stories", stories::several))
                .and(read("/v1/topics", parts.directory()::topics))
                .and(read("/v1/sources", parts.directory()::sources))
                .and(read("/r/{id}", new Redirects(parts.links(), clicks, parts.workers())::follow))
                .and(read("/img/{id}", images::image));
    }

    @Bean
    RouterFunction<ServerResponse> newsReaderRoutes(
            FeedParts parts, SourceTable sources, SharedStore store, Clicks clicks, Clock clock, MeterRegistry meters) {
        Readers readers = new Readers(parts.queries(), sources);
        ReadFilters filters = new ReadFilters(parts.queries(), store, clock);
        CandidateStories candidates = new CandidateStories(parts.listings(), parts.mostRead(), parts.cards());
        ForYou forYou = new ForYou(
                new ForYou.Parts(readers, filters, candidates, parts.directory(), store),
                parts.feeds(),
                clicks,
                parts.workers(),
                clock,
                meters);
        ReaderAccount account = new ReaderAccount(readers, filters, store, parts.workers());
        ReaderEvents events = new ReaderEvents(parts.cards(), clicks, readers, filters, parts.workers(), clock);
        return read("/v1/feed/for-you", forYou::answer)
                .and(byMethod("/v1/me/follows", Map.of(GET, account::follows, PUT, account::follow)))
                .and(byMethod("/v1/me", Map.of(DELETE, account::erase)))
                .and(byMethod("/v1/events", Map.of(POST, events::post)));
    }

    @Bean
    RouterFunction<ServerResponse> newsAdminRoutes(
            FeedParts parts, Database database, SourceTable all, AdminSettings admin) {
        AdminSources sources = new AdminSources(all, parts.workers());
        AdminArticles articles = new AdminArticles(database, parts.workers());
        AdminStories stories = new AdminStories(database, parts.cards(), parts.feeds(), parts.workers());
        return byMethod("/v1/admin/sources", Map.of(GET, sources::list, POST, sources::add))
                .and(byMethod("/v1/admin/sources/{id}", Map.of(DELETE, sources::remove)))
                .and(read("/v1/admin/articles", articles::list))
                .and(byMethod("/v1/admin/articles/{id}", Map.of(DELETE, articles::takeDown)))
                .and(read("/v1/admin/stories", stories::list))
                .and(byMethod("/v1/admin/stories/{id}/merge", Map.of(POST, stories::merge)))
                .and(byMethod("/v1/admin/stories/{id}/split", Map.of(POST, stories::split)))
                .filter(admin.guard());
    }

    @Bean
    RouterFunction<ServerResponse> newsPage() throws IOException {
        return new WebFiles("/podium-news-web/")
                .routes()
                .and(read(
                        "/news/",
                        request -> ServerResponse.permanentRedirect(URI.create("../news"))
                                .build()));
    }

    @Bean
    @Order(-1)
    WebFilter signedInPreflights() {
        return SignIn::widenPreflight;
    }

    @Bean
    IdentityProvider identityProvider(AuthSettings settings) {
        return new IdentityProvider(settings.issuer());
    }

    @Bean
    SignIn signIn(AuthSettings settings, IdentityProvider provider) {
        return new SignIn(settings, provider);
    }

    @Bean
    CodeFlow codeFlow(AuthSettings settings, IdentityProvider provider, Clock clock) {
        return new CodeFlow(settings, provider, clock);
    }

    @Bean
    RouterFunction<ServerResponse> newsSignInRoutes(CodeFlow flow) {
        return byMethod("/v1/me/sign-in", Map.of(POST, flow::begin))
                .and(byMethod("/v1/me/session", Map.of(POST, flow::finish)));
    }

    /** Stays up through an outage, so that the instances that hold lists go on getting requests. */
    @Bean
    HealthIndicator feedsHealthIndicator(FeedParts parts) {
        return () -> (parts.listings().topAge().isPresent() ? Health.up() : Health.outOfService()).build();
    }
}

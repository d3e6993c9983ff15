package io.podium.news.api.reader;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import com.google.protobuf.InvalidProtocolBufferException;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.podium.core.Country;
import io.podium.news.api.click.Clicks;
import io.podium.news.api.feed.FeedOrder;
import io.podium.news.api.feed.Feeds;
import io.podium.news.api.feed.SourceDirectory;
import io.podium.news.api.http.FeedCursor;
import io.podium.news.api.http.NewsRequests;
import io.podium.news.api.http.NewsResponses;
import io.podium.news.api.share.SharedStore;
import io.podium.news.common.proto.NewsProto.Card;
import io.podium.news.common.proto.NewsProto.Pick;
import io.podium.news.common.proto.NewsProto.Selection;
import io.podium.news.common.proto.NewsProto.Selections;
import io.podium.news.common.text.Ids;
import io.podium.news.common.web.Workers;
import io.podium.platform.web.Parameters;
import io.podium.platform.web.Problem;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.springframework.http.HttpStatus;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;
import tools.jackson.databind.node.ObjectNode;

/**
 * {@code GET /v1/feed/for-you}. Only the order is cached: each page takes its stories as they are now.
 *
 * <p>The cached order names the follows that it was built from, so changed follows need no invalidation that could be lost.
 */
public final class ForYou {
    private static final Duration CACHED = Duration.ofMinutes(5);
    private static final Duration PAGEABLE = Duration.ofMinutes(30);
    /** So that a second tab does not expire the first one's cursor. */
    private static final int ORDERS_KEPT = 3;

    /** What ranking draws on. */
    public record Parts(
            Readers readers,
            ReadFilters filters,
            CandidateStories candidates,
            SourceDirectory directory,
            SharedStore store) {}

    private final Parts parts;
    private final Feeds feeds;
    private final Clicks clicks;
    private final Workers workers;
    private final Clock clock;
    private final Timer ranking;
    private final Map<String, Counter> outcomes;

    public ForYou(Parts parts, Feeds feeds, Clicks clicks, Workers workers, Clock clock, MeterRegistry meters) {
        this.parts = parts;
        this.feeds = feeds;
        this.clicks = clicks;
        this.workers = workers;
        this.clock = clock;
        this.ranking = Timer.builder("podium.news.ranking")
                .description("Gathering and ranking one reader's candidates")
                .serviceLevelObjectives(LongStream.of(1, 2, 5, 10, 25, 50, 200)
                        .mapToObj(Duration::ofMillis)
                        .toArray(Duration[]::new))
                .register(meters);
        this.outcomes = Stream.of("personal", "fallback")
                .collect(toMap(name -> name, name -> meters.counter("podium.news.personal.feeds", "outcome", name)));
    }

    public Mono<ServerResponse> answer(ServerRequest request) {
        int limit = NewsRequests.limit(new Parameters(request));
        Optional<FeedCursor> cursor = FeedCursor.of(new Parameters(request));
        Country asked = new Parameters(request).country();
        Country country = asked.isWorld() ? clicks.countryOf(NewsRequests.caller(request)) : asked;
        Mono<ObjectNode> fallback = Mono.defer(() -> feeds.top(cursor, limit)).map(ForYou::explainedAsTop);
        // A reader who began on the public feed goes on with it.
        boolean onPublicFeed = cursor.filter(at -> !at.personal()).isPresent();
        return SignIn.requiredReader()
                .flatMap(reader -> onPublicFeed
                        ? fallback
                        : workers.call(() -> page(reader, country, cursor, limit))
                                .onErrorResume(ForYou::isOutage, outage -> fallback))
                .flatMap(page -> {
                    requireNonNull(outcomes.get(page.path("personal").asBoolean() ? "personal" : "fallback"))
                            .increment();
                    return NewsResponses.confidential(HttpStatus.OK, page);
                });
    }

    private static boolean isOutage(Throwable failure) {
        return failure instanceof SharedStore.DownException
                || (failure instanceof Problem problem && problem.status().is5xxServerError());
    }

    private static ObjectNode explainedAsTop(ObjectNode page) {
        page.path("stories").forEach(story -> Reasons.explainAsTop((ObjectNode) story));
        return page.put("personal", false);
    }

    private ObjectNode page(String id, Country country, Optional<FeedCursor> cursor, int limit) {
        Readers.Reader reader = parts.readers().get(id);
        Predicate<Card> isRead = parts.filters().of(id);
        List<Selection> kept = selectionsOf(id);
        if (cursor.isPresent()) {
            Selection selection = kept.stream()
                    .filter(one -> one.getVersion() == cursor.get().version())
                    .findFirst()
                    .orElseThrow(FeedCursor::expired);
            return render(cursor.get(), selection, unread(selection, isRead), country, limit);
        }
        long basis = Ids.of(reader.follows() + country.code());
        if (!kept.isEmpty()
                && kept.get(0).getBasis() == basis
                && clock.millis() - kept.get(0).getBuiltMillis() < CACHED.toMillis()) {
            List<Optional<Card>> order = unread(kept.get(0), isRead);
            // A gap could put three of a kind in a row, and what was read says something new about the reader.
            if (!order.isEmpty() && order.stream().allMatch(Optional::isPresent)) {
                return render(new FeedCursor(true, kept.get(0).getVersion(), 0), kept.get(0), order, country, limit);
            }
        }
        Selection selection = select(reader, country, isRead).setBasis(basis).build();
        parts.store()
                .put(
                        key(id),
                        Selections.newBuilder()
                                .addSelections(selection)
                                .addAllSelections(
                                        kept.stream().limit(ORDERS_KEPT - 1).toList())
                                .build()
                                .toByteArray(),
                        PAGEABLE);
        return render(
                new FeedCursor(true, selection.getVersion(), 0), selection, unread(selection, isRead), country, limit);
    }

    private Selection.Builder select(Readers.Reader stored, Country country, Predicate<Card> isRead) {
        Timer.Sample sample = Timer.start();
        Readers.Reader reader =
                new Readers.Reader(stored.follows(), stored.interests().asOf(clock.millis()));
        List<Pick> picks = Ranker.rank(parts.candidates().gather(reader, country, isRead), reader);
        sample.stop(ranking);
        return Selection.newBuilder()
                .setVersion(ThreadLocalRandom.current().nextLong())
                .setBuiltMillis(clock.millis())
                .addAllPicks(picks);
    }

    private List<Optional<Card>> unread(Selection selection, Predicate<Card> isRead) {
        return parts
                .candidates()
                .cards()
                .inOrder(selection.getPicksList().stream().map(Pick::getStory).toList())
                .stream()
                .map(place -> place.filter(isRead.negate()))
                .toList();
    }

    private ObjectNode render(
            FeedCursor cursor, Selection selection, List<Optional<Card>> order, Country country, int limit) {
        Map<String, String> topicNames = parts.directory()
                .topics()
                .thenApply(SourceDirectory.TopicList::names)
                .exceptionally(missing -> Map.of())
                .join();
        List<Optional<Card>> shown = new FeedOrder(selection.getPicksList().stream()
                        .map(pick -> FeedOrder.place(pick.getStory(), pick.getFolded()))
                        .toList())
                .gather(order);
        List<Optional<Supplier<ObjectNode>>> stories = IntStream.range(0, shown.size())
                .mapToObj(place -> shown.get(place)
                        .<Supplier<ObjectNode>>map(card -> () -> Reasons.explain(
                                NewsResponses.story(card), selection.getPicks(place), card, topicNames, country)))
                .toList();
        return cursor.page(stories, limit).put("personal", true);
    }

    private List<Selection> selectionsOf(String id) {
        try {
            return Selections.parseFrom(parts.store().get(key(id)).orElse(new byte[0]))
                    .getSelectionsList();
        } catch (InvalidProtocolBufferException e) {
            return List.of();
        }
    }

    static String key(String reader) {
        return "for-you:" + reader;
    }
}

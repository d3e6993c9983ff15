package io.podium.news.api.reader;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.podium.news.api.click.Clicks;
import io.podium.news.api.feed.StoryCards;
import io.podium.news.api.http.NewsRequests;
import io.podium.news.api.http.NewsResponses;
import io.podium.news.api.share.SharedStore;
import io.podium.news.common.proto.NewsProto.Card;
import io.podium.news.common.text.Ids;
import io.podium.news.common.web.Workers;
import io.podium.platform.client.Caller;
import io.podium.platform.viewlog.LogUnavailableException;
import io.podium.platform.web.Problem;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.springframework.http.HttpStatus;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

/**
 * {@code POST /v1/events}. Anyone's clicks are counted; a signed-in reader's events also teach their interests and fill
 * their read filter. A batch can be sent again: the counter drops repeats, and a story teaches only until it is read.
 */
public record ReaderEvents(
        StoryCards cards, Clicks clicks, Readers readers, ReadFilters filters, Workers workers, Clock clock) {
    private static final int MAX_EVENTS = 100;
    private static final double LONGEST_READ_SECONDS = 120;

    private record Event(boolean click, long story, String session, double readSec) {
        /** From 0.5 for a glance to 3 for a click and two minutes. */
        double weight() {
            return (click ? 1 : 0.5) + Math.min(readSec, LONGEST_READ_SECONDS) / 60;
        }
    }

    private record RejectedEvent(int index, String code, String reason) {}

    public Mono<ServerResponse> post(ServerRequest request) {
        return NewsRequests.json(request).flatMap(body -> {
            List<Event> events = new ArrayList<>();
            List<RejectedEvent> rejected = new ArrayList<>();
            List<JsonNode> batch = batchIn(body);
            for (int i = 0; i < batch.size(); i++) {
                try {
                    events.add(event(batch.get(i)));
                } catch (IllegalArgumentException e) {
                    rejected.add(new RejectedEvent(i, "invalid", String.valueOf(e.getMessage())));
                }
            }
            if (events.isEmpty() && !rejected.isEmpty()) {
                throw Problem.badRequest("No event is valid. The first: "
                                + rejected.get(0).reason())
                        .with("rejected", rejected);
            }
            return SignIn.reader()
                    .singleOptional()
                    .flatMap(reader -> workers.call(() -> take(events, reader, NewsRequests.caller(request))))
                    .flatMap(logged -> Mono.fromFuture(logged, true))
                    .onErrorMap(
                            failure -> failure instanceof SharedStore.DownException
                                    || failure instanceof LogUnavailableException,
                            failure -> Problem.unavailable(
                                    "Kafka or Redis does not answer. Send the batch again.", Duration.ofSeconds(2)))
                    .flatMap(accepted -> NewsResponses.confidential(
                            HttpStatus.ACCEPTED,
                            NewsResponses.object()
                                    .put("accepted", accepted)
                                    .put("ignored", events.size() - accepted)
                                    .putPOJO("rejected", rejected)));
        });
    }

    private static List<JsonNode> batchIn(JsonNode body) {
        JsonNode events = body.has("events") ? body.path("events") : body;
        if (events.isArray() && events.size() > MAX_EVENTS) {
            throw new Problem(HttpStatus.CONTENT_TOO_LARGE, "A batch must have at most " + MAX_EVENTS + " events.");
        }
        return events.isArray() ? events.valueStream().toList() : List.of(events);
    }

    private static Event event(JsonNode event) {
        String type = event.path("type").asString("");
        String session = event.path("sessionId").asString("");
        double readSec = event.hasNonNull("readSec")
                ? (event.path("readSec").isNumber() ? event.path("readSec").asDouble(-1) : -1)
                : 0;
        Optional<Long> story = Ids.parse(event.path("storyId").asString(""));
        require(type.equals("view") || type.equals("click"), "type must be view or click.");
        require(story.isPresent(), "storyId must be the id of a story.");
        require(
                !session.isEmpty() && session.length() <= Clicks.MAX_SESSION_CHARACTERS,
                "sessionId must have 1 to " + Clicks.MAX_SESSION_CHARACTERS + " characters.");
        require(readSec >= 0, "readSec must be a number, 0 or more.");
        return new Event(type.equals("click"), story.orElseThrow(), session, readSec);
    }

    private static void require(boolean holds, String rule) {
        if (!holds) {
            throw new IllegalArgumentException(rule);
        }
    }

    /** Gives how many events name a story that exists, once Kafka has their clicks. */
    private CompletableFuture<Integer> take(List<Event> events, Optional<String> reader, Caller caller) {
        Map<Long, Card> stories =
                cards.current(events.stream().map(Event::story).toList());
        List<Event> known = events.stream()
                .filter(event -> stories.containsKey(event.story()))
                .toList();
        Function<Event, Card> storyOf = event -> requireNonNull(stories.get(event.story()));
        CompletableFuture<Void> logged = clicks.record(
                caller,
                known.stream()
                        .filter(Event::click)
                        .map(event -> new Clicks.Click(storyOf.apply(event).getId(), event.session()))
                        .toList());
        reader.ifPresent(id ->
                learn(id, known.stream().collect(toMap(storyOf, Event::weight, Math::max, HashMap::new))));
        return logged.thenApply(done -> known.size());
    }

    private void learn(String reader, Map<Card, Double> weights) {
        weights.keySet().removeIf(filters.of(reader));
        if (weights.isEmpty()) {
            return;
        }
        readers.change(
                reader,
                before -> {
                    Interests interests = before.interests().asOf(clock.millis());
                    for (Map.Entry<Card, Double> read : weights.entrySet()) {
                        interests = interests.after(read.getKey(), read.getValue());
                    }
                    return new Readers.Reader(before.follows(), interests);
                },
                database -> filters.add(
                        database.readFilters(),
                        reader,
                        weights.keySet().stream().map(Card::getId).toList()));
    }
}

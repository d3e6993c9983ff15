package io.podium.ingest.admit;

import io.micrometer.core.instrument.MeterRegistry;
import io.podium.ingest.admit.PostOutcome.Recorded;
import io.podium.ingest.admit.PostOutcome.Refusal;
import io.podium.ingest.admit.PostOutcome.Refused;
import io.podium.ingest.admit.PostOutcome.Rejection;
import io.podium.ingest.admit.ViewRules.Context;
import io.podium.ingest.parse.BadBodyException;
import io.podium.ingest.parse.PostedView;
import io.podium.ingest.parse.ViewsParser;
import io.podium.platform.client.Caller;
import io.podium.platform.client.ClientSettings;
import io.podium.platform.client.Countries;
import io.podium.platform.client.Crawlers;
import io.podium.platform.client.RateLimiter;
import io.podium.platform.viewlog.LogUnavailableException;
import io.podium.platform.viewlog.ViewLog;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.springframework.http.HttpHeaders;

/** Everything that {@code POST /v1/views} does between having a body and having an answer. It never blocks. */
public final class ViewRecorder {
    private final ViewLog log;
    private final Clock clock;
    private final ViewRules rules;
    private final Countries countries;
    private final Crawlers crawlers;
    private final RateLimiter rateLimiter;
    private final IngestMetrics metrics;

    public ViewRecorder(ViewLog log, RuleSettings rules, ClientSettings clients, Clock clock, MeterRegistry registry) {
        this.log = log;
        this.clock = clock;
        this.rules = new ViewRules(rules, log::sessionKey);
        this.countries = new Countries(clients);
        this.crawlers = new Crawlers(clients);
        this.rateLimiter = new RateLimiter(clients, clock);
        this.metrics = new IngestMetrics(registry);
    }

    public CompletableFuture<PostOutcome> record(byte[] body, Caller caller) {
        Duration wait = rateLimiter.enter(caller);
        if (!wait.isZero()) {
            return refuse(new Refused(Refusal.RATE_LIMITED, "This client is sending views too fast.", wait, List.of()));
        }
        HttpHeaders headers = caller.headers();
        Context context = new Context(clock.millis(), countries.locate(caller), crawlers.isCrawler(caller));
        List<PostedView> posted;
        try {
            posted = ViewsParser.parse(
                    body, headers.getFirst(HttpHeaders.CONTENT_TYPE), headers.getFirst(HttpHeaders.CONTENT_ENCODING));
        } catch (BadBodyException e) {
            return refuse(refusalFor(e));
        }
        rateLimiter.settle(caller, posted.size());

        Verdicts verdicts = new Verdicts(posted.size());
        for (PostedView view : posted) {
            verdicts.add(rules.judge(view, context));
        }
        return log.append(verdicts.views()).handle((acknowledged, failure) -> {
            PostOutcome outcome = failure == null ? outcomeOf(verdicts) : refusalFor((LogUnavailableException) failure);
            metrics.countViews(verdicts, outcome);
            metrics.countRequest(outcome);
            return outcome;
        });
    }

    /** Accounts for a request whose views were never read. */
    public CompletableFuture<PostOutcome> refuse(Refused refused) {
        metrics.countRequest(refused);
        return CompletableFuture.completedFuture(refused);
    }

    private static PostOutcome outcomeOf(Verdicts verdicts) {
        List<Rejection> rejections = verdicts.rejections();
        if (rejections.isEmpty() || rejections.size() < verdicts.received()) {
            return new Recorded(verdicts.views().size(), verdicts.ignored().size(), rejections);
        }
        String detail = (rejections.size() == 1 ? "" : "Every view was rejected. The first: ")
                + rejections.get(0).reason();
        return new Refused(Refusal.ALL_REJECTED, detail, Duration.ZERO, rejections);
    }

    private static Refused refusalFor(BadBodyException e) {
        Refusal why = switch (e.fault()) {
            case MALFORMED -> Refusal.MALFORMED;
            case TOO_LARGE -> Refusal.TOO_LARGE;
            case UNKNOWN_ENCODING -> Refusal.UNKNOWN_ENCODING;
        };
        return new Refused(why, String.valueOf(e.getMessage()));
    }

    private static Refused refusalFor(LogUnavailableException e) {
        Refusal why = switch (e.reason()) {
            case OVERLOADED -> Refusal.OVERLOADED;
            case STOPPING -> Refusal.STOPPING;
            case RESTORING -> Refusal.RESTORING;
            case UNACKNOWLEDGED -> Refusal.UNACKNOWLEDGED;
        };
        return new Refused(why, e.getMessage() + " Send the same views again.");
    }
}

package io.podium.news.stories.evaluate;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import io.podium.news.stories.evaluate.OfflineClusterer.DatedText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Streams that are made from a labelled set to be what it is not. Most sets have a few reports of every event, each with a lead.
 * A live crawl also has lone articles, events with dozens of reports, feeds without leads, and a first hour with hardly any stories.
 */
final class Variations {
    private static final int MOST_EVENTS = 250;
    private static final int GREAT_EVENTS = 14;
    private static final int MOST_COPIES = 60;
    private static final double OWN_PHRASES = 0.6;
    private static final int QUIET_STREAMS = 80;

    private record LabelledText(DatedText text, String label) {
        LabelledText at(@Nullable Long millis) {
            return new LabelledText(new DatedText(text.title(), text.lead(), text.source(), millis), label);
        }
    }

    private final Random random = new Random(1);
    private final List<LabelledText> all;
    private final List<List<LabelledText>> events;

    Variations(LabelledSet set) {
        all = IntStream.range(0, set.labels().size())
                .mapToObj(i ->
                        new LabelledText(set.articles().get(i), set.labels().get(i)))
                .toList();
        events = new ArrayList<>(all.stream()
                .collect(groupingBy(LabelledText::label, LinkedHashMap::new, Collectors.toList()))
                .values());
    }

    /** Half of the articles of some events, with a few events grown great by made-up reports. */
    LabelledSet crawl(boolean withLeads) {
        Collections.shuffle(events, random);
        List<LabelledText> stream = new ArrayList<>();
        for (int i = 0; i < Math.min(MOST_EVENTS, events.size()); i++) {
            List<LabelledText> event = events.get(i);
            event.stream().filter(any -> random.nextBoolean()).forEach(stream::add);
            if (i < GREAT_EVENTS) {
                Stream.generate(() -> retold(event))
                        .limit(random.nextInt(MOST_COPIES))
                        .forEach(stream::add);
            }
        }
        return inOrder(stream, withLeads);
    }

    /** The whole set at one moment, so that each event has many more like it nearby. */
    LabelledSet crowded() {
        return inOrder(all.stream().map(article -> article.at(null)).toList(), true);
    }

    /** Headlines about a few great events and nothing else. */
    LabelledSet frontPages() {
        Collections.shuffle(events, random);
        return inOrder(
                events.stream()
                        .limit(GREAT_EVENTS)
                        .flatMap(event ->
                                Stream.generate(() -> retold(event).at(null)).limit(random.nextInt(2 * MOST_COPIES)))
                        .toList(),
                false);
    }

    /** Each has up to eight events. */
    List<LabelledSet> quietHours() {
        return IntStream.range(0, QUIET_STREAMS)
                .mapToObj(i -> {
                    int from = random.nextInt(all.size());
                    Set<String> labels = all.stream()
                            .skip(from)
                            .limit(40)
                            .map(LabelledText::label)
                            .filter(any -> random.nextInt(5) == 0)
                            .limit(8)
                            .collect(toSet());
                    return inOrder(
                            all.stream()
                                    .filter(article -> labels.contains(article.label()) && random.nextBoolean())
                                    .limit(24)
                                    .toList(),
                            i % 2 == 0);
                })
                .toList();
    }

    private LabelledText retold(List<LabelledText> event) {
        LabelledText model = any(event);
        DatedText text = model.text();
        return new LabelledText(
                new DatedText(
                        like(text.title(), event, true),
                        like(text.lead(), event, false),
                        any(all).text().source(),
                        text.publishedMillis()),
                model.label());
    }

    /** As long as the text, from phrases of the event's reports and of any others. */
    private String like(String text, List<LabelledText> event, boolean title) {
        StringBuilder made = new StringBuilder();
        for (int words = 0; !text.isEmpty() && words < text.split(" ", -1).length; words += 3) {
            DatedText from =
                    any(random.nextDouble() < OWN_PHRASES ? event : all).text();
            List<String> phrase = List.of((title ? from.title() : from.title() + " " + from.lead()).split(" ", -1));
            int start = random.nextInt(Math.max(1, phrase.size() - 2));
            made.append(String.join(" ", phrase.subList(start, Math.min(phrase.size(), start + 3))))
                    .append(' ');
        }
        return made.toString();
    }

    private LabelledText any(List<LabelledText> articles) {
        return articles.get(random.nextInt(articles.size()));
    }

    private LabelledSet inOrder(List<LabelledText> articles, boolean withLeads) {
        List<LabelledText> stream = new ArrayList<>(articles);
        Collections.shuffle(stream, random);
        stream.sort(Comparator.comparing(
                article -> requireNonNullElse(article.text().publishedMillis(), 0L)));
        return new LabelledSet(
                stream.stream()
                        .map(LabelledText::text)
                        .map(text -> withLeads
                                ? text
                                : new DatedText(text.title(), "", text.source(), text.publishedMillis()))
                        .toList(),
                stream.stream().map(LabelledText::label).toList());
    }
}

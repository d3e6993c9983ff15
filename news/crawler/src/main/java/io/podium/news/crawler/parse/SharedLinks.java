package io.podium.news.crawler.parse;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import io.podium.news.common.text.Ids;
import io.podium.news.common.text.Urls;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Tells apart the items of a feed that have one link, as a shop's offers or a podcast's episodes may. */
final class SharedLinks {
    /** What a publisher gives an item to keep, the most lasting first. */
    private static final List<Function<WrittenItem, String>> LABELS =
            List.of(SharedLinks::guid, WrittenItem::enclosure, WrittenItem::anchor);

    /** With no label, an item is known by what an edited headline leaves alone. */
    private static final List<Function<WrittenItem, String>> TRAITS = Stream.concat(
                    LABELS.stream(), Stream.<Function<WrittenItem, String>>of(WrittenItem::lead, SharedLinks::date))
            .toList();

    private SharedLinks() {}

    /** In the feed's order. An item that is listed twice is given once. */
    static Map<WrittenItem, FeedItem.Identity> identify(List<WrittenItem> items) {
        Map<WrittenItem, FeedItem.Identity> identities = new HashMap<>();
        items.stream()
                .collect(groupingBy(item -> Urls.articleId(item.link())))
                .values()
                .forEach(sameLink -> identities.putAll(tellApart(withoutRepeats(sameLink))));
        Map<WrittenItem, FeedItem.Identity> ordered = new LinkedHashMap<>();
        items.stream()
                .filter(identities::containsKey)
                .forEach(item -> ordered.put(item, requireNonNull(identities.get(item))));
        return ordered;
    }

    private static List<WrittenItem> withoutRepeats(List<WrittenItem> sameLink) {
        Set<List<String>> seen = new HashSet<>();
        return sameLink.stream()
                .filter(item -> seen.add(
                        List.of(item.title().isBlank() ? item.lead() : item.title(), item.enclosure(), date(item))))
                .toList();
    }

    private static Map<WrittenItem, FeedItem.Identity> tellApart(List<WrittenItem> sameLink) {
        boolean shared = sameLink.size() > 1;
        Map<WrittenItem, FeedItem.Identity> identities = new HashMap<>();
        for (Function<WrittenItem, String> trait : shared ? TRAITS : LABELS) {
            sameLink.stream().collect(groupingBy(trait)).forEach((value, having) -> {
                if (having.size() == 1 && !value.isEmpty()) {
                    identities.putIfAbsent(
                            having.get(0), new FeedItem.Identity(having.get(0).anchor(), Ids.of(value), shared));
                }
            });
        }
        sameLink.forEach(item -> identities.putIfAbsent(
                item, new FeedItem.Identity(item.anchor(), shared ? Ids.of(item.title() + date(item)) : 0, shared)));
        return identities;
    }

    /** One that is only the link again says nothing, whatever counter follows it. */
    private static String guid(WrittenItem item) {
        return Urls.parse(item.guid())
                        .filter(url -> Urls.articleId(url) == Urls.articleId(item.link()))
                        .isPresent()
                ? ""
                : item.guid();
    }

    private static String date(WrittenItem item) {
        return Objects.toString(item.published(), "");
    }
}

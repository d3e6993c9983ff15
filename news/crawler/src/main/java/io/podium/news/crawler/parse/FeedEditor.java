package io.podium.news.crawler.parse;

import io.podium.news.common.source.Topic;
import io.podium.news.common.text.PlainText;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Turns a feed's items into articles. What is a publisher's name, or boilerplate, shows only when they are seen together. */
final class FeedEditor {
    private static final String DASH = "[\\s\\p{Z}]+[-–—|·][\\s\\p{Z}]+";

    private FeedEditor() {}

    static List<FeedItem> edit(String feedTitle, List<WrittenItem> items) {
        boolean aggregates = items.stream().allMatch(item -> item.credit() != null)
                && items.stream().map(WrittenItem::credit).distinct().count() > 1;
        Boilerplate boilerplate = new Boilerplate(items);
        List<FeedItem> edited = new ArrayList<>();
        SharedLinks.identify(items).forEach((item, identity) -> {
            FeedItem.Credit credit = item.credit();
            String name = credit == null ? "" : credit.name();
            String unsigned = withoutSuffix(item.title(), name);
            // An ordinary feed may name the agency that it took an item from, and is still that item's publisher.
            boolean credited = aggregates || !unsigned.equals(item.title());
            String title = withoutSuffix(unsigned, feedTitle.strip());
            String lead = boilerplate.leadOf(item);
            edited.add(new FeedItem(
                    item.link(),
                    title,
                    repeats(lead, title, name) || repeats(lead, item.title(), "") ? "" : lead,
                    item.image(),
                    item.published(),
                    identity,
                    credited ? credit : null));
        });
        return edited;
    }

    private static String withoutSuffix(String title, String name) {
        return name.isEmpty() ? title : title.replaceFirst("(?iu)(?<=\\S)" + DASH + Pattern.quote(name) + "\\s*$", "");
    }

    /** An aggregator's lead is the title and its publisher, perhaps followed by those of other articles. */
    private static boolean repeats(String lead, String title, String publisher) {
        String said = Topic.slugOf(PlainText.line(lead, FeedItem.MAX_SUMMARY_CHARACTERS));
        return !title.isBlank()
                && (said.equals(Topic.slugOf(title))
                        || (!publisher.isEmpty() && said.startsWith(Topic.slugOf(title + " " + publisher))));
    }
}

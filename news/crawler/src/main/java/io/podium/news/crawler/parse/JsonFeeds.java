package io.podium.news.crawler.parse;

import io.podium.news.common.fetch.FetchException;
import io.podium.news.common.fetch.Fetched;
import io.podium.news.common.text.Urls;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** JSON Feed 1 and 1.1. */
final class JsonFeeds {
    private JsonFeeds() {}

    static boolean isJson(Fetched answer) {
        try (JsonParser json = JsonMapper.shared().createParser(answer.body().newInput())) {
            return json.nextToken() == JsonToken.START_OBJECT;
        } catch (JacksonException e) {
            return false;
        }
    }

    static Content.Feed read(Fetched answer, FeedDates dates) throws FetchException {
        JsonNode feed;
        try {
            feed = JsonMapper.shared().readTree(answer.body().newInput());
        } catch (JacksonException e) {
            throw new FetchException("The body is not valid JSON: " + e.getOriginalMessage());
        }
        if (!feed.path("items").isArray()) {
            throw new FetchException("The body is JSON, but no JSON Feed: it has no items");
        }
        List<JsonNode> entries =
                feed.path("items").valueStream().limit(Content.MAX_ITEMS).toList();
        List<WrittenItem> items = entries.stream()
                .flatMap(entry -> item(entry, answer.url(), dates).stream())
                .toList();
        URI hub = feed.path("hubs")
                .valueStream()
                .filter(offer -> text(offer, "type").equalsIgnoreCase("WebSub"))
                .flatMap(offer -> Urls.parse(text(offer, "url")).stream())
                .findFirst()
                .orElse(null);
        return new Content.Feed(
                text(feed, "title"),
                FeedEditor.edit(text(feed, "title"), items),
                entries.size() - items.size(),
                hub,
                Urls.parse(text(feed, "feed_url")).orElse(null));
    }

    private static Optional<WrittenItem> item(JsonNode entry, URI base, FeedDates dates) {
        HtmlFragment html = new HtmlFragment(text(entry, "content_html"));
        String summary = text(entry, "summary", "content_text");
        URI image = Stream.concat(Stream.of(text(entry, "image", "banner_image")), html.images())
                .flatMap(address -> Urls.resolve(base, address).stream())
                .findFirst()
                .orElse(null);
        String id = entry.path("id").isValueNode() ? entry.path("id").asString("") : "";
        String attachment = text(entry.path("attachments").path(0), "url");
        return Stream.of(text(entry, "url", "external_url"), Urls.parse(id).isPresent() ? id : "", attachment)
                .flatMap(address -> Urls.resolve(base, address).stream()
                        .map(link -> new WrittenItem(
                                link,
                                Urls.anchorOf(address),
                                HtmlFragment.title(text(entry, "title")),
                                summary.isBlank() ? html.text() : HtmlFragment.title(summary),
                                image,
                                dates.parse(text(entry, "date_published", "date_modified"))
                                        .orElse(null),
                                id,
                                attachment,
                                null)))
                .findFirst()
                .filter(WrittenItem::hasText);
    }

    /** The first of these members that holds text. */
    private static String text(JsonNode object, String... names) {
        return Arrays.stream(names)
                .map(object::path)
                .filter(JsonNode::isString)
                .map(JsonNode::asString)
                .filter(text -> !text.isBlank())
                .findFirst()
                .orElse("");
    }
}

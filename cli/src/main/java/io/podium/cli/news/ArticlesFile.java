package io.podium.cli.news;

import io.podium.cli.client.ClientException;
import io.podium.news.common.text.PlainText;
import io.podium.news.crawler.parse.FeedDates;
import io.podium.news.crawler.parse.FeedItem;
import io.podium.news.stories.evaluate.LabelledSet;
import io.podium.news.stories.evaluate.OfflineClusterer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A file of articles as JSON Lines, with or without their true stories. Any fault is a {@link ClientException}. */
final class ArticlesFile {
    private static final int MAX_ARTICLES = 1_000_000;
    private static final FeedDates DATES = new FeedDates(ZoneOffset.UTC);

    final List<String> ids = new ArrayList<>();
    final List<OfflineClusterer.DatedText> articles = new ArrayList<>();
    private final List<String> labels = new ArrayList<>();
    private final Path file;

    ArticlesFile(Path file) {
        this.file = file;
        read();
    }

    long unlabelled() {
        return labels.stream().filter(String::isEmpty).count();
    }

    LabelledSet labelled() {
        if (unlabelled() > 0) {
            throw new ClientException(unlabelled() + " of the articles in " + file + " have no story.");
        }
        return new LabelledSet(articles, labels);
    }

    /** The parser reads the encoding off the first bytes. An array of articles is taken as well as lines. */
    private void read() {
        Set<String> seen = new HashSet<>();
        JsonMapper mapper = JsonMapper.builder()
                .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .build();
        try (JsonParser parser = mapper.createParser(Files.newInputStream(file))) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token != JsonToken.START_ARRAY && token != JsonToken.END_ARRAY) {
                    int line = parser.currentTokenLocation().getLineNr();
                    take(mapper.readTree(parser), "Line " + line + " of " + file, seen);
                }
            }
        } catch (JacksonException e) {
            String where =
                    e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNr();
            throw new ClientException(file + " is not UTF-8 JSON Lines" + where + ": " + e.getOriginalMessage());
        } catch (IOException e) {
            throw new ClientException("Cannot read " + file + ". Name a file of JSON Lines.");
        }
        if (articles.isEmpty()) {
            throw new ClientException(file + " holds no articles.");
        }
    }

    private void take(JsonNode object, String where, Set<String> seen) {
        Map<String, String> fields = new HashMap<>();
        object.properties().stream()
                .filter(field ->
                        field.getValue().isValueNode() && !field.getValue().isNull())
                .forEach(field -> fields.put(
                        field.getKey().strip().toLowerCase(Locale.ROOT),
                        field.getValue().asString().strip()));
        UnaryOperator<String> field = name -> fields.getOrDefault(name, "");
        if (field.apply("id").isEmpty()
                || (field.apply("title").isEmpty() && field.apply("summary").isEmpty())) {
            throw new ClientException(where + " must be an object with an id and a title.");
        }
        if (!seen.add(field.apply("id"))) {
            throw new ClientException(where + " has the id of an earlier line.");
        }
        if (seen.size() > MAX_ARTICLES) {
            throw new ClientException(file + " holds over " + MAX_ARTICLES + " articles. Split it.");
        }
        ids.add(field.apply("id"));
        labels.add(field.apply("story"));
        articles.add(new OfflineClusterer.DatedText(
                PlainText.line(field.apply("title"), FeedItem.MAX_TITLE_CHARACTERS),
                PlainText.line(field.apply("summary"), FeedItem.MAX_SUMMARY_CHARACTERS),
                field.apply("source"),
                publishedMillis(field.apply("published"), where)));
    }

    private static @Nullable Long publishedMillis(String text, String where) {
        if (text.matches("\\d{9,10}|\\d{12,13}")) {
            return Long.parseLong(text) * (text.length() <= 10 ? 1000 : 1);
        }
        return text.isEmpty()
                ? null
                : DATES.parse(text)
                        .orElseThrow(
                                () -> new ClientException(
                                        where
                                                + " has a published that is unreadable or could be read two ways. Write it as 2027-01-05T09:05:00Z."))
                        .toEpochMilli();
    }
}

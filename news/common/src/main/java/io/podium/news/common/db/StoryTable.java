package io.podium.news.common.db;

import static java.util.Objects.requireNonNull;

import io.podium.news.common.proto.NewsProto.Card;
import io.podium.news.common.story.Heat;
import io.podium.news.common.story.StorySummary;
import io.podium.news.common.text.Ids;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code stories} table. Change it in a transaction that holds {@link ClustererTable#lock}. */
public record StoryTable(Database database) {
    private static final String CARD = "SELECT s.id, s.article_id, a.title, a.summary, a.url, a.image_url, a.source_id,"
            + " credited_name, given_name, own_name, s.topic, s.country, s.published_millis, article_count, source_count, heat, former_ids";
    private static final String SHOWN = " JOIN articles a ON a.id = s.article_id JOIN sources o ON o.id = a.source_id";

    private static final int MAX_FORMER_IDS = 32;
    private static final int MAX_RELATED_IDS = 32;

    /** Makes these stories' rows equal to what their articles say. A story with no article left to show is deleted. */
    public void refresh(Collection<Long> stories) {
        Map<Long, Long> clicks = database.byId(
                "SELECT id, clicks FROM stories WHERE id = ANY(?)", stories, (row, number) -> row.getLong("clicks"));
        database.batch("DELETE FROM stories WHERE id = ?", clicks.keySet(), List::of);
        database.batch("DELETE FROM story_topics WHERE story_id = ?", clicks.keySet(), List::of);

        List<StorySummary> summaries = StorySummary.ofEach(database.articles().contributionsTo(stories));
        Map<Long, List<Long>> aliases = database.aliases().of(stories);
        Function<StorySummary, Double> heat =
                story -> Heat.of(story.coveredMillis(), story.sourceCount(), clicks.getOrDefault(story.id(), 0L));
        database.batch(
                "INSERT INTO stories (id, article_id, topic, country, published_millis, covered_millis, article_count,"
                        + " source_count, former_ids, clicks, heat) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                summaries,
                story -> List.of(
                        story.id(),
                        story.shownArticle(),
                        story.topic(),
                        story.country(),
                        story.publishedMillis(),
                        story.coveredMillis(),
                        story.articleCount(),
                        story.sourceCount(),
                        Ids.pack(aliases.getOrDefault(story.id(), List.of()).stream()
                                .limit(MAX_FORMER_IDS)
                                .toList()),
                        clicks.getOrDefault(story.id(), 0L),
                        heat.apply(story)));
        insertOtherTopics(summaries, heat);

        Set<Long> gone = new HashSet<>(stories);
        summaries.forEach(story -> gone.remove(story.id()));
        database.aliases().deleteOf(gone);
        database.relatedStories().deleteOf(gone);
    }

    private void insertOtherTopics(List<StorySummary> stories, Function<StorySummary, Double> heat) {
        Map<Long, List<String>> mentioned = database.mentions()
                .topicsOf(stories.stream().map(StorySummary::id).toList());
        database.batch(
                "INSERT INTO story_topics (story_id, topic, heat) VALUES (?, ?, ?)",
                stories.stream()
                        .flatMap(story -> Stream.concat(
                                        story.topics().stream(), mentioned.getOrDefault(story.id(), List.of()).stream())
                                .distinct()
                                .filter(topic -> !topic.equals(story.topic()))
                                .map(topic -> List.<Object>of(story.id(), topic, heat.apply(story))))
                        .toList(),
                row -> row);
    }

    /** Sets the clicks of those stories for which this is more than they had. */
    public void raiseClicks(Map<Long, Long> clicks) {
        record Raised(long id, long clicks, double heat) {}
        List<Raised> raised = database.forIds(
                "SELECT id, covered_millis, source_count FROM stories WHERE id = ANY(?)",
                clicks.keySet(),
                (row, number) -> {
                    long count = requireNonNull(clicks.get(row.getLong("id")));
                    double heat = Heat.of(row.getLong("covered_millis"), row.getInt("source_count"), count);
                    return new Raised(row.getLong("id"), count, heat);
                });
        database.batch(
                "UPDATE stories SET clicks = ?, heat = ? WHERE id = ? AND clicks < ?",
                raised,
                story -> List.of(story.clicks(), story.heat(), story.id(), story.clicks()));
        database.batch(
                "UPDATE story_topics SET heat = GREATEST(heat, ?) WHERE story_id = ?",
                raised,
                story -> List.of(story.heat(), story.id()));
    }

    /** The hottest of the stories whose {@code topic} or {@code country} has the value, or of all if the column is null. */
    public List<Card> hottest(@Nullable String column, String value, int limit) {
        String chosen = column == null ? "ORDER BY" : "WHERE " + column + " = ? ORDER BY " + column + ",";
        List<Card> cards = new ArrayList<>(database.sql(CARD + " FROM (SELECT * FROM stories " + chosen
                        + " heat DESC, id LIMIT " + limit + ") s" + SHOWN)
                .params(column == null ? List.of() : List.of(value))
                .query(StoryTable::card)
                .list());
        if ("topic".equals(column)) {
            cards.addAll(cards(database.sql(
                                    "SELECT story_id FROM story_topics WHERE topic = ? ORDER BY topic, heat DESC, story_id LIMIT "
                                            + limit,
                                    value)
                            .query((row, number) -> row.getLong("story_id"))
                            .list())
                    .values());
        }
        // A story may have changed its main topic between the two queries.
        Set<Long> seen = new HashSet<>();
        return completed(cards.stream()
                .filter(card -> seen.add(card.getId()))
                .sorted(Comparator.comparingDouble(Card::getHeat).reversed().thenComparingLong(Card::getId))
                .limit(limit)
                .toList());
    }

    /** The story that each id {@linkplain StoryAliasTable#resolve stands for} now. An id that stands for none is left out. */
    public Map<Long, Card> find(List<Long> ids) {
        Map<Long, Card> cards = cards(ids);
        Map<Long, Long> heirs = database.aliases()
                .resolve(ids.stream().filter(id -> !cards.containsKey(id)).toList());
        cards.putAll(cards(heirs.values()));
        completed(cards.values()).forEach(card -> cards.put(card.getId(), card));

        Map<Long, Card> found = new HashMap<>();
        ids.forEach(id ->
                Optional.ofNullable(cards.get(heirs.getOrDefault(id, id))).ifPresent(card -> found.put(id, card)));
        return found;
    }

    private Map<Long, Card> cards(Collection<Long> ids) {
        return database.byId(CARD + " FROM stories s" + SHOWN + " WHERE s.id = ANY(?)", ids, StoryTable::card);
    }

    /** With their other topics and their related stories. */
    private List<Card> completed(Collection<Card> cards) {
        List<Long> ids = cards.stream().map(Card::getId).toList();
        Map<Long, List<String>> topics = database.listsById(
                "SELECT story_id, topic FROM story_topics WHERE story_id = ANY(?) ORDER BY topic", ids, String.class);
        Map<Long, List<Long>> related = database.relatedStories().of(ids);
        return cards.stream()
                .map(card -> card.toBuilder()
                        .addAllOtherTopics(topics.getOrDefault(card.getId(), List.of()))
                        .addAllRelatedIds(related.getOrDefault(card.getId(), List.of()).stream()
                                .limit(MAX_RELATED_IDS)
                                .toList())
                        .build())
                .toList();
    }

    private static Card card(ResultSet row, int number) throws SQLException {
        return Card.newBuilder()
                .setId(row.getLong("id"))
                .setArticle(row.getLong("article_id"))
                .setTitle(row.getString("title"))
                .setSummary(row.getString("summary"))
                .setUrl(row.getString("url"))
                .setImageUrl(row.getString("image_url"))
                .setSource(row.getLong("source_id"))
                .setSourceName(ArticleTable.byline(row))
                .setTopic(row.getString("topic"))
                .setCountry(row.getString("country"))
                .setPublishedMillis(row.getLong("published_millis"))
                .setArticleCount(row.getInt("article_count"))
                .setSourceCount(row.getInt("source_count"))
                .setHeat(row.getDouble("heat"))
                .addAllFormerIds(Ids.unpack(row.getBytes("former_ids")))
                .build();
    }
}

package io.podium.news.api.reader;

import io.podium.core.Country;
import io.podium.news.common.proto.NewsProto.Card;
import io.podium.news.common.proto.NewsProto.Pick;
import java.util.Locale;
import java.util.Map;
import tools.jackson.databind.node.ObjectNode;

/** Says why a story is in a reader's feed: as a sentence in English, and in parts for a page in another language. */
final class Reasons {
    private Reasons() {}

    static ObjectNode explain(ObjectNode story, Pick pick, Card card, Map<String, String> topicNames, Country country) {
        String slug = pick.getTopic().isEmpty() ? card.getTopic() : pick.getTopic();
        String topic = topicNames.getOrDefault(slug, slug);
        return switch (pick.getReason()) {
            case FOLLOWED_SOURCE -> put(story, pick, pick.getSourceName(), "You follow " + pick.getSourceName());
            case FOLLOWED_TOPIC -> put(story, pick, topic, "You follow " + topic);
            case INTEREST -> put(story, pick, topic, "You have been reading " + topic);
            case POPULAR -> put(story, pick, country.code(), "Most read in " + nameOf(country));
            case LOCAL -> put(story, pick, country.code(), "News from " + nameOf(country));
            default -> explainAsTop(story);
        };
    }

    static ObjectNode explainAsTop(ObjectNode story) {
        return put(story, Pick.getDefaultInstance(), "", "Top story");
    }

    private static ObjectNode put(ObjectNode story, Pick pick, String subject, String sentence) {
        return story.put("reason", pick.getReason().name().toLowerCase(Locale.ROOT))
                .put("reasonSubject", subject)
                .put("why", sentence);
    }

    private static String nameOf(Country country) {
        return country.isWorld()
                ? "your country"
                : new Locale.Builder().setRegion(country.code()).build().getDisplayCountry(Locale.ENGLISH);
    }
}

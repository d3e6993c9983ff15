package io.podium.news.api.reader;

import static org.assertj.core.api.Assertions.assertThat;

import io.podium.news.common.proto.NewsProto.Card;
import io.podium.news.common.proto.NewsProto.Pick;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RankerTest {
    @Test
    void keepsItsRulesWhereverAnyStoryLeftCouldKeepThem() {
        Random random = new Random(7);
        for (int round = 0; round < 100; round++) {
            Map<Long, Card> cards = new HashMap<>();
            List<Ranker.Candidate> candidates = new ArrayList<>();
            for (int i = random.nextInt(300); i > 0; i--) {
                Card card = cards.computeIfAbsent(
                        random.nextLong(190),
                        id -> Card.newBuilder()
                                .setId(id)
                                .setTopic("t" + random.nextInt(1 + random.nextInt(5)))
                                .setSource(random.nextInt(1 + random.nextInt(6)))
                                .setHeat(random.nextDouble(8))
                                .build());
                candidates.add(new Ranker.Candidate(
                        card, card.getId() % 4 == 0 ? Pick.Reason.FOLLOWED_SOURCE : Pick.Reason.TOP, ""));
            }

            List<Pick> picks = Ranker.rank(
                    candidates, new Readers.Reader(new Readers.Follows(List.of("t0"), List.of()), Interests.NONE));

            assertThat(picks).extracting(Pick::getStory).containsExactlyInAnyOrderElementsOf(cards.keySet());
            for (int place = 2; place < picks.size(); place++) {
                Card a = cards.get(picks.get(place - 2).getStory());
                Card b = cards.get(picks.get(place - 1).getStory());
                Predicate<Pick> varied = pick -> {
                    Card c = cards.get(pick.getStory());
                    return Stream.of(a, b, c).map(Card::getTopic).distinct().count() > 1
                            && Stream.of(a, b, c)
                                            .map(Card::getSource)
                                            .distinct()
                                            .count()
                                    > 1;
                };
                Predicate<Pick> general = varied.and(pick -> pick.getReason() == Pick.Reason.TOP);
                for (Predicate<Pick> rule : place % 5 == 4 ? List.of(varied, general) : List.of(varied)) {
                    assertThat(rule.test(picks.get(place)))
                            .isEqualTo(
                                    picks.subList(place, picks.size()).stream().anyMatch(rule));
                }
            }
        }
    }
}

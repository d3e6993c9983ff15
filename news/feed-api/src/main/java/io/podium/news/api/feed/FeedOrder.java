package io.podium.news.api.feed;

import io.podium.news.common.proto.NewsProto.Card;
import io.podium.news.common.story.Folding;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * One frozen order of stories. Which are folded is frozen with it, so that paging neither skips nor repeats a story.
 *
 * @param places an id has 63 bits, and the sign marks a story that is folded under the nearest unmarked one before it
 */
public record FeedOrder(List<Long> places) {
    public static FeedOrder folding(List<Card> ranked) {
        return new FeedOrder(Folding.fold(ranked, Card::getId, Card::getRelatedIdsList).stream()
                .flatMap(group -> IntStream.range(0, group.size())
                        .mapToObj(i -> place(group.get(i).getId(), i > 0)))
                .toList());
    }

    public static long place(long story, boolean folded) {
        return folded ? story | Long.MIN_VALUE : story;
    }

    public List<Long> stories() {
        return places.stream().map(place -> place & Long.MAX_VALUE).toList();
    }

    public boolean isFolded(int place) {
        return places.get(place) < 0;
    }

    /**
     * Moves each folded story from its place into the card above it. If that one has gone, the next takes its role.
     *
     * @param cards one for each place; empty where the story is no longer to be shown
     */
    public List<Optional<Card>> gather(List<Optional<Card>> cards) {
        List<Optional<Card>> shown = new ArrayList<>(cards);
        int head = -1;
        for (int place = 0; place < cards.size(); place++) {
            Optional<Card> card = cards.get(place);
            if (!isFolded(place) || head < 0) {
                head = card.isPresent() ? place : -1;
            } else if (card.isPresent()) {
                shown.set(
                        head,
                        shown.get(head)
                                .map(above ->
                                        above.toBuilder().addRelated(card.get()).build()));
                shown.set(place, Optional.empty());
            }
        }
        return shown;
    }
}

package io.podium.news.crawler.parse;

import io.podium.news.common.text.PlainText;
import java.net.URI;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An item as its feed has it, before {@link FeedEditor} has seen it beside the others. A text that it lacks is empty.
 *
 * @param anchor the link's fragment with its {@code #}
 * @param lead plain and uncut, with a line for each paragraph
 * @param enclosure the address of its audio or video
 */
record WrittenItem(
        URI link,
        String anchor,
        String title,
        String lead,
        @Nullable URI image,
        @Nullable Instant published,
        String guid,
        String enclosure,
        FeedItem.@Nullable Credit credit) {

    boolean hasText() {
        return !PlainText.line(title + lead, FeedItem.MAX_TITLE_CHARACTERS).isEmpty();
    }
}

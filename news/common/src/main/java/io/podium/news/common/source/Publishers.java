package io.podium.news.common.source;

import io.podium.news.common.text.Domains;
import io.podium.news.common.text.Ids;
import java.net.URI;
import java.util.Set;

/** Who stands behind an article. A publisher may have many feeds, and counts once for a story. */
public final class Publishers {
    /** Sites that carry the work of many, and redirectors. There, each feed is taken for a publisher. */
    private static final Set<String> PLATFORMS = Set.of(
            ("youtube.com youtu.be vimeo.com medium.com substack.com wordpress.com tumblr.com github.com soundcloud.com"
                            + " spotify.com anchor.fm libsyn.com megaphone.fm acast.com podbean.com buzzsprout.com feedburner.com google.com")
                    .split(" "));

    private Publishers() {}

    /**
     * Equal for the articles of one publisher.
     *
     * @param credited whom an aggregator's feed names for the article, or empty
     * @param given whom the operator names for the source, or empty
     */
    public static long idOf(String credited, String given, long source, String articleUrl) {
        String named = credited.isEmpty() ? given : credited;
        if (!named.isEmpty()) {
            return Ids.of(Topic.slugOf(named));
        }
        String domain = Domains.registered(URI.create(articleUrl));
        return PLATFORMS.contains(domain) ? source : Ids.of(Topic.slugOf(domain));
    }
}

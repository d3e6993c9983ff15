package io.podium.news.crawler.parse;

import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;
import org.jsoup.parser.Parser;

/** A description in HTML, of which only the text and the first picture are wanted. */
final class HtmlFragment {
    /** The lead is at the start of what may be a whole article. */
    private static final int MAX_CHARACTERS = 50_000;

    private static final Pattern BARE_TAG = Pattern.compile("<(/?)(\\w+)>");
    /** An end tag, a tag that closes itself or has attributes, or a break that touches a word. */
    private static final Pattern MARKUP =
            Pattern.compile("(?i)</\\w+>|<\\w+\\s*/>|<\\w+\\s[^<>=]*=[^<>]*>|<(br|p)>[^\\s\\p{Punct}]");

    private static final String LINE_BREAK = "\uE001";

    private final Element body;

    /** A tag that stands among the words of a text with no other markup is being spoken of, as in "the &lt;script&gt; tag". */
    HtmlFragment(String written) {
        String html = written.substring(0, Math.min(written.length(), MAX_CHARACTERS));
        body = Jsoup.parseBodyFragment(
                        MARKUP.matcher(html).find()
                                ? html
                                : html.replaceAll("(?i)(?<=[\\w\\s])<(?!(?:br|p)>)(\\w+)>", "&lt;$1>"))
                .body();
    }

    /** Titles come both as text and as HTML, whatever the format says. A tag without its partner is text, as in {@code List<String>}. */
    static String title(String written) {
        String cut = written.substring(0, Math.min(written.length(), 4 * FeedItem.MAX_SUMMARY_CHARACTERS));
        String lower = cut.toLowerCase(Locale.ROOT);
        String html = BARE_TAG.matcher(cut).replaceAll(tag -> {
            String name = tag.group(2).toLowerCase(Locale.ROOT);
            boolean paired = tag.group(1).isEmpty()
                    ? lower.contains("</" + name + ">") || (name.equals("br") && !lower.contains(" <br> "))
                    : lower.contains("<" + name + ">") || lower.contains("<" + name + " ");
            return paired ? "$0" : "&lt;$1$2>";
        });
        return MARKUP.matcher(html).find()
                ? Jsoup.parseBodyFragment(html).body().text()
                : Parser.unescapeEntities(cut, true);
    }

    /** Each paragraph is a line, and so is a link that ends one, as "Read more" does. */
    String text() {
        Element marked = body.clone();
        for (Element element : marked.select("p, div, li, br, a")) {
            if (!element.nameIs("a") || element.nextSibling() == null) {
                element.before(new TextNode(LINE_BREAK));
            }
            if (element.isBlock()) {
                element.after(new TextNode(LINE_BREAK));
            }
        }
        return marked.text().replace(LINE_BREAK, "\n").strip();
    }

    /** Tracking pixels are passed over. */
    Stream<String> images() {
        return body.select("img[src]:not([width=1], [height=1], [width=0])").stream()
                .map(image -> image.attr("src"));
    }
}

package io.podium.news.crawler.parse;

import static java.util.Objects.requireNonNullElse;

import com.rometools.rome.feed.synd.SyndContent;
import com.rometools.rome.feed.synd.SyndEnclosure;
import com.rometools.rome.feed.synd.SyndEntry;
import com.rometools.rome.io.FeedException;
import com.rometools.rome.io.SyndFeedInput;
import io.podium.news.common.text.Urls;
import java.net.URI;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jdom2.Namespace;
import org.jdom2.Verifier;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jspecify.annotations.Nullable;

/**
 * RSS of every version, and Atom. ROME gets each item as a feed of its own, so one that it refuses takes no other with
 * it. Dates and {@code xml:base} are read here: ROME drops a date that it cannot read, and knows no source's zone.
 */
final class XmlFeeds {
    private static final Namespace ATOM = Namespace.getNamespace("http://www.w3.org/2005/Atom");
    private static final Namespace RSS_1 = Namespace.getNamespace("http://purl.org/rss/1.0/");
    private static final Namespace RDF = Namespace.getNamespace("rdf", "http://www.w3.org/1999/02/22-rdf-syntax-ns#");
    private static final String ATOM_03 = "http://purl.org/atom/ns#";
    private static final Set<String> FOR_ROME =
            Set.of("title", "link", "guid", "description", "summary", "content", "encoded", "enclosure");
    /** In order of preference. */
    private static final List<String> DATES = List.of("pubdate", "published", "issued", "date", "updated", "modified");

    private final Element root;
    private final Element channel;
    private final URI url;
    private final FeedDates dates;

    XmlFeeds(Element root, URI url, FeedDates dates) {
        this.root = root;
        this.channel = children(root, "channel").findFirst().orElse(root);
        this.url = url;
        this.dates = dates;
    }

    Content.Feed read() {
        String itemName = isAtom() ? "entry" : "item";
        // At any depth: after a missing end tag, the next item is inside the last.
        List<Element> elements = root.stream()
                .filter(element -> localName(element).equals(itemName))
                .limit(Content.MAX_ITEMS)
                .toList();
        List<WrittenItem> items =
                elements.stream().flatMap(element -> item(element).stream()).toList();
        String title = children(channel, "title")
                .findFirst()
                .map(element -> HtmlFragment.title(element.wholeText()))
                .orElse("");
        return new Content.Feed(
                title, FeedEditor.edit(title, items), elements.size() - items.size(), link("hub"), link("self"));
    }

    private boolean isAtom() {
        return localName(root).equals("feed");
    }

    private @Nullable URI link(String relation) {
        return children(channel, "link")
                .filter(link -> link.attr("rel").equalsIgnoreCase(relation))
                .flatMap(link -> Urls.resolve(baseOf(link), link.attr("href")).stream())
                .findFirst()
                .orElse(null);
    }

    private Optional<WrittenItem> item(Element element) {
        SyndEntry entry;
        try {
            entry = new SyndFeedInput().build(feedOf(element)).getEntries().get(0);
        } catch (FeedException | RuntimeException e) {
            return Optional.empty();
        }
        String href = requireNonNullElse(entry.getLink(), "");
        Element linkElement = children(element, "link")
                .filter(link -> link.attr("href").equals(href))
                .findFirst()
                .orElse(element);
        List<HtmlFragment> texts = Stream.concat(
                        Stream.ofNullable(entry.getDescription()), entry.getContents().stream())
                .map(SyndContent::getValue)
                .filter(Objects::nonNull)
                .map(HtmlFragment::new)
                .toList();
        String enclosure = Stream.concat(
                        entry.getEnclosures().stream()
                                .filter(file -> !String.valueOf(file.getType()).startsWith("image"))
                                .map(SyndEnclosure::getUrl),
                        element.select("media|content[url][type~=^(audio|video)], media|player[url]").stream()
                                .map(file -> file.attr("url")))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse("");
        String lead = Stream.concat(texts.stream(), otherLeads(element))
                .map(HtmlFragment::text)
                .filter(text -> !text.isBlank())
                .findFirst()
                .orElse("");
        return Stream.of(href, permalink(element), enclosure)
                .flatMap(address -> Urls.resolve(baseOf(linkElement), address).stream()
                        .map(link -> new WrittenItem(
                                link,
                                Urls.anchorOf(address),
                                HtmlFragment.title(requireNonNullElse(entry.getTitle(), "")),
                                lead,
                                image(element, entry, texts),
                                published(element),
                                ids(element).map(Element::text).findFirst().orElse(""),
                                enclosure,
                                credit(element))))
                .findFirst()
                .filter(WrittenItem::hasText);
    }

    /** Where video sites and podcasts put theirs. The description of a picture is its caption. */
    private static Stream<HtmlFragment> otherLeads(Element item) {
        return Stream.of(
                        "itunes|summary",
                        "> media|description, media|group > media|description",
                        "dc|description",
                        "itunes|subtitle")
                .flatMap(query -> item.select(query).stream())
                .map(text -> new HtmlFragment(text.wholeText()));
    }

    /** RSS has the name as the text of {@code source}, and Atom as its title. */
    private static FeedItem.@Nullable Credit credit(Element item) {
        return children(item, "source")
                .filter(source -> !source.nameIs("dc:source"))
                .map(source -> new FeedItem.Credit(
                        children(source, "title").findFirst().orElse(source).text(),
                        Urls.parse(
                                        source.hasAttr("url")
                                                ? source.attr("url")
                                                : source.select("link").attr("href"))
                                .orElse(null)))
                .filter(credit -> !credit.name().isEmpty())
                .findFirst()
                .orElse(null);
    }

    /** For an item with no usable link, its id will do if that is a web address. */
    private static String permalink(Element item) {
        return ids(item)
                .filter(id -> !id.attr("isPermaLink").equalsIgnoreCase("false"))
                .map(Element::text)
                .filter(id -> Urls.parse(id).isPresent())
                .findFirst()
                .orElse("");
    }

    private static Stream<Element> ids(Element item) {
        return Stream.concat(children(item, "id"), children(item, "guid"));
    }

    private @Nullable Instant published(Element item) {
        return DATES.stream()
                .flatMap(name -> children(item, name))
                .flatMap(date -> dates.parse(date.text()).stream())
                .findFirst()
                .orElse(null);
    }

    private @Nullable URI image(Element item, SyndEntry entry, List<HtmlFragment> texts) {
        Stream<String> media = item.select("media|content[url], media|thumbnail[url]").stream()
                .filter(file -> (file.attr("type") + file.attr("medium")).matches("(image.*)?"))
                .sorted(Comparator.comparingInt(
                        file -> file.attr("width").matches("\\d{1,5}") ? -Integer.parseInt(file.attr("width")) : 0))
                .map(file -> file.attr("url"));
        Stream<String> enclosures = entry.getEnclosures().stream()
                .filter(file ->
                        file.getUrl() != null && String.valueOf(file.getType()).startsWith("image"))
                .map(SyndEnclosure::getUrl);
        return Stream.of(media, enclosures, texts.stream().flatMap(HtmlFragment::images))
                .flatMap(addresses -> addresses)
                .flatMap(address -> Urls.resolve(baseOf(item), address).stream())
                .findFirst()
                .orElse(null);
    }

    private URI baseOf(Element element) {
        Element parent = element.parent();
        URI outer = parent == null ? url : baseOf(parent);
        return Urls.resolve(outer, element.attr("xml:base")).orElse(outer);
    }

    /** RSS 2.0 holds all of 0.9x, and 1.0 all of 0.90, so a feed's own claim to a version is not needed. */
    private org.jdom2.Document feedOf(Element item) {
        org.jdom2.Element feed;
        if (isAtom()) {
            Namespace version = root.tag().namespace().equals(ATOM_03) ? Namespace.getNamespace(ATOM_03) : ATOM;
            feed = new org.jdom2.Element("feed", version).addContent(copyOfItem(item, version));
        } else if (localName(root).equals("rdf")) {
            feed = new org.jdom2.Element("RDF", RDF)
                    .addContent(new org.jdom2.Element("channel", RSS_1))
                    .addContent(copyOfItem(item, RSS_1));
        } else {
            feed = new org.jdom2.Element("rss")
                    .setAttribute("version", "2.0")
                    .addContent(new org.jdom2.Element("channel").addContent(copyOfItem(item, Namespace.NO_NAMESPACE)));
        }
        return new org.jdom2.Document(feed);
    }

    private static org.jdom2.Element copyOfItem(Element item, Namespace format) {
        org.jdom2.Element copy = new org.jdom2.Element(localName(item), format);
        for (Element field : item.children()) {
            boolean own = field.tag().prefix().equals(item.tag().prefix());
            if (FOR_ROME.contains(localName(field)) && (own || field.nameIs("content:encoded"))) {
                Namespace space = own ? format : Namespace.getNamespace("http://purl.org/rss/1.0/modules/content/");
                copy.addContent(copyOfField(field, space));
            }
        }
        return copy;
    }

    /** Markup inside a field, whether XHTML or HTML that nobody escaped, becomes the escaped HTML that is usual. */
    private static org.jdom2.Element copyOfField(Element field, Namespace space) {
        org.jdom2.Element copy = new org.jdom2.Element(localName(field), space);
        for (String name : List.of("href", "rel", "url", "type", "isPermaLink")) {
            if (field.hasAttr(name) && !(name.equals("type") && field.attr(name).contains("xhtml"))) {
                copy.setAttribute(name, legal(field.attr(name)));
            }
        }
        StringBuilder text = new StringBuilder();
        for (Node node : field.childNodes()) {
            text.append(
                    node instanceof TextNode plain
                            ? plain.getWholeText()
                            : node instanceof Element ? node.outerHtml() : "");
        }
        return copy.setText(legal(text.toString()).strip());
    }

    /** Without the characters that XML forbids. */
    static String legal(String text) {
        return text.codePoints()
                .filter(Verifier::isXMLCharacter)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }

    private static Stream<Element> children(Element parent, String name) {
        return parent.children().stream().filter(child -> localName(child).equals(name));
    }

    static String localName(Element element) {
        return element.normalName().substring(element.normalName().indexOf(':') + 1);
    }
}

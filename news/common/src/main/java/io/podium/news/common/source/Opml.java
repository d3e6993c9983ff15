package io.podium.news.common.source;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;

/** Sources as OPML. A source's topic is the folder that it is in; {@code country}, {@code zone} and {@code publisher} are Podium's own. */
public final class Opml {
    private Opml() {}

    static List<Source> read(String xml) {
        Document document = Parser.xmlParser().setTrackPosition(true).parseInput(xml, "");
        List<Source> sources = new ArrayList<>();
        for (Element outline : document.select("outline")) {
            if (isFolder(outline)) {
                continue;
            }
            String topic = outline.parents().stream()
                    .filter(parent -> parent.nameIs("outline") && isFolder(parent))
                    .findFirst()
                    .map(Opml::name)
                    .orElse("");
            try {
                sources.add(Source.of(
                                attribute(outline, "xmlUrl"),
                                name(outline),
                                topic,
                                attribute(outline, "country"),
                                attribute(outline, "zone"))
                        .publishedBy(attribute(outline, "publisher")));
            } catch (IllegalArgumentException e) {
                throw FeedsFile.badLine(outline.sourceRange().start().lineNumber(), e);
            }
        }
        return sources;
    }

    private static boolean isFolder(Element outline) {
        return attribute(outline, "xmlUrl").isBlank();
    }

    private static String name(Element outline) {
        String text = attribute(outline, "text");
        return text.isBlank() ? attribute(outline, "title") : text;
    }

    private static String attribute(Element outline, String name) {
        return outline.attributes().getIgnoreCase(name);
    }

    public static String write(List<Source> sources) {
        Document document = new Document("");
        document.outputSettings()
                .syntax(Document.OutputSettings.Syntax.xml)
                .prettyPrint(true)
                .indentAmount(2)
                .outline(true);
        Element opml = document.appendElement("opml").attr("version", "2.0");
        opml.appendElement("head").appendElement("title").text("Podium News");
        Element body = opml.appendElement("body");
        Map<Topic, Element> folders = new HashMap<>();
        List<Source> ordered = sources.stream()
                .sorted(Comparator.comparing((Source source) -> source.topic().slug())
                        .thenComparing(Source::url))
                .toList();
        for (Source source : ordered) {
            Element outline = folders.computeIfAbsent(
                            source.topic(),
                            topic -> body.appendElement("outline").attr("text", topic.name()))
                    .appendElement("outline");
            outline.attributes()
                    .put("type", "rss")
                    .put("text", source.name())
                    .put("xmlUrl", source.url().toString())
                    .put("country", source.country().code())
                    .put("zone", source.zone().getId());
            if (!source.publisher().isEmpty()) {
                outline.attr("publisher", source.publisher());
            }
        }
        return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + document.outerHtml() + "\n";
    }
}

package io.podium.news.crawler.parse;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** The sentences with which a feed begins or ends nearly every lead, such as "Continue reading" or its own name. */
final class Boilerplate {
    /** Stands for an item's title, which a footer may quote. */
    private static final String TITLE = "\uE000";

    private static final Pattern BREAK = Pattern.compile("\\s*\\n\\s*|(?<=[.!?…\\]»]|\\s[-–—])(?<!\\b\\p{Lu}\\.)\\s+");
    /** WordPress adds this, so it is known even in a push of one item. */
    private static final Pattern WORDPRESS =
            Pattern.compile("The post " + TITLE + " (?:appeared first|first appeared) on [^\\n]{1,200}\\s*$");

    private static final double NEARLY_EVERY = 0.8;
    /** A shorter run may be an abbreviation that the leads share by chance. */
    private static final int FEWEST_CHARACTERS = 8;

    private final Set<String> repeated;
    private final int leads;

    Boilerplate(List<WrittenItem> items) {
        List<List<String>> all = items.stream()
                .map(Boilerplate::sentences)
                .filter(some -> !some.isEmpty())
                .toList();
        leads = all.size();
        repeated = all.stream()
                .flatMap(sentences -> sentences.stream().distinct())
                .collect(groupingBy(sentence -> sentence, counting()))
                .entrySet()
                .stream()
                .filter(count -> count.getValue() >= Math.max(2, NEARLY_EVERY * leads))
                .map(Map.Entry::getKey)
                .collect(toSet());
    }

    private static List<String> sentences(WrittenItem item) {
        String title = item.title().strip();
        String lead = item.lead().replace(TITLE, "");
        return BREAK.splitAsStream(WORDPRESS
                        .matcher(title.isEmpty() ? lead : lead.replace(title, TITLE))
                        .replaceFirst(""))
                .filter(sentence -> !sentence.isBlank())
                .toList();
    }

    String leadOf(WrittenItem item) {
        List<String> sentences = sentences(item);
        int from = (int) sentences.stream().takeWhile(repeated::contains).count();
        int to = sentences.size();
        while (to > from && repeated.contains(sentences.get(to - 1))) {
            to--;
        }
        String head = String.join(" ", sentences.subList(0, from));
        String tail = String.join(" ", sentences.subList(to, sentences.size()));
        // Two items may well have one lead, and an item without a title has nothing else.
        boolean needed = from == to && (leads < 3 || item.title().isBlank());
        boolean headGoes = !needed && (head.length() >= FEWEST_CHARACTERS || head.matches(".*[-–—]"));
        return String.join(
                        " ",
                        sentences.subList(
                                headGoes ? from : 0, tail.length() >= FEWEST_CHARACTERS ? to : sentences.size()))
                .replace(TITLE, item.title().strip());
    }
}

package io.podium.news.stories.text;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.WordlistLoader;
import org.apache.lucene.analysis.snowball.SnowballFilter;
import org.tartarus.snowball.ext.EnglishStemmer;

/** The two ways of reading a text. Any language but Vietnamese is read as English, which only its stemming suffers from. */
public enum Language {
    ENGLISH(0.3),
    VIETNAMESE(1);

    private static final Pattern VIETNAMESE_LETTER = Pattern.compile("[ơư\u1ea0-\u1ef9]");
    private static final Pattern VIETNAMESE_SYLLABLE =
            Pattern.compile("(ngh?|[cgknpt]h|tr|gi|qu|[bcdghklmnprstvx])?(?!ee|ea|oo)[aeiouy]{1,3}(ng|[cn]h|[cmnpt])?");
    private static final int FEWEST_PLAIN_SYLLABLES = 6;
    private static final CharArraySet ENGLISH_STOP_WORDS = englishStopWords();
    /** With their diacritics: folded, most of them are also half of some word. */
    private static final Set<String> VIETNAMESE_STOP_WORDS = Set.of(
            ("và của là các những được bị đã đang sẽ vừa với cho để ở tại trong trên về từ khi này đó một có không cũng"
                            + " vẫn rất thì mà nhưng hay hoặc vì do nên bởi theo sau vào ra lại đến nhiều gì")
                    .split(" "));

    private static final ThreadLocal<EnglishStemmer> STEMMER = ThreadLocal.withInitial(EnglishStemmer::new);

    /** What two neighbours count for together, beside each alone. */
    final double pairStress;

    Language(double pairStress) {
        this.pairStress = pairStress;
    }

    /** Vietnamese shows in letters that no other language has or, typed without them, in the shape of its syllables. */
    static Language of(List<Word> words) {
        long marked = words.stream()
                .filter(word -> !word.capitalised() && !word.lower().equals(word.folded()))
                .filter(word -> VIETNAMESE_LETTER.matcher(word.lower()).find())
                .count();
        long syllables = words.stream()
                .filter(word -> word.isNumber()
                        || VIETNAMESE_SYLLABLE.matcher(word.folded()).matches())
                .count();
        boolean vietnamese = 12 * marked > words.size()
                || (syllables >= FEWEST_PLAIN_SYLLABLES && 5 * syllables > 4L * words.size());
        return vietnamese ? VIETNAMESE : ENGLISH;
    }

    boolean isStopWord(Word word) {
        return this == VIETNAMESE
                ? !word.capitalised() && VIETNAMESE_STOP_WORDS.contains(word.lower())
                : ENGLISH_STOP_WORDS.contains(word.lower());
    }

    String stem(Word word) {
        if (this == VIETNAMESE) {
            return word.folded();
        }
        EnglishStemmer stemmer = STEMMER.get();
        stemmer.setCurrent(word.folded());
        stemmer.stem();
        return stemmer.getCurrent();
    }

    private static CharArraySet englishStopWords() {
        try (InputStream list = SnowballFilter.class.getResourceAsStream("english_stop.txt")) {
            CharArraySet words = new CharArraySet(WordlistLoader.getSnowballWordSet(requireNonNull(list)), false);
            words.addAll(List.of("say", "says", "said", "will", "can", "may", "just", "also", "according"));
            return words;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

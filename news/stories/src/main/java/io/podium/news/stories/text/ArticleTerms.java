package io.podium.news.stories.text;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What an article says, as hashes.
 *
 * <p>A Vietnamese word is mostly two syllables, and a syllable alone has many meanings. With no dictionary, every pair of
 * neighbours is taken for a word. A pair that is none rarely comes again, so it matches nothing.
 */
public final class ArticleTerms {
    /** An article keeps this many terms, its title's first. */
    public static final int MAX_TERMS = 128;

    private static final Hasher64 HASH = Hashing.komihash5_0();
    private static final int SHINGLE_WORDS = 3;
    private static final double TITLE_STRESS = 1.5;
    /** A lead names the event first and its background later: the hundredth word counts half. */
    private static final double LEAD_FADING = 0.01;

    private final Language language;
    private final List<Word> words;
    private final Int2DoubleOpenHashMap weights = new Int2DoubleOpenHashMap();
    private final IntSet inTitle;
    private final Map<Integer, Boolean> capitals = new HashMap<>();

    public ArticleTerms(String title, String lead) {
        List<Word> titleWords = Word.split(title);
        List<Word> leadWords = Word.split(lead);
        words = Stream.concat(titleWords.stream(), leadWords.stream()).toList();
        language = Language.of(words);
        read(titleWords, TITLE_STRESS, 0);
        inTitle = new IntOpenHashSet(weights.keySet());
        read(leadWords, 1, LEAD_FADING);
    }

    private void read(List<Word> text, double firstWeight, double fading) {
        // Where Every Word Has A Capital, capitals say nothing about names.
        boolean capitalsTell = 3 * text.stream().filter(Word::capitalised).count() < 2L * text.size();
        String before = "";
        for (int i = 0; i < text.size(); i++) {
            Word word = text.get(i);
            if (language.isStopWord(word)) {
                before = "";
                continue;
            }
            String stem = language.stem(word);
            double weight = firstWeight / (1 + fading * i);
            boolean tells = capitalsTell && !word.opensSentence() && !word.isNumber();
            // Without its marks a Vietnamese syllable could be a dozen others. A pair is plain enough, and matches text
            // typed without them.
            add(language == Language.VIETNAMESE ? word.lower() : stem, weight, tells, word.capitalised());
            if (word.joined() && !before.isEmpty()) {
                add(
                        before + ' ' + stem,
                        weight * language.pairStress,
                        tells,
                        word.capitalised() && text.get(i - 1).capitalised());
            }
            before = stem;
        }
    }

    private void add(String text, double weight, boolean capitalTells, boolean capitalised) {
        int term = HASH.hashCharsToInt(text) << 1 | (Character.isDigit(text.charAt(0)) ? 1 : 0);
        if (weights.size() < MAX_TERMS || weights.containsKey(term)) {
            // A second mention adds less than the first.
            weights.put(term, Math.hypot(weights.get(term), weight));
            if (capitalTells) {
                capitals.put(term, capitalised);
            }
        }
    }

    /** Whether the term begins with a digit, which its lowest bit tells. */
    public static boolean isNumber(int term) {
        return (term & 1) == 1;
    }

    public boolean isInTitle(int term) {
        return inTitle.contains(term);
    }

    public Language language() {
        return language;
    }

    /** In ascending order. */
    public int[] terms() {
        int[] terms = weights.keySet().toIntArray();
        Arrays.sort(terms);
        return terms;
    }

    /** How much the article stresses the term, before its rarity is considered; from 0 to about 4. */
    public double stress(int term) {
        return weights.get(term);
    }

    /** Whether the term had a capital in the middle of a sentence; empty if it never stood there. */
    public Optional<Boolean> capitalised(int term) {
        return Optional.ofNullable(capitals.get(term));
    }

    /** Every run of three words. */
    public long[] shingles() {
        long[] shingles = new long[Math.max(1, words.size() - SHINGLE_WORDS + 1)];
        for (int i = 0; i < shingles.length; i++) {
            shingles[i] = hash(words.subList(i, Math.min(words.size(), i + SHINGLE_WORDS)));
        }
        return shingles;
    }

    /** The same for texts that differ only in case, diacritics and punctuation. */
    public long fingerprint() {
        return hash(words);
    }

    private static long hash(List<Word> run) {
        return HASH.hashStream()
                .putOrderedIterable(run, (word, sink) -> sink.putString(word.folded()))
                .getAsLong();
    }
}

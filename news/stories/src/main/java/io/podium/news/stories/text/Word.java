package io.podium.news.stories.text;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;
import org.apache.lucene.analysis.standard.StandardTokenizer;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;

/**
 * A word as Unicode's rules cut it out of a text. In Vietnamese that is a syllable, and in Chinese a character.
 *
 * @param lower in lower case, with its diacritics
 * @param folded in lower case, without them
 * @param joined whether only spaces or hyphens part it from the word before
 * @param opensSentence whether it would have a capital even if it were no name
 */
record Word(String lower, String folded, boolean capitalised, boolean joined, boolean opensSentence) {
    private static final Pattern JOINT = Pattern.compile("[\\s-]*");
    private static final Pattern INSIDE_SENTENCE = Pattern.compile("[\\s,/)$%]*|-");
    private static final Pattern POSSESSIVE = Pattern.compile("['’]s$");
    private static final Pattern ABBREVIATION = Pattern.compile("(\\p{L}\\.)+\\p{L}");
    private static final Pattern DIGIT_GROUPS = Pattern.compile("\\d{1,3}([.,]\\d{3})+");
    private static final ThreadLocal<StandardTokenizer> TOKENIZER = ThreadLocal.withInitial(StandardTokenizer::new);

    static List<Word> split(String written) {
        String text = Normalizer.normalize(written, Normalizer.Form.NFKC);
        List<Word> words = new ArrayList<>();
        try (StandardTokenizer tokenizer = TOKENIZER.get()) {
            OffsetAttribute offsets = tokenizer.addAttribute(OffsetAttribute.class);
            tokenizer.setReader(new StringReader(text));
            tokenizer.reset();
            for (int end = 0; tokenizer.incrementToken(); end = offsets.endOffset()) {
                String gap = end == 0 ? "." : text.substring(end, offsets.startOffset());
                words.add(of(text.substring(offsets.startOffset(), offsets.endOffset()), gap));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return words;
    }

    private static Word of(String token, String gapBefore) {
        String lower = token.toLowerCase(Locale.ROOT);
        if (!lower.chars().allMatch(Character::isLetter)) {
            lower = POSSESSIVE.matcher(lower).replaceFirst("").replace('’', '\'');
            if (ABBREVIATION.matcher(lower).matches()
                    || DIGIT_GROUPS.matcher(lower).matches()) {
                lower = lower.replace(".", "").replace(",", "");
            }
        }
        boolean plainSpace = gapBefore.equals(" ");
        return new Word(
                lower,
                fold(lower),
                Character.isUpperCase(token.codePointAt(0)),
                plainSpace || JOINT.matcher(gapBefore).matches(),
                !plainSpace && !INSIDE_SENTENCE.matcher(gapBefore).matches());
    }

    private static String fold(String word) {
        // One character folds to at most four.
        char[] folded = new char[4 * word.length()];
        return new String(folded, 0, ASCIIFoldingFilter.foldToASCII(word.toCharArray(), 0, folded, 0, word.length()));
    }

    boolean isNumber() {
        return Character.isDigit(lower.charAt(0));
    }
}

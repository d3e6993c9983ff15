package io.podium.news.common.text;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextTest {
    private static final String[] PIECES = {
        "http://",
        "HTTPS://",
        "//",
        "a.test",
        "việt.test",
        ":80",
        ":x",
        "/",
        "../",
        "?",
        "&",
        "#",
        "%",
        "%2f",
        "utm_source=x",
        "id=1",
        " ",
        "\n",
        "\0",
        "@",
        "[",
        "\\",
        "é",
        "e\u0301",
        "😀",
        "\ud83d",
        "\u202e",
        "javascript:"
    };

    @ParameterizedTest
    @CsvSource({
        "HTTP://News.Test:80/a?utm_source=rss&id=7#top, http://news.test/a?id=7",
        "https://news.test?fbclid=1, https://news.test/",
        "https://news.test/a/../tin mới, https://news.test/tin%20m%E1%BB%9Bi",
        "https://news.test/100%?source=archive, https://news.test/100%25?source=archive",
        "https://bücher.test/, https://xn--bcher-kva.test/"
    })
    void canonicalFormKeepsOnlyWhatNamesTheArticle(String written, String canonical) {
        assertThat(Urls.canonical(Urls.parse(written).orElseThrow())).hasToString(canonical);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "/a",
                "javascript:alert(1)",
                "ftp://news.test/",
                "http://user@news.test/",
                "http://news.test:99999/"
            })
    void onlyWebAddressesAreRead(String written) {
        assertThat(Urls.parse(written)).isEmpty();
    }

    @Test
    void identityIgnoresTheSchemeAndTheOrderOfParameters() {
        long id = Urls.articleId(URI.create("http://news.test/a?x=1&y=2"));

        assertThat(Urls.articleId(URI.create("https://news.test/a?y=2&utm_medium=m&x=1")))
                .isEqualTo(id);
        assertThat(Urls.articleId(URI.create("http://news.test/a?x=1&y=3"))).isNotEqualTo(id);
    }

    @Test
    void anyAddressIsRefusedOrBecomesOneThatIsSafeInAHeaderAndReadsBackTheSame() {
        Random random = new Random(1);
        List<URI> read = Stream.generate(() -> Urls.resolve(URI.create("https://base.test/x/y"), scramble(random)))
                .limit(20_000)
                .flatMap(Optional::stream)
                .toList();

        assertThat(read).hasSizeGreaterThan(5000).allSatisfy(url -> {
            assertThat(url.toString()).matches("https?://[!-~]+");
            assertThat(Urls.parse(url.toString())).contains(url);
            assertThat(Urls.articleId(Urls.canonical(url))).isEqualTo(Urls.articleId(url));
        });
    }

    @Test
    void anyTextBecomesOneBoundedPrintableLine() {
        Random random = new Random(2);
        for (int i = 0; i < 20_000; i++) {
            int max = 4 + random.nextInt(30);

            assertThat(PlainText.line(scramble(random), max))
                    .hasSizeLessThanOrEqualTo(max)
                    .doesNotContainPattern("[\\p{Cc}\\p{Cs}\u202e]|^ | $|  ");
        }
    }

    private static String scramble(Random random) {
        return random.ints(random.nextInt(10), 0, PIECES.length)
                .mapToObj(i -> PIECES[i])
                .collect(joining());
    }
}

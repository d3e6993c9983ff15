package io.podium.news.common.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.podium.core.Country;
import io.podium.platform.StartupException;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FeedsFileTest {
    private static final List<Source> CLEAN = List.of(
            Source.of("https://a.test/rss?cat=1,2;3", "", "Thời sự", "", ""),
            Source.of("https://b.test/feed", "", "", "", ""));

    @TempDir
    Path folder;

    private List<Source> read(String text, Charset charset) throws IOException {
        return FeedsFile.read(Files.write(folder.resolve("feeds"), text.getBytes(charset)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://a.test/rss?cat=1,2;3 Thời sự\nhttps://b.test/feed\n",
                "\uFEFFMy feeds\r\n\r\n# Vietnam\r\n  HTTPS://A.TEST/rss?cat=1,2;3 \t Thời  sự \r\nfeed:https://b.test/feed\r\nhttps://b.test/feed Twice",
                "https://a.test/rss?cat=1,2;3\tThời sự\rhttps://b.test/feed\t\r\t\r",
                "URL,Topic\n\"https://a.test/rss?cat=1,2;3\",Thời sự\n,\nhttps://b.test/feed,\n",
                "Our sources;\nCategory;Feed URL\nThời sự;\"https://a.test/rss?cat=1,2;3\"\n;https://b.test/feed\n",
                "sep=;\n\"My feeds, 2027\";;\n;;\nNotes;Topic;RSS URL\n\"Daily,\nin the morning\";Thời sự;\"https://a.test/rss?cat=1,2;3\"\n;;https://b.test/feed\n",
                "Exported from https://reader.test/\nurl | section\nhttps://a.test/rss?cat=1,2;3 | Thời sự\nhttps://b.test/feed\n",
                "\tTOPIC\tURL\r\n\tThời sự\thttps://a.test/rss?cat=1,2;3\r\n\tTOPIC\tURL\r\n\t\thttps://b.test/feed\r\n",
                "\"https://a.test/rss?cat=1,2;3\";Thời sự\nhttps://b.test/feed\n",
                "<opml><body><outline title='Thời sự'><outline XMLURL='https://a.test/rss?cat=1,2;3'/></outline><outline xmlUrl='https://b.test/feed'/>"
            })
    void aFileAsPeopleSaveItReadsAsTheCleanOne(String text) throws IOException {
        assertThat(read(text, UTF_8)).isEqualTo(CLEAN);
        assertThat(read(text.replace("\uFEFF", ""), StandardCharsets.UTF_16)).isEqualTo(CLEAN);
    }

    @Test
    void opmlIsReadInTheEncodingThatItDeclares() throws IOException {
        String opml =
                "<?xml version='1.0' encoding='ISO-8859-1'?><opml><outline text='Café' xmlUrl='https://a.test/'/>";

        assertThat(read(opml, StandardCharsets.ISO_8859_1))
                .extracting(Source::name)
                .containsExactly("Café");
    }

    @Test
    void aLineCanNameACountryAndAZone() throws IOException {
        assertThat(read("https://a.test/ Thể thao country=vn zone=asia/ho_chi_minh", UTF_8))
                .containsExactly(new Source(
                        URI.create("https://a.test/"),
                        "",
                        new Topic("the-thao", "Thể thao"),
                        Country.parse("VN").orElseThrow(),
                        ZoneId.of("Asia/Ho_Chi_Minh"),
                        ""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        https://a.test/~b.test/feed         | on line 2, the url must begin with http
        https://a.test/ World country=Mars  | on line 1, the country must be
        https://a.test/ World zone=Mars     | on line 1, the zone must be
        https://a.test/~https://b.test/ Café | line 2 is not UTF-8
        https://a.test/,"World~news         | on line 1, a quotation mark is not closed
        url;topic~https://a.test/?a;b;World | on line 2, there are more cells than the header has columns
        <html><body>Sign in</body></html>   | it names no source
        """)
    void aFaultIsNamedWithItsLine(String text, String message) {
        assertThatThrownBy(() -> read(text.replace('~', '\n'), StandardCharsets.ISO_8859_1))
                .isInstanceOf(StartupException.class)
                .hasMessageContaining(message);
    }

    @Test
    void opmlKeepsEverythingAboutASource() throws IOException {
        Source source = Source.of("https://a.test/?a=1&b=2", "<Tin> & \"Sớm\"", "R&D", "VN", "+07:00")
                .publishedBy("Tin Sớm");

        assertThat(read(Opml.write(List.of(source)), UTF_8)).containsExactly(source);
    }

    @Test
    @EnabledIfSystemProperty(named = "podium.test.data", matches = ".+")
    void aRealReadersExportImportsAndRoundTrips() throws IOException {
        Path feeds = Path.of(System.getProperty("podium.test.data"), "feeds");
        String[] expected =
                Files.readAllLines(feeds.resolve("expected-opml.tsv")).get(1).split("\t", -1);

        List<Source> sources = FeedsFile.read(feeds.resolve(expected[0]));

        assertThat(sources).hasSize(Integer.parseInt(expected[2]));
        assertThat(sources.get(0).url()).hasToString(expected[3]);
        assertThat(read(Opml.write(sources), UTF_8)).containsExactlyInAnyOrderElementsOf(sources);
    }
}

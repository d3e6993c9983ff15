package io.podium.news.crawler.parse;

import static io.podium.news.crawler.CrawlRig.item;
import static io.podium.news.crawler.CrawlRig.rss;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import io.podium.news.common.fetch.FetchException;
import io.podium.news.common.fetch.Fetched;
import io.podium.news.common.proto.NewsProto;
import java.io.IOException;
import java.net.URI;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.core.io.ClassPathResource;
import org.springframework.http.HttpHeaders;

class FeedEditorTest {
    private static List<NewsProto.Article> articles(String body) throws FetchException {
        Fetched answer =
                new Fetched(URI.create("http://a.test/feed"), 200, new HttpHeaders(), ByteString.copyFromUtf8(body));
        return ((Content.Feed) ContentParser.parse(answer, ZoneOffset.UTC))
                .items().stream().map(item -> item.toArticle(1, Long.MAX_VALUE)).toList();
    }

    private static List<NewsProto.Article> sample(String name) throws IOException, FetchException {
        return articles(new ClassPathResource("feeds/" + name + ".xml").getContentAsString(UTF_8));
    }

    @Test
    void anAggregatorsItemsBelongToTheirPublishers() throws Exception {
        assertThat(sample("publisher-suffix"))
                .extracting(article -> String.join(
                        "|",
                        article.getTitle(),
                        article.getSummary(),
                        article.getPublisher(),
                        article.getPublisherName()))
                .containsExactly(
                        "Rail line to Norhaven closed for weeks||valley.example|Valley Courier",
                        "Norhaven rail line closed after landslide||coast.example|Coast Herald",
                        "Zoo welcomes twin pandas||valley.example|Valley Courier");
    }

    @Test
    void aPublisherWhoCreditsAnAgencyIsStillThePublisher() throws Exception {
        assertThat(articles(rss(
                        item("Floods - a report | The Site", "/a", "<source url='http://wire.test/'>Wire</source>"),
                        item("Own", "/b"))))
                .extracting(article -> article.getTitle() + article.getPublisher())
                .containsExactly("Floods - a report", "Own");
    }

    @ParameterizedTest
    @ValueSource(strings = {"same-link", "fragment"})
    void itemsWithOneLinkAreToldApart(String name) throws Exception {
        assertThat(sample(name))
                .allMatch(NewsProto.Article::getSharesLink)
                .extracting(NewsProto.Article::getItemKey)
                .hasSize(3)
                .doesNotHaveDuplicates();
    }

    @Test
    void anItemThatIsListedTwiceIsOne() throws Exception {
        assertThat(articles(rss(
                        item("A", "/a", "<guid>http://a.test/a#0</guid>"),
                        item("A", "/a#xtor=RSS-1", "<guid>http://a.test/a#1</guid>"))))
                .extracting(article -> List.of(article.getUrl(), article.getItemKey(), article.getSharesLink()))
                .containsExactly(List.of("http://a.test/a", 0L, false));
    }

    @Test
    void aLinkKeepsItsAnchorAndAnEpisodeWithoutOneLeadsToItsAudio() throws Exception {
        assertThat(sample("fragment").get(2).getUrl()).isEqualTo("https://site.example/notes/#dark");
        assertThat(sample("podcast-nolink"))
                .extracting(NewsProto.Article::getUrl)
                .containsExactly("https://site.example/audio/n0.mp3", "https://site.example/audio/n1.mp3");
        assertThat(articles("{\"items\":[{\"id\":1,\"title\":\"A\",\"attachments\":[{\"url\":\"/a.mp3\"}]}]}")
                        .get(0)
                        .getUrl())
                .isEqualTo("http://a.test/a.mp3");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        The <br> and </div> tags, and List<String> | The <br> and </div> tags, and List<String>
        <em>Using</em> <style> safely              | Using <style> safely
        One<br>two <img src=x>                     | One two
        a < b > c                                  | a < b > c
        """)
    void aTagThatIsSpokenOfIsText(String written, String title) {
        assertThat(HtmlFragment.title(written)).isEqualTo(title);
    }

    @Test
    void soItIsInAFeed() throws Exception {
        assertThat(sample("tag-title").get(0).getTitle()).isEqualTo("Using <table> and <script> tags in mail safely");
        assertThat(new HtmlFragment("Why <script> is stripped").text()).isEqualTo("Why <script> is stripped");
    }

    @Test
    void videosAndPodcastsHaveLeads() throws Exception {
        assertThat(sample("media-lead"))
                .extracting(NewsProto.Article::getSummary)
                .containsExactly("From log to ladle. Tools listed below.", "All forty strings.");
        assertThat(articles(rss(item("A", "/a", "<itunes:summary>Tides.</itunes:summary>")))
                        .get(0)
                        .getSummary())
                .isEqualTo("Tides.");
    }

    @Test
    void aFooterThatQuotesTheTitleGoes() throws Exception {
        assertThat(sample("footer").get(2).getSummary()).isEqualTo("He made six hundred appearances for the club.");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "%1$s",
                "%1$s <a href='/more'>Continue reading</a>",
                "(Tin Sớm) - %1$s",
                "<p>%1$s</p>Der Beitrag %2$s erschien zuerst auf Beispiel Inc.",
                "Sign up for our letter! %1$s<br>All rights reserved. Do not copy."
            })
    void whatEveryLeadRepeatsGoesAndNothingElse(String form) throws Exception {
        List<String> leads = List.of(
                "U.S. ferries stopped, it said on Monday",
                "U.S. prices rose, it said on Monday",
                "U.S. teams won. It rained");
        String[] items = IntStream.range(0, leads.size())
                .mapToObj(i -> item(
                        "No. " + i,
                        "/" + i,
                        "<description><![CDATA[" + form.formatted(leads.get(i), "No. " + i) + "]]></description>"))
                .toArray(String[]::new);
        assertThat(articles(rss(items)))
                .extracting(NewsProto.Article::getSummary)
                .isEqualTo(leads);
    }
}

package io.podium.cli.news;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.podium.news.common.source.Source;
import io.podium.news.common.source.Topic;
import java.awt.Color;
import java.awt.GradientPaint;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import javax.imageio.ImageIO;
import org.springframework.core.io.ClassPathResource;
import org.springframework.http.MediaType;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import org.springframework.web.util.HtmlUtils;

/** Publishers that do not exist, reporting the events in {@code demo-news.tsv}, which did not happen. */
final class DemoPublishers {
    static final String PATH = "/demo-publishers/";

    /** @param minutes after the start; a few come while the demo is being watched */
    private record DemoArticle(
            int number, int minutes, String outlet, String country, String topic, String title, String lead) {
        String feed() {
            return Topic.slugOf(outlet) + "." + Topic.slugOf(topic);
        }
    }

    private final String base;
    private final Instant start;
    private final List<DemoArticle> articles = new ArrayList<>();

    DemoPublishers(URI self, Instant start) {
        this.base = self + PATH;
        this.start = start;
        try {
            for (String line : new ClassPathResource("demo-news.tsv")
                    .getContentAsString(UTF_8)
                    .lines()
                    .toList()) {
                String[] cells = line.split("\t", -1);
                articles.add(new DemoArticle(
                        articles.size(), Integer.parseInt(cells[0]), cells[1], cells[2], cells[3], cells[4], cells[5]));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<Source> sources() {
        return articles.stream()
                .map(article -> Source.of(
                                base + "feeds/" + article.feed(),
                                article.outlet(),
                                article.topic(),
                                article.country(),
                                "")
                        .publishedBy(article.outlet()))
                .distinct()
                .toList();
    }

    RouterFunction<ServerResponse> routes() {
        return RouterFunctions.route()
                .GET(
                        PATH + "feeds/{name}",
                        request -> ServerResponse.ok()
                                .contentType(MediaType.APPLICATION_JSON)
                                .bodyValue(feed(request.pathVariable("name"))))
                .GET(
                        PATH + "articles/{day}/{number:\\d{1,3}}",
                        request -> ServerResponse.ok()
                                .contentType(MediaType.parseMediaType("text/html;charset=UTF-8"))
                                .bodyValue(page(article(request))))
                .GET(
                        PATH + "images/{number:\\d{1,3}}",
                        request -> ServerResponse.ok()
                                .contentType(MediaType.IMAGE_PNG)
                                .bodyValue(picture(article(request))))
                .build();
    }

    private DemoArticle article(ServerRequest request) {
        return articles.get(Integer.parseInt(request.pathVariable("number")) % articles.size());
    }

    private Map<String, Object> feed(String name) {
        List<Map<String, String>> items = new ArrayList<>();
        for (DemoArticle article : articles) {
            Instant published = start.plus(Duration.ofMinutes(article.minutes()));
            if (article.feed().equals(name) && published.isBefore(Instant.now())) {
                items.add(Map.of(
                        "url",
                                base + "articles/"
                                        + start.atOffset(ZoneOffset.UTC).toLocalDate() + "/" + article.number(),
                        "title", article.title(),
                        "summary", article.lead(),
                        "image", base + "images/" + article.number(),
                        "date_published", published.toString()));
            }
        }
        return Map.of("version", "https://jsonfeed.org/version/1.1", "title", name, "items", items);
    }

    private static String page(DemoArticle article) {
        return "<!doctype html><title>%1$s</title><h1>%1$s</h1><p>%2$s<p><em>Podium's demo made up this article, and its publisher.</em>"
                .formatted(HtmlUtils.htmlEscape(article.title()), HtmlUtils.htmlEscape(article.lead()));
    }

    /** A sun over hills, in colours of its own. */
    private static byte[] picture(DemoArticle article) {
        SplittableRandom random = new SplittableRandom(article.number());
        float hue = (float) random.nextDouble();
        BufferedImage image = new BufferedImage(960, 540, BufferedImage.TYPE_INT_RGB);
        Graphics2D canvas = image.createGraphics();
        canvas.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        canvas.setPaint(new GradientPaint(
                0, 0, Color.getHSBColor(hue, 0.45f, 0.95f), 0, 400, Color.getHSBColor(hue + 0.12f, 0.2f, 1f)));
        canvas.fillRect(0, 0, 960, 540);
        canvas.setColor(Color.WHITE);
        canvas.fillOval(random.nextInt(150, 700), random.nextInt(70, 170), 120, 120);
        for (int hill = 0; hill < 5; hill++) {
            canvas.setColor(Color.getHSBColor(hue, 0.35f + 0.08f * hill, 0.8f - 0.11f * hill));
            canvas.fillOval(random.nextInt(-200, 100) + (hill % 2 == 0 ? -300 : 300), 270 + 42 * hill, 1100, 700);
        }
        canvas.dispose();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            ImageIO.write(image, "png", bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}

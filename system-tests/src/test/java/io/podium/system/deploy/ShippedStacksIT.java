package io.podium.system.deploy;

import static io.podium.core.Country.WORLD;
import static io.podium.system.kit.Patience.await;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import io.podium.core.Country;
import io.podium.core.Window;
import io.podium.news.api.reader.AuthSettings;
import io.podium.news.api.reader.ReaderTokens;
import io.podium.system.kit.Chart;
import io.podium.system.kit.Http;
import io.podium.system.kit.Newspapers;
import io.podium.system.kit.Playback;
import io.podium.system.kit.PodiumProcess;
import io.podium.testing.KafkaBroker;
import io.podium.testing.PostgresServer;
import io.podium.testing.RedisServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer.OrderAnnotation;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * The services as the Compose file and the chart start them, behind the shipped nginx and under the shipped Prometheus.
 *
 * <p>The cache needs a real minute. The tests are ordered so that the others run while the crowd reads.
 */
@TestMethodOrder(OrderAnnotation.class)
@Order(8)
class ShippedStacksIT {
    private static final String QUIET_LIST = "/v1/top?window=1h&country=VN";
    private static final String OTHER_QUIET_LIST = "/v1/top?window=all&country=VN";
    private static final String DATABASE = "jdbc:postgresql://postgres:5432/podium?user=podium";
    private static final Duration OLDEST_LIST = Duration.ofSeconds(60);
    private static final Deque<AutoCloseable> running = new ArrayDeque<>();

    @TempDir
    private static Path folder;

    private static KafkaBroker kafka;
    private static PostgresServer postgres;
    private static Newspapers papers;
    private static JsonNode services;
    private static Stack compose;
    private static Prometheus prometheus;
    private static Nginx nginx;
    private static Crowd crowd;
    private static double readsNotByTheCrowd;

    @BeforeAll
    static void composeUp() throws Exception {
        kafka = own(GuardedKafka.started("podium", "films", "news", "films-news"));
        postgres = own(PostgresServer.launch());
        papers = own(new Newspapers(1));
        papers.publish();
        services = Manifests.compose();
        compose = own(new Stack(subfolder("compose")))
                .swap("kafka:9092", kafka.bootstrapServers())
                .swap("redis://redis:6379", own(RedisServer.launch()).url())
                .swap(DATABASE, postgres.newDatabase())
                .swap("172.16.0.0/12", "127.0.0.0/8");
        Stack.SERVICES.forEach(name -> compose.name(name, name, 8080).name(name, name, 8081));
        compose.startServices(ShippedStacksIT::inCompose);
        prometheus = own(new Prometheus(compose, folder));
        compose.awaitProbes(ShippedStacksIT::inCompose);
        nginx = own(new Nginx(compose, subfolder("nginx")));

        nginx.viewers.post(List.of(view("seen-in-GB", "GB"), view("seen-in-VN", "VN")));
        Crowd.SPELLINGS.keySet().forEach(country -> awaitList("/v1/top?country=" + country));
        for (String list : List.of(QUIET_LIST, OTHER_QUIET_LIST)) {
            awaitList(list);
            nginx.viewers.json(list);
            readsNotByTheCrowd++;
        }
        crowd = own(new Crowd(nginx.viewers));
    }

    @AfterAll
    static void down() throws Exception {
        while (!running.isEmpty()) {
            running.pop().close();
        }
    }

    @Test
    @Order(1)
    void theChartsPodsCountAViewAndFinishAPostWhileTheyStop() throws Exception {
        List<JsonNode> objects = productionChart(
                Manifests.NEWS,
                "--set=settings.news\\.allowed-hosts=127.0.0.1",
                "--set=backup.enabled=true,backup.claim=backups");
        Files.writeString(subfolder("chart/news").resolve("feeds"), papers.feedsFile());
        try (RedisServer redis = RedisServer.launchLocal(Container.SECRET, List.of());
                Stack chart = chartStack()
                        .swap("rediss://redis.example.com:6379", redis.url())
                        .swap(DATABASE, postgres.newDatabase())) {
            chart.startServices(name -> Container.ofChart(objects, name));
            chart.awaitProbes(name -> Container.ofChart(objects, name));

            assertThat(Stack.SERVICES)
                    .as("what a cloud's load balancer probes")
                    .allMatch(name -> chart.http(name, 8080).status("/") == 200);
            assertThat(postAcrossSigterm(chart, view("from-the-chart", "IS"))).startsWith("HTTP/1.1 202");

            Http api = chart.http("api", 8080);
            assertThat(Chart.readAfter(api, Window.HOUR, WORLD, Instant.now()).viewsOf("from-the-chart"))
                    .isOne();
            assertThat(api.jsonOnceAvailable("/v1/videos/from-the-chart/views")
                            .path("views")
                            .asLong())
                    .isOne();
            assertThat(Http.send(api.request("/v1/admin/hidden").header("Authorization", "Bearer " + Container.SECRET))
                            .statusCode())
                    .isEqualTo(200);
            PodiumProcess backup = chart.start("backup", Container.ofChart(objects, "backup"), Map.of());
            assertThat(backup.awaitExit()).as(backup::output).isZero();
            assertThat(subfolder("backups")).isDirectoryContaining("glob:**/podium-*.backup");
            await("the story")
                    .until(() -> chart.http("news-api", 8080)
                                    .jsonOnceAvailable("/v1/feed")
                                    .path("stories")
                                    .size()
                            == 1);
        }
    }

    @Test
    @Order(2)
    void aMisspeltSettingStopsThePodAndTheCronJobHasNone() throws IOException {
        List<JsonNode> objects = productionChart("--set=settings.ingest\\.min-wached=10s");
        try (Stack chart = chartStack()) {
            PodiumProcess ingest = chart.start("ingest", Container.ofChart(objects, "ingest"), Map.of());
            // The job looks for Spark only once it has accepted its settings.
            Map<String, String> noSpark =
                    Map.of("PODIUM_RECONCILE_HOME", subfolder("no-spark").toString());
            PodiumProcess job = chart.start("reconcile", Container.ofChart(objects, "reconcile"), noSpark);

            assertThat(ingest.awaitExit()).isOne();
            assertThat(ingest.output()).contains("Did you mean PODIUM_INGEST_MIN_WATCHED?");
            assertThat(job.awaitExit()).isOne();
            assertThat(job.output()).contains("no-spark");
        }
    }

    @Test
    @Order(3)
    void theCdnCachesPublicNewsAndNeverAReadersOwn() {
        HttpResponse<String> added = Http.send(nginx.operators
                .request("/v1/admin/sources")
                .header("Authorization", "Bearer " + Container.SECRET)
                .POST(BodyPublishers.ofString("{\"url\": \"" + papers.feedUrl(0) + "\"}")));
        assertThat(added.statusCode()).as(added::body).isEqualTo(202);
        String story = await("the story")
                .until(
                        () -> nginx.operators
                                .jsonOnceAvailable("/v1/feed")
                                .at("/stories/0/id")
                                .asString(""),
                        id -> !id.isEmpty());

        nginx.viewers.jsonOnceAvailable("/v1/feed");
        assertThat(nginx.viewers.get("/v1/feed").headers().firstValue("X-Cache"))
                .contains("HIT");
        assertThat(nginx.viewers.status("/news")).isEqualTo(200);
        assertThat(nginx.viewers.status("/v1/websub/0")).isEqualTo(404);
        String token = ReaderTokens.issue(
                AuthSettings.ofSecret("", Container.SECRET),
                "reader",
                Instant.now().plusSeconds(600));
        HttpResponse<String> own =
                Http.send(nginx.viewers.request("/v1/feed/for-you").header("Authorization", "Bearer " + token));
        assertThat(own.body()).contains(story);
        assertThat(own.headers().allValues("Cache-Control")).containsExactly("private, no-store");
        assertThat(nginx.viewers.status("/v1/feed/for-you")).isEqualTo(401);
        // A redirect does not wait for Kafka, so its click can be lost. Clicking again is a repeat.
        HttpRequest.Builder click = nginx.viewers.request("/r/" + story).header("User-Agent", "Mozilla/5.0");
        await("the click in Norway").until(() -> {
            assertThat(Http.send(click).statusCode()).isEqualTo(302);
            JsonNode mostRead = nginx.operators.jsonOnceAvailable("/v1/feed/most-read?country=NO");
            return mostRead.at("/stories/0/clicks").asInt(0) == 1;
        });
    }

    @Test
    @Order(4)
    void everyDashboardQueryAndAlertFindsItsSeries() {
        Container job = inCompose("reconcile").withArguments("--day=" + LocalDate.now(ZoneOffset.UTC));
        String spark = Programs.ROOT.resolve("reconcile-batch/target/reconcile").toString();
        PodiumProcess reconcile = compose.start("reconcile", job, Map.of("PODIUM_RECONCILE_HOME", spark));
        List<String> queries = Manifests.files("dashboards").stream()
                .flatMap(dashboard -> dashboard.findValuesAsString("expr").stream())
                .map(query -> query.replace("$site", "podium").replace("$__rate_interval", "5m"))
                .toList();
        Stream<String> expressions = Stream.concat(
                queries.stream(),
                Manifests.rules().stream().map(rule -> rule.path("expr").asString()));
        List<String> wanted = Stream.concat(queries.stream(), expressions.flatMap(Prometheus::selectors))
                .distinct()
                .toList();

        assertThat(reconcile.awaitExit()).as(reconcile::output).isZero();
        // It has read every list from the API.
        readsNotByTheCrowd += Window.COUNT * Country.all().size();
        assertThat(queries).isNotEmpty();
        await("every series")
                .pollInterval(Duration.ofSeconds(2))
                .untilAsserted(() -> assertThat(wanted)
                        .filteredOn(query -> prometheus.query(query).isEmpty())
                        .isEmpty());
        assertThat(prometheus.api("rules").findValuesAsString("health"))
                .hasSameSizeAs(Manifests.rules())
                .containsOnly("ok");
    }

    @Test
    @Order(5)
    void aCrowdCostsOneRequestForEachListEveryHalfMinuteAndGetsFreshListsOfItsOwnCountry() throws Exception {
        await("a minute of reading").until(() -> crowd.elapsed().compareTo(OLDEST_LIST) > 0);
        List<Crowd.CrowdRead> reads = crowd.finish();
        double originReads = originReads() - readsNotByTheCrowd;
        long periods = crowd.elapsed().toSeconds() / 30 + 1;

        assertThat(originReads).isBetween(2.0 * Crowd.SPELLINGS.size(), (double) periods * Crowd.SPELLINGS.size());
        assertThat(reads).hasSizeGreaterThan(100).allSatisfy(read -> {
            assertThat(read.list().path("country").asString()).isEqualTo(read.country());
            assertThat(read.list().findValuesAsString("videoId")).containsExactly("seen-in-" + read.country());
            assertThat(read.age()).isLessThanOrEqualTo(OLDEST_LIST);
        });

        // Its copy is over a minute old by now.
        HttpResponse<String> quiet = nginx.viewers.get(QUIET_LIST);
        assertThat(quiet.headers().firstValue("X-Cache")).contains("EXPIRED");
    }

    @Test
    @Order(6)
    void theCdnNamesTheCountryKeepsAdminRoutesPrivateAndLeavesOddQueriesToTheApi() {
        String body = "{\"videoId\": \"from-nowhere\", \"sessionId\": \"s\", \"watchedSec\": 45}";
        Http.sendOnceAvailable(nginx.viewers
                .request("/v1/views")
                .headers("User-Agent", "Mozilla/5.0", "CF-IPCountry", "BR")
                .POST(BodyPublishers.ofString(body)));
        await("the view in Norway")
                .until(() -> nginx.operators
                                .jsonOnceAvailable("/v1/videos/from-nowhere/views?country=NO")
                                .path("views")
                                .asLong()
                        == 1);

        assertThat(nginx.viewers.status("/v1/admin/hidden")).isEqualTo(404);
        assertThat(nginx.viewers.status("/actuator/prometheus")).isEqualTo(404);
        assertThat(nginx.viewers.status("/v1/top?country=VN&country=GB")).isEqualTo(400);
        assertThat(nginx.viewers.status("/v1/top?country=VN&k=0")).isEqualTo(400);
        for (String misleading :
                List.of("COUNTRY=VN", "categories=a", "chanel=a", "tags[]=a", "from=1", "sort", "K=1")) {
            assertThat(nginx.viewers.status("/v1/top?" + misleading.replace("[]", "%5B%5D")))
                    .as(misleading)
                    .isEqualTo(400);
        }
        String filters =
                "/v1/top?region=eu&utm=1&exclude=restricted&publishedWithin=7d&channel=A%26B&tag=x+y&category=M";
        assertThat(nginx.viewers
                        .jsonOnceAvailable(filters)
                        .path("filter")
                        .valueStream()
                        .map(JsonNode::asString))
                .containsExactly("m", "x y", "A&B", "7d", "restricted", "EU");
        assertThat(nginx.viewers.json("/v1/top?%63ountry=GB").path("country").asString())
                .isEqualTo("GB");
    }

    @Test
    @Order(7)
    void noLabelHoldsWhatAClientSent() {
        compose.http("api", 8080).jsonOnceAvailable("/v1/videos/from-nowhere/views?country=VN");
        for (String service : Stack.SERVICES) {
            assertThat(compose.http(service, 8080).status("/v1/from-nowhere")).isEqualTo(404);

            // A request is measured after it has been answered.
            HttpRequest.Builder scrape = compose.http(service, 8081).request("/actuator/prometheus");
            String metrics = await("the 404 in the metrics of " + service)
                    .until(() -> Http.send(scrape).body(), text -> text.contains("status=\"404\""));
            assertThat(metrics).doesNotContain("from-nowhere", "seen-in-", "\"VN\"");
        }
    }

    @Test
    @Order(8)
    void readsSurviveTheApiBeingStopped() {
        compose.service("api").kill();

        HttpResponse<String> answer = nginx.viewers.get(OTHER_QUIET_LIST);

        assertThat(answer.statusCode()).isEqualTo(200);
        assertThat(answer.headers().firstValue("X-Cache")).contains("STALE");
        assertThat(nginx.viewers.status("/v1/top?country=GB")).isEqualTo(200);
    }

    /** Sends the body only once ingest has had its headers and has stopped listening, and gives the status line. */
    private static String postAcrossSigterm(Stack stack, Playback view) throws Exception {
        Http ingest = stack.http("ingest", 8080);
        byte[] body = JsonMapper.shared().writeValueAsBytes(view);
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), ingest.port())) {
            socket.setSoTimeout(60_000);
            String head = "POST /v1/views HTTP/1.1\r\nHost: podium\r\nUser-Agent: Mozilla/5.0\r\n"
                    + "Expect: 100-continue\r\nContent-Length: " + body.length + "\r\n\r\n";
            socket.getOutputStream().write(head.getBytes(US_ASCII));
            BufferedReader answer = new BufferedReader(new InputStreamReader(socket.getInputStream(), US_ASCII));
            assertThat(answer.readLine()).startsWith("HTTP/1.1 100");

            stack.service("ingest").signal("TERM");
            await("the port to close").until(() -> refuses(ingest.port()));
            socket.getOutputStream().write(body);
            return answer.lines()
                    .filter(line -> line.startsWith("HTTP/"))
                    .findFirst()
                    .orElse("no answer");
        }
    }

    private static boolean refuses(int port) {
        try (Socket probe = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return !probe.isConnected();
        } catch (IOException refused) {
            return true;
        }
    }

    /** The production values, for one broker that another site shares. */
    private static List<JsonNode> productionChart(String... more) {
        Stream<String> options = Stream.of(Manifests.PRODUCTION, "--set=kafka.replicationFactor=1,namespace=films");
        return Manifests.chart(Stream.concat(options, Stream.of(more)).toArray(String[]::new));
    }

    private static Stack chartStack() throws IOException {
        Files.writeString(subfolder("chart/kafka").resolve("client.properties"), "security.protocol=PLAINTEXT\n");
        return new Stack(subfolder("chart"))
                .swap(
                        "kafka-1.example.com:9096,kafka-2.example.com:9096,kafka-3.example.com:9096",
                        kafka.bootstrapServers())
                .swap("s3a://example-bucket", folder.toString())
                .swap("/tmp/reconcile", folder.resolve("job").toString())
                .swap("--output=/var/lib/podium", "--output=" + subfolder("backups"))
                .name("podium-api.charts.svc", "api", 8080)
                .name("pushgateway.example.com", "pushgateway", 9091)
                .name("podium-counter.charts.svc", "counter", 8080)
                .name("podium-counter-0.podium-counter-peers.charts.svc", "counter", 8080);
    }

    /** The reads are counted here, because a scrape can miss a request that has just been answered. */
    private static void awaitList(String list) {
        await(list).until(() -> {
            readsNotByTheCrowd++;
            return compose.http("api", 8080).get(list).body().contains("seen-in-");
        });
    }

    private static double originReads() {
        return compose.http("api", 8081).metric("http_server_requests_seconds_count\\{.*uri=\"/v1/top\"");
    }

    private static Container inCompose(String service) {
        Container container = Container.ofCompose(services.path(service));
        if (service.startsWith("news-")) {
            // As an operator's environment would.
            container
                    .variables()
                    .putAll(Map.of(
                            "PODIUM_ADMIN_TOKEN",
                            Container.SECRET,
                            "PODIUM_NEWS_AUTH_SECRET",
                            Container.SECRET,
                            "PODIUM_NEWS_ALLOWED_HOSTS",
                            "127.0.0.1"));
        }
        return container;
    }

    private static Playback view(String video, String country) {
        return Playback.of(video, "session", country, Instant.now());
    }

    private static Path subfolder(String name) throws IOException {
        return Files.createDirectories(folder.resolve(name));
    }

    private static <T extends AutoCloseable> T own(T resource) {
        running.push(resource);
        return resource;
    }
}

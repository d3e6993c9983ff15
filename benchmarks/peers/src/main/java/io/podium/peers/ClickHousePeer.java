package io.podium.peers;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.View;
import io.podium.core.list.Ranking;
import io.podium.core.list.TopKList;
import io.podium.load.workload.ViewSeries;
import io.podium.load.workload.Workload;
import io.podium.testing.Ports;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Races ClickHouse, which stores the views as they come and counts them when asked. The score is for storing alone, and the
 * note gives the cost of making the lists once. This process is the client, and only the server's CPU time is charged.
 */
final class ClickHousePeer implements AutoCloseable {
    private static final String CONFIG = """
            <yandex>
              <logger><level>warning</level><console>1</console></logger>
              <listen_host>127.0.0.1</listen_host><http_port>%d</http_port>
              <path>./</path><mark_cache_size>1073741824</mark_cache_size><users_config>config.xml</users_config>
              <profiles><default/></profiles><quotas><default/></quotas>
              <users><default>
                <password/><networks><ip>127.0.0.1</ip></networks><profile>default</profile><quota>default</quota>
              </default></users>
            </yandex>
            """;
    private static final String TABLE = "CREATE TABLE views (at DateTime, session UInt64, country UInt16, video String)"
            + " ENGINE = MergeTree() ORDER BY at";

    /** The workload's only repeats are within seconds, so counting sessions applies the repeat rule. */
    private static final String LISTS =
            "SELECT arrayJoin([0, country]) AS place, video, uniqExact(session) AS n FROM views"
                    + " GROUP BY place, video ORDER BY n DESC, video LIMIT " + TopKList.MAX_K + " BY place";

    private final HttpClient http = HttpClient.newHttpClient();
    private final int port = Ports.free();
    private final Process server;

    private ClickHousePeer(Path folder) throws IOException {
        Files.writeString(Files.createDirectories(folder).resolve("config.xml"), CONFIG.formatted(port));
        server = new ProcessBuilder("clickhouse-server", "--config-file=config.xml")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("output").toFile())
                .start();
    }

    static Score race(RaceSetup course) throws IOException, InterruptedException {
        ViewSeries warmUp = course.warmUpViews(System.currentTimeMillis());
        ViewSeries measured = course.measuredViews(warmUp.endMillis());
        try (ClickHousePeer peer = new ClickHousePeer(course.folder().resolve("clickhouse"))) {
            peer.createTable();
            peer.insert(course.workload(), warmUp);
            double start = peer.cpuSeconds();
            peer.insert(course.workload(), measured);
            double inserted = peer.cpuSeconds();
            Map<Country, List<Ranking.Entry>> lists = peer.lists();
            double refresh = peer.cpuSeconds() - inserted;
            if (!lists.equals(
                    ExpectedLists.after(course.workload(), warmUp, measured).lists())) {
                throw new IllegalStateException("The lists differ from the recount");
            }
            String note = String.format(
                    Locale.ROOT,
                    "One refresh of the lists, over %,d views, took %.1f CPU-s more.",
                    warmUp.views() + measured.views(),
                    refresh);
            return new Score(measured.views(), inserted - start, lists.size(), note);
        }
    }

    private void createTable() throws IOException, InterruptedException {
        while (server.isAlive()) {
            try {
                ask(TABLE, new byte[0]);
                return;
            } catch (ConnectException starting) {
                Thread.sleep(100);
            }
        }
        throw new IOException("ClickHouse did not start");
    }

    private void insert(Workload workload, ViewSeries stretch) throws IOException, InterruptedException {
        for (long first = 0; first < stretch.views(); first += stretch.rate()) {
            ByteBuffer rows = ByteBuffer.allocate(stretch.rate() * (15 + Workload.VIDEO_ID_LENGTH))
                    .order(ByteOrder.LITTLE_ENDIAN);
            for (long number = first; number < first + stretch.rate(); number++) {
                View view = workload.view(stretch, number);
                rows.putInt((int) (view.viewedAtMillis() / 1000))
                        .putLong(view.session())
                        .putChar((char) view.country().number());
                rows.put((byte) view.video().length())
                        .put(view.video().toByteString().asReadOnlyByteBuffer());
            }
            ask("INSERT INTO views FORMAT RowBinary", rows.array());
        }
    }

    private Map<Country, List<Ranking.Entry>> lists() throws IOException, InterruptedException {
        return ask(LISTS, new byte[0])
                .lines()
                .map(line -> line.split("\t", -1))
                .collect(Collectors.groupingBy(
                        row -> Country.ofNumber(Integer.parseInt(row[0])),
                        Collectors.mapping(
                                row -> new Ranking.Entry(VideoId.of(row[1]), Long.parseLong(row[2])),
                                Collectors.toList())));
    }

    private String ask(String query, byte[] data) throws IOException, InterruptedException {
        URI url = URI.create("http://127.0.0.1:" + port + "/?query="
                + URLEncoder.encode(query, UTF_8).replace("+", "%20"));
        HttpResponse<String> answer = http.send(
                HttpRequest.newBuilder(url)
                        .version(HttpClient.Version.HTTP_1_1)
                        .POST(HttpRequest.BodyPublishers.ofByteArray(data))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        if (answer.statusCode() != 200) {
            throw new IOException(answer.body());
        }
        return answer.body();
    }

    private double cpuSeconds() {
        return server.info().totalCpuDuration().orElseThrow().toMillis() / 1000.0;
    }

    @Override
    public void close() {
        server.destroyForcibly().onExit().join();
    }
}

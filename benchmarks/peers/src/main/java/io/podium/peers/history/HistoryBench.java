package io.podium.peers.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.podium.core.VideoId;
import io.podium.core.catalogue.DetailsEdit;
import io.podium.core.list.Ranking;
import io.podium.core.log.Commands;
import io.podium.core.proto.ViewsProto.Baseline;
import io.podium.core.proto.ViewsProto.Command;
import io.podium.core.proto.ViewsProto.Details;
import io.podium.core.proto.ViewsProto.DetailsPart;
import io.podium.core.proto.ViewsProto.ViewBatch;
import io.podium.core.time.ChartPeriod;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Loads last year's days into a running Podium, or only the same videos' totals, or measures reading the days and checks a month against a recount.
 *
 * <p>Its arguments are {@code days}, {@code totals} or {@code read}, the server's URL, the file with its admin token, and the videos.
 */
public final class HistoryBench {
    private static final int BATCH_BYTES = 512 << 10;
    private static final Duration MAX_LAG = Duration.ofSeconds(8);
    private static final int VIDEO_READS = 1000;
    private static final int CHANNELS_READ = 100;

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final URI url;
    private final String token;
    private final MadeUpYear year;

    private HistoryBench(String[] arguments) throws IOException {
        url = URI.create(arguments[1]);
        token = Files.readString(Path.of(arguments[2])).strip();
        year = new MadeUpYear(
                Integer.parseInt(arguments[3]),
                LocalDate.now(ZoneOffset.UTC).minusYears(1).withDayOfYear(1));
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        HistoryBench bench = new HistoryBench(arguments);
        if (arguments[0].equals("read")) {
            bench.read();
        } else {
            bench.load(arguments[0].equals("days"));
        }
    }

    /** The videos go in the order of their hashes, as {@code podium import} sends them. */
    private void load(boolean withDays) throws IOException, InterruptedException {
        long began = System.nanoTime();
        ViewBatch.Builder batch = ViewBatch.newBuilder();
        int bytes = 0;
        for (long keyed : IntStream.range(0, year.videos())
                .mapToLong(rank -> (year.id(rank).hash() >>> 33) << 32 | rank)
                .sorted()
                .toArray()) {
            int rank = (int) keyed;
            Command.Builder video = Commands.on(year.id(rank));
            Command days = (withDays
                            ? video.setRollup(year.days(rank))
                            : video.setBaseline(Baseline.newBuilder().setViews(year.dayCount(rank))))
                    .build();
            batch.addCommands(days);
            if (rank % year.channels() < CHANNELS_READ) {
                Details details = Details.newBuilder()
                        .setChannel("channel-" + rank % year.channels())
                        .build();
                batch.addCommands(new DetailsEdit(details, Set.of(DetailsPart.DETAILS_PART_CHANNEL))
                        .into(Commands.on(year.id(rank))));
            }
            bytes += days.getSerializedSize();
            if (bytes >= BATCH_BYTES) {
                post(batch, MAX_LAG);
                bytes = 0;
            }
        }
        post(batch, Duration.ZERO);
        System.out.printf(
                Locale.ROOT,
                "%-11s%d video-days of %,d videos in %.0f s%n",
                "loaded",
                withDays
                        ? IntStream.range(0, year.videos())
                                .mapToLong(year::dayCount)
                                .sum()
                        : 0,
                year.videos(),
                millisSince(began) / 1000);
    }

    private void post(ViewBatch.Builder batch, Duration lag) throws IOException, InterruptedException {
        send(HttpRequest.newBuilder(url.resolve("/v1/admin/import"))
                .header("Authorization", "Bearer " + token)
                .POST(HttpRequest.BodyPublishers.ofByteArray(batch.build().toByteArray())));
        batch.clear();
        for (Instant due = Instant.now().minus(lag);
                !Instant.parse(get("/v1/top?window=all&k=1").path("to").asString())
                        .isAfter(due); ) {
            Thread.sleep(200);
        }
    }

    private void read() throws IOException, InterruptedException {
        String span = "/history?from=" + year.first() + "&to=" + year.first().plusDays(MadeUpYear.DAYS);

        SplittableRandom dice = new SplittableRandom(1);
        latencies(
                "video",
                IntStream.range(0, 2 * VIDEO_READS)
                        .mapToObj(i -> "/v1/videos/"
                                + year.id((int) Math.pow(year.videos(), dice.nextDouble()) + i % 2 * i) + span)
                        .distinct()
                        .toList());
        latencies(
                "channel",
                IntStream.range(0, Math.min(CHANNELS_READ, year.channels()))
                        .mapToObj(i -> "/v1/channels/channel-" + i + span)
                        .toList());
        for (ChronoUnit unit : List.of(ChronoUnit.DAYS, ChronoUnit.WEEKS, ChronoUnit.MONTHS, ChronoUnit.YEARS)) {
            List<String> times = new ArrayList<>();
            for (int month : unit == ChronoUnit.YEARS ? List.of(0) : List.of(2, 5, 8)) {
                long began = System.nanoTime();
                get("/v1/charts/" + ChartPeriod.around(year.first().plusMonths(month), unit));
                times.add(String.format(Locale.ROOT, "%.1f s", millisSince(began) / 1000));
            }
            System.out.printf(Locale.ROOT, "%-11s%s: %s%n", "first read", unit, String.join(", ", times));
        }
        ChartPeriod month = ChartPeriod.around(year.first().plusMonths(5), ChronoUnit.MONTHS);
        List<Ranking.Entry> served = get("/v1/charts/" + month + "?k=1000")
                .path("videos")
                .valueStream()
                .map(video -> new Ranking.Entry(
                        VideoId.of(video.path("videoId").asString()),
                        video.path("views").asLong()))
                .toList();
        if (!served.equals(year.recount(month))) {
            throw new IllegalStateException("The chart of " + month + " differs from the recount");
        }
        System.out.printf(Locale.ROOT, "%-11sthe chart of %s equals it%n", "recount", month);
    }

    /** One read at a time. The first fifth only warms the code up. */
    private void latencies(String name, List<String> paths) throws IOException, InterruptedException {
        double[] millis = new double[paths.size()];
        for (int i = 0; i < millis.length; i++) {
            long began = System.nanoTime();
            get(paths.get(i));
            millis[i] = millisSince(began);
        }
        double[] sorted = Arrays.stream(millis).skip(millis.length / 5).sorted().toArray();
        System.out.printf(
                Locale.ROOT,
                "%-11s365 days: p50 %.1f ms, p95 %.1f ms, of %d%n",
                name,
                sorted[sorted.length / 2],
                sorted[sorted.length * 95 / 100],
                sorted.length);
    }

    private JsonNode get(String path) throws IOException, InterruptedException {
        return JsonMapper.shared().readTree(send(HttpRequest.newBuilder(url.resolve(path))));
    }

    private byte[] send(HttpRequest.Builder request) throws IOException, InterruptedException {
        HttpResponse<byte[]> answer = http.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
        for (;
                answer.statusCode() == 503;
                answer = http.send(request.build(), HttpResponse.BodyHandlers.ofByteArray())) {
            Thread.sleep(250);
        }
        if (answer.statusCode() / 100 != 2) {
            throw new IllegalStateException(answer.uri() + " answered " + new String(answer.body(), UTF_8));
        }
        return answer.body();
    }

    private static double millisSince(long nanos) {
        return (System.nanoTime() - nanos) / 1e6;
    }
}

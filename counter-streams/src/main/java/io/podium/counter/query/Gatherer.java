package io.podium.counter.query;

import com.google.protobuf.ByteString;
import io.podium.core.VideoId;
import io.podium.core.log.Partitioner;
import io.podium.core.proto.CounterProto.Coverage;
import io.podium.core.proto.QueriesProto.Answer;
import io.podium.core.proto.QueriesProto.ChartSpec;
import io.podium.core.proto.QueriesProto.ChartsQuestion;
import io.podium.core.proto.QueriesProto.Query;
import io.podium.core.proto.QueriesProto.RankedChart;
import io.podium.core.proto.QueriesProto.Series;
import io.podium.counter.chart.ChartShares;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Puts a question to the partitions that it concerns, and joins their parts into an answer for one instant. Where they
 * have none in common just now, the answer is pending.
 *
 * @param k the length of a chart
 * @param known what is known of the namespace's days without asking any partition
 * @param askPartition takes a query that names its partition
 */
public record Gatherer(
        Partitioner partitioner,
        int k,
        Supplier<Coverage> known,
        Function<Query, CompletableFuture<Answer>> askPartition) {
    private static final int MAX_CHARTS = 2;
    private static final Answer PENDING = Answer.newBuilder().setPending(true).build();

    public CompletableFuture<Answer> ask(Query query) {
        return switch (query.getQuestionCase()) {
            case ZONE ->
                CompletableFuture.completedFuture(
                        Answer.newBuilder().setCoverage(known.get()).build());
            case CHARTS -> charts(query.getCharts());
            case SERIES -> series(query);
            case VOIDS ->
                askEach(query, ownersOf(query.getVoids().getVideoId()))
                        .thenApply(parts -> hindrance(parts).orElseGet(() -> VoidPages.join(parts)));
            default -> throw new IllegalArgumentException("The query has no parts");
        };
    }

    /** First it asks which instants the partitions have, and then for their shares of the latest that all have. */
    private CompletableFuture<Answer> charts(ChartsQuestion question) {
        if (question.getChartsCount() > MAX_CHARTS) {
            throw new IllegalArgumentException("A query asks for at most " + MAX_CHARTS + " charts");
        }
        return askEach(question, 0).thenCompose(offers -> {
            Optional<Long> common = offers.get(0).getInstantsMillisList().stream()
                    .filter(instant -> offers.stream()
                            .allMatch(offer -> offer.getInstantsMillisList().contains(instant)))
                    .max(Long::compare);
            return common.isEmpty()
                    ? CompletableFuture.completedFuture(hindrance(offers).orElse(PENDING))
                    : askEach(question, common.get()).thenCompose(parts -> join(question, common.get(), parts));
        });
    }

    private CompletableFuture<Answer> join(ChartsQuestion question, long toMillis, List<Answer> parts) {
        if (parts.stream().anyMatch(part -> part.getChartsCount() < question.getChartsCount())) {
            return CompletableFuture.completedFuture(PENDING);
        }
        Answer.Builder answer = Answer.newBuilder().setToMillis(toMillis).setCoverage(coverage(parts));
        for (int i = 0; i < question.getChartsCount(); i++) {
            int chart = i;
            Optional<RankedChart> joined = ChartShares.join(
                    parts.stream().map(part -> part.getCharts(chart)).toList(), k);
            if (joined.isEmpty()) {
                ChartSpec spec = question.getCharts(i);
                return spec.getDeep()
                        ? CompletableFuture.completedFuture(PENDING)
                        : charts(question.toBuilder()
                                .setCharts(i, spec.toBuilder().setDeep(true))
                                .build());
            }
            answer.addCharts(joined.get());
        }
        return CompletableFuture.completedFuture(answer.build());
    }

    private CompletableFuture<List<Answer>> askEach(ChartsQuestion question, long atMillis) {
        return askEach(
                Query.newBuilder()
                        .setCharts(question.toBuilder().setAtMillis(atMillis))
                        .build(),
                ownersOf(ByteString.EMPTY));
    }

    /** A partition that answered before a step which another has seen is asked once more. */
    private CompletableFuture<Answer> series(Query query) {
        List<Integer> owners = ownersOf(query.getSeries().getVideoId());
        return askEach(query, owners)
                .thenCompose(first -> all(IntStream.range(0, owners.size())
                        .mapToObj(
                                i -> hindrance(first).isEmpty() && first.get(i).getToMillis() < lastChange(first)
                                        ? askOne(query, owners.get(i))
                                        : CompletableFuture.completedFuture(first.get(i)))
                        .toList()))
                .thenApply(parts -> hindrance(parts).orElseGet(() -> sum(parts)));
    }

    private Answer sum(List<Answer> parts) {
        long toMillis = parts.stream().mapToLong(Answer::getToMillis).min().orElseThrow();
        if (toMillis < lastChange(parts)) {
            return PENDING;
        }
        Map<Integer, Long> sums = new TreeMap<>();
        Series.Builder series =
                Series.newBuilder().setUntilMillis(parts.get(0).getSeries().getUntilMillis());
        for (Answer part : parts) {
            Series own = part.getSeries();
            series.setFromMillis(Math.max(series.getFromMillis(), own.getFromMillis()));
            IntStream.range(0, own.getKeysCount()).forEach(i -> sums.merge(own.getKeys(i), own.getViews(i), Long::sum));
        }
        return Answer.newBuilder()
                .setToMillis(toMillis)
                .setCoverage(coverage(parts))
                .setSeries(series.addAllKeys(sums.keySet()).addAllViews(sums.values()))
                .build();
    }

    private static long lastChange(List<Answer> parts) {
        return parts.stream()
                .mapToLong(part -> part.getSeries().getUnchangedSinceMillis())
                .max()
                .orElseThrow();
    }

    /** The days that all of the parts know. */
    public Coverage coverage(List<Answer> parts) {
        Coverage.Builder all = known.get().toBuilder();
        for (Answer part : parts) {
            Coverage own = part.getCoverage();
            if (own.hasCompleteSinceDay()) {
                all.setCompleteSinceDay(Math.max(all.getCompleteSinceDay(), own.getCompleteSinceDay()));
            }
            if (own.hasKeptFromDay()) {
                all.setKeptFromDay(Math.max(all.getKeptFromDay(), own.getKeptFromDay()));
            }
        }
        return all.build();
    }

    /** A refusal, or else a part that is pending. */
    static Optional<Answer> hindrance(List<Answer> parts) {
        return parts.stream()
                .filter(part -> !part.getRefusal().isEmpty())
                .findFirst()
                .or(() -> parts.stream().filter(Answer::getPending).findFirst());
    }

    /** The video's owner, or with no video every partition. */
    private List<Integer> ownersOf(ByteString video) {
        return video.isEmpty()
                ? IntStream.range(0, partitioner.partitions()).boxed().toList()
                : List.of(partitioner.ownerOf(VideoId.ofUtf8(video)));
    }

    private CompletableFuture<List<Answer>> askEach(Query query, List<Integer> partitions) {
        return all(
                partitions.stream().map(partition -> askOne(query, partition)).toList());
    }

    private CompletableFuture<Answer> askOne(Query query, int partition) {
        return askPartition.apply(query.toBuilder().setPartition(partition).build());
    }

    static <T> CompletableFuture<List<T>> all(List<CompletableFuture<T>> answers) {
        return CompletableFuture.allOf(answers.toArray(CompletableFuture<?>[]::new))
                .thenApply(done -> answers.stream().map(CompletableFuture::join).toList());
    }
}

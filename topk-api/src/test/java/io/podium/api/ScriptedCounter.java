package io.podium.api;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.View;
import io.podium.core.count.PartitionProgress;
import io.podium.core.count.VideoCount;
import io.podium.core.count.VideoCounts;
import io.podium.core.list.ListReply;
import io.podium.core.list.Ranking;
import io.podium.core.list.TopKList;
import io.podium.core.list.WantedList;
import io.podium.core.proto.QueriesProto.Answer;
import io.podium.core.proto.QueriesProto.Query;
import io.podium.core.proto.QueriesProto.ScanPage;
import io.podium.core.proto.QueriesProto.ScanQuestion;
import io.podium.core.proto.QueriesProto.SeriesQuestion;
import io.podium.core.proto.ViewsProto.Details;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Stands in for the counter, which this module may not depend on. A video has as many views in the hour as its id has
 * bytes, and ten times as many in each longer window; a country has none.
 */
public final class ScriptedCounter implements VideoCounts {
    private static final Details LABELLED = Details.newBuilder()
            .setCategory("Music")
            .addTags("Live")
            .setChannel("UC1")
            .setPublishedAtMillis(SampleLists.TO.toEpochMilli())
            .setRestricted(true)
            .build();

    public final List<List<VideoId>> questions = new CopyOnWriteArrayList<>();

    public final List<WantedList> wantedLists = new CopyOnWriteArrayList<>();

    /** The next replies to questions for a list. After them, any list has one video. */
    public final Queue<ListReply> replies = new ConcurrentLinkedQueue<>();

    /** Answers wait for this, and fail with it. */
    public volatile CompletableFuture<Void> gate = CompletableFuture.completedFuture(null);

    public volatile Instant to = SampleLists.TO;

    public void fail() {
        gate = CompletableFuture.failedFuture(new IllegalStateException("No owner"));
    }

    @Override
    public CompletableFuture<List<VideoCount>> counts(List<VideoId> videos, Country country) {
        questions.add(videos);
        return gate.thenApply(open -> videos.stream()
                .map(video -> {
                    long hour = country.isWorld() ? video.length() : 0;
                    return new VideoCount(video, hour, 10 * hour, 50 * hour, 100 * hour, 1000 * hour, to);
                })
                .toList());
    }

    /** Only {@code labelled}, and ids that begin with {@code titled}, have details. */
    @Override
    public CompletableFuture<List<Details>> details(List<VideoId> videos) {
        return gate.thenApply(open -> videos.stream()
                .map(video -> (video.toString().equals("labelled") ? LABELLED.toBuilder() : Details.newBuilder())
                        .setTitle(video.toString().startsWith("titled") ? "<" + video + ">" : "")
                        .build())
                .toList());
    }

    @Override
    public CompletableFuture<ListReply> list(WantedList wanted, boolean inUse) {
        wantedLists.add(wanted);
        return gate.thenApply(open -> Objects.requireNonNullElseGet(
                replies.poll(), () -> new ListReply.Ready(SampleLists.list(wanted.key(), to, "on-demand"))));
    }

    @Override
    public CompletableFuture<List<TopKList>> share(WantedList wanted, int partition) {
        return CompletableFuture.failedFuture(new UnsupportedOperationException("Only counters ask this"));
    }

    @Override
    public CompletableFuture<List<Boolean>> imported(List<View> views) {
        return gate.thenApply(open -> views.stream().map(view -> false).toList());
    }

    /** Three partitions, each with one video that is named after it. */
    @Override
    public CompletableFuture<ScanPage> scan(ScanQuestion question) {
        ScanPage.Builder page = ScanPage.newBuilder();
        page.addVideosBuilder()
                .setVideoId(VideoId.of("in-" + question.getPartition()).toByteString())
                .setHidden(question.getHiddenOnly())
                .addTotalsBuilder()
                .setViews(7);
        if (question.getPartition() < 2) {
            page.setNext(question.toBuilder().setPartition(question.getPartition() + 1));
        }
        return gate.thenApply(open -> page.build());
    }

    @Override
    public CompletableFuture<List<PartitionProgress>> progress() {
        return gate.thenApply(open ->
                List.of(new PartitionProgress(0, to, to, List.of()), new PartitionProgress(1, to, null, List.of())));
    }

    /** Every chart has the one video {@code charted}, and every series has 4 views: on its third day, or under its first key. */
    @Override
    public CompletableFuture<Answer> ask(Query query) {
        Answer.Builder answer = Answer.newBuilder().setToMillis(to.toEpochMilli());
        answer.getCoverageBuilder().setZone("America/New_York").setCompleteSinceDay((int)
                LocalDate.of(2024, 3, 10).toEpochDay());
        answer.getSeriesBuilder()
                .addKeys(query.getSeries().getSplit() == SeriesQuestion.Split.DAY ? 2 : 0)
                .addViews(4);
        for (int i = 0; i < query.getCharts().getChartsCount(); i++) {
            answer.addChartsBuilder()
                    .setRanking(Ranking.of(List.of(new Ranking.Entry(VideoId.of("charted"), 6325)))
                            .toProto())
                    .addHourViews(20)
                    .addDayViews(20);
        }
        return gate.thenApply(open -> answer.build());
    }
}

package io.podium.platform.counts;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.View;
import io.podium.core.count.PartitionProgress;
import io.podium.core.count.VideoCount;
import io.podium.core.count.VideoCounts;
import io.podium.core.list.ListReply;
import io.podium.core.list.TopKList;
import io.podium.core.list.WantedList;
import io.podium.core.log.ViewBatches;
import io.podium.core.proto.QueriesProto.Answer;
import io.podium.core.proto.QueriesProto.CountsQuestion;
import io.podium.core.proto.QueriesProto.DetailsQuestion;
import io.podium.core.proto.QueriesProto.ListQuestion;
import io.podium.core.proto.QueriesProto.ProgressQuestion;
import io.podium.core.proto.QueriesProto.Query;
import io.podium.core.proto.QueriesProto.ScanPage;
import io.podium.core.proto.QueriesProto.ScanQuestion;
import io.podium.core.proto.QueriesProto.ShareQuestion;
import io.podium.core.proto.ViewsProto.Details;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;

/** Asks a counter in another process. */
public final class RemoteVideoCounts implements VideoCounts {
    public static final String PATH = "/internal/v1/query";

    private final HttpClient http;
    private final @Nullable URI counter;
    private final @Nullable String secret;
    private final Duration timeout;
    private final boolean localOnly;

    /** Asks the counter that the settings name. If they name none, every future fails with that reason. */
    public RemoteVideoCounts(CounterLinkSettings settings) {
        this(
                HttpClient.newBuilder()
                        .version(HttpClient.Version.HTTP_1_1)
                        .proxy(HttpClient.Builder.NO_PROXY)
                        .connectTimeout(settings.timeout())
                        .build(),
                settings.url(),
                settings.secret(),
                settings.timeout(),
                false);
    }

    private RemoteVideoCounts(
            HttpClient http, @Nullable URI counter, @Nullable String secret, Duration timeout, boolean localOnly) {
        this.http = http;
        this.counter = counter;
        this.secret = secret;
        this.timeout = timeout;
        this.localOnly = localOnly;
    }

    /** Asks one counter about its own state only. It waits a third as long, which leaves time to try a standby. */
    public RemoteVideoCounts peer(URI peer) {
        return new RemoteVideoCounts(http, peer, secret, timeout.dividedBy(3), true);
    }

    @Override
    public CompletableFuture<List<VideoCount>> counts(List<VideoId> videos, Country country) {
        CountsQuestion.Builder question = CountsQuestion.newBuilder().setCountry(country.number());
        videos.forEach(video -> question.addVideoIds(video.toByteString()));
        return ask(Query.newBuilder().setCounts(question)).thenApply(LinkAnswers::counts);
    }

    @Override
    public CompletableFuture<List<PartitionProgress>> progress() {
        return ask(Query.newBuilder().setProgress(ProgressQuestion.getDefaultInstance()))
                .thenApply(LinkAnswers::progress);
    }

    @Override
    public CompletableFuture<List<Details>> details(List<VideoId> videos) {
        DetailsQuestion.Builder question = DetailsQuestion.newBuilder();
        videos.forEach(video -> question.addVideoIds(video.toByteString()));
        return ask(Query.newBuilder().setDetails(question)).thenApply(Answer::getDetailsList);
    }

    @Override
    public CompletableFuture<ScanPage> scan(ScanQuestion question) {
        return ask(Query.newBuilder().setScan(question)).thenApply(Answer::getPage);
    }

    @Override
    public CompletableFuture<List<Boolean>> imported(List<View> views) {
        return ask(Query.newBuilder().setImported(ByteString.copyFrom(ViewBatches.encodeImported(views))))
                .thenApply(Answer::getImportedList);
    }

    @Override
    public CompletableFuture<ListReply> list(WantedList wanted, boolean inUse) {
        return ask(Query.newBuilder()
                        .setList(ListQuestion.newBuilder()
                                .setList(wanted.toProto())
                                .setInUse(inUse)))
                .thenApply(LinkAnswers::reply);
    }

    @Override
    public CompletableFuture<List<TopKList>> share(WantedList wanted, int partition) {
        return ask(Query.newBuilder()
                        .setShare(ShareQuestion.newBuilder()
                                .setList(wanted.toProto())
                                .setPartition(partition)))
                .thenApply(LinkAnswers::lists);
    }

    @Override
    public CompletableFuture<Answer> ask(Query query) {
        return ask(query.toBuilder());
    }

    private CompletableFuture<Answer> ask(Query.Builder query) {
        if (counter == null || secret == null) {
            return CompletableFuture.failedFuture(new IllegalStateException("podium.counter-link.url is not set"));
        }
        byte[] body = query.setLocalOnly(localOnly).build().toByteArray();
        HttpRequest request = HttpRequest.newBuilder(counter.resolve(PATH))
                .timeout(timeout)
                .header(HttpHeaders.AUTHORIZATION, "Bearer " + secret)
                .header(HttpHeaders.CONTENT_TYPE, MediaType.APPLICATION_OCTET_STREAM_VALUE)
                .POST(HttpRequest.BodyPublishers.ofByteArray(body))
                .build();
        return http.sendAsync(request, HttpResponse.BodyHandlers.ofByteArray())
                .thenApply(RemoteVideoCounts::parse)
                // The request's own timeout ends with the headers; this one covers the body.
                .orTimeout(timeout.toMillis(), TimeUnit.MILLISECONDS);
    }

    private static Answer parse(HttpResponse<byte[]> response) {
        if (response.statusCode() != 200) {
            throw new UncheckedIOException(new IOException(response.uri() + " answered " + response.statusCode()));
        }
        try {
            return Answer.parseFrom(response.body());
        } catch (InvalidProtocolBufferException e) {
            throw new UncheckedIOException(e);
        }
    }
}

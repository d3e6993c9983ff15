package io.podium.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.UnknownFieldSet;
import io.podium.core.VideoId;
import io.podium.core.catalogue.DetailsEdit;
import io.podium.core.log.Commands;
import io.podium.core.log.ViewBatches;
import io.podium.core.log.VoidId;
import io.podium.core.proto.ViewsProto.Baseline;
import io.podium.core.proto.ViewsProto.Command;
import io.podium.core.proto.ViewsProto.Details;
import io.podium.core.proto.ViewsProto.ViewBatch;
import io.podium.platform.kafka.Namespace;
import io.podium.testing.KafkaBroker;
import java.net.http.HttpResponse;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@ExtendWith(SharedBroker.class)
class AdminRoutesTest {
    private static KafkaBroker broker;
    private static final String TOKEN = "only-for-this-test";
    private static RunningIngest ingest;

    @BeforeAll
    static void start(KafkaBroker shared) {
        broker = shared;
        ingest = new RunningIngest(broker, "--podium.admin.token=" + TOKEN, "--podium.ingest.ack-timeout=30s");
    }

    @AfterAll
    static void stop() {
        ingest.close();
    }

    @Test
    void commandsReachTheOwnersPartitionInOrder() {
        String path = "/v1/admin/videos/a%2Fb;c";
        assertThat(send("PUT", path, "{\"title\":\" Cats \"}").statusCode()).isEqualTo(202);
        assertThat(send("PUT", path + "/hidden", "").statusCode()).isEqualTo(202);
        assertThat(send("DELETE", path + "/hidden", "").statusCode()).isEqualTo(202);
        assertThat(send("DELETE", path, "").statusCode()).isEqualTo(202);

        VideoId video = VideoId.of("a/b;c");
        assertThat(logged(video))
                .containsExactly(
                        Commands.on(video)
                                .setDetails(Details.newBuilder().setTitle("Cats"))
                                .build(),
                        Commands.on(video).setHidden(true).build(),
                        Commands.on(video).setHidden(false).build(),
                        DetailsEdit.ERASE.into(Commands.on(video)).build());
    }

    @Test
    void aBodyChangesOnlyTheFieldsThatItHas() {
        String path = "/v1/admin/videos/catalogued";
        for (String body : List.of("""
                {"title": "Pho", "category": " Food ", "tags": ["Soup", "soup ", 7], "channel": 42, "private": true,
                 "restricted": true, "publishedAt": "2027-01-05T16:00:00+07:00"}""", "{\"title\": \"Pho at home\"}", "{\"restricted\": null, \"category\": null}")) {
            assertThat(send("PUT", path, body).statusCode()).isEqualTo(202);
        }

        DetailsEdit all = logged(VideoId.of("catalogued")).stream()
                .map(DetailsEdit::of)
                .reduce(DetailsEdit.NONE, DetailsEdit::then);
        assertThat(all.values())
                .isEqualTo(Details.newBuilder()
                        .setTitle("Pho at home")
                        .addTags("Soup")
                        .addTags("7")
                        .setChannel("42")
                        .setPublishedAtMillis(
                                Instant.parse("2027-01-05T09:00:00Z").toEpochMilli())
                        .setPrivate(true)
                        .build());
    }

    @Test
    void aVoidThatIsSentAgainHasTheSameIdAndAPreviewWithoutTheCounterLogsNothing() {
        VideoId video = VideoId.of("voided/twice");
        String path = "/v1/admin/videos/voided%2Ftwice/void";
        String body = "{\"from\":%d,\"to\":%<d0}".formatted(System.currentTimeMillis());
        assertThat(send("POST", path + "?dryRun=true", body).statusCode()).isEqualTo(501);
        assertThat(logged(video)).isEmpty();

        String id = RunningIngest.json(send("POST", path, body)).path("voidId").asString();
        assertThat(RunningIngest.json(send("POST", path, body)).path("voidId").asString())
                .isEqualTo(id);
        assertThat(send("DELETE", "/v1/admin/voids/" + id, "").statusCode()).isEqualTo(202);
        assertThat(send("DELETE", "/v1/admin/voids/7", "").statusCode()).isEqualTo(404);
        assertThat(logged(video).get(2).getUndo())
                .isEqualTo(VoidId.of(video, logged(video).get(0).getVoidSpan()).number());
    }

    @Test
    void nothingIsLoggedWithoutTheToken() {
        String path = "/v1/admin/videos/guarded/hidden";
        assertThat(ingest.send("PUT", path, new byte[0]).join().statusCode()).isEqualTo(401);
        assertThat(ingest.send("PUT", path, new byte[0], "Authorization", "Bearer " + TOKEN + "x")
                        .join()
                        .statusCode())
                .isEqualTo(401);
        assertThat(logged(VideoId.of("guarded"))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        PUT  | x        | {"url":"javascript:alert(1)"}           | url must be an http
        PUT  | x        | {"title":7}                             | title must be a string
        PUT  | x        | {}                                      | must give title
        PUT  | x        | {"title":null}                          | must give title
        PUT  | x        | {"tags":"a,b"}                          | tags must be an array
        PUT  | x        | {"tags":[{}]}                           | must be a string
        PUT  | x        | {"category":"a\\u0007b"}                | control characters
        PUT  | x        | {"private":"no"}                        | private must be true or false
        PUT  | x        | {"publishedAt":1799139600}              | not seconds
        PUT  | x        | {"publishedAt":"2027-01-05"}            | publishedAt must be ISO 8601
        PUT  | x        | title=a                                 | not JSON
        PUT  | x%0A     | {"title":"a"}                           | control characters
        POST | x/void   | {"from":NOW,"to":NOW}                   | from must be before to
        POST | x/void   | {"from":"NOW","to":"NOW"}               | from must be before to
        POST | x/void   | {"from":NOW}                            | to must be ISO 8601
        POST | x/void   | {"from":"2001-01-01T00:00Z","to":NOW}   | last 30 days
        POST | x/void   | {"from":NOW,"to":NOW0,"country":"EU"}   | country must be
        POST | x/void   | {"from":NOW,"to":NOW0,"contry":"VN"}    | may hold only
        """)
    void aBadRequestNamesItsRule(String method, String path, String body, String rule) {
        HttpResponse<String> answer = send(
                method, "/v1/admin/videos/" + path, body.replace("NOW", Long.toString(System.currentTimeMillis())));
        assertThat(answer.statusCode()).isEqualTo(400);
        assertThat(answer.body()).contains(rule);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        POST   | /void?dry_run=true | {"from":NOW,"to":NOW0}              | dry_run
        POST   | /void?dryRun      | {"from":NOW,"to":NOW0}               | true or false
        POST   | /erase?dryRun=yes | ''                                   | true or false
        DELETE | /erase?dryRun=true | ''                                  | dryRun
        PUT    | ?hidden=true      | {"title":"a"}                        | hidden
        PUT    |                   | {"title":"a","hidden":true}          | hidden
        PUT    |                   | {"title":"a","title":"b"}            | each field once
        DELETE |                   | {"only":"title"}                     | only
        PUT    | /hidden           | {"hidden":false}                     | hidden
        PUT    | /hidden           | false                                | JSON object
        DELETE | /hidden?dryRun    | ''                                   | dryRun
        DELETE | /hidden           | {"country":"VN"}                     | country
        """)
    void aWriteThatIsNotWhollyUnderstoodDoesNothing(String method, String rest, String body, String named) {
        VideoId video = VideoId.of(UUID.randomUUID().toString());

        HttpResponse<String> answer = send(
                method,
                "/v1/admin/videos/" + video + Objects.toString(rest, ""),
                body.replace("NOW", Long.toString(System.currentTimeMillis())));

        assertThat(answer.statusCode()).isEqualTo(400);
        assertThat(answer.body()).contains(named);
        assertThat(logged(video)).isEmpty();
    }

    @Test
    void anImportThatIsNotWhollyUnderstoodDoesNothing() {
        VideoId video = VideoId.of("from-a-later-release");
        Command.Builder hide = Commands.on(video).setHidden(true);
        byte[] known = ViewBatch.newBuilder().addCommands(hide).build().toByteArray();
        hide.setUnknownFields(UnknownFieldSet.newBuilder()
                .addField(999, UnknownFieldSet.Field.newBuilder().addVarint(1).build())
                .build());
        byte[] unknown = ViewBatch.newBuilder().addCommands(hide).build().toByteArray();

        assertThat(send("POST", "/v1/admin/import?dryRun=true", known).statusCode())
                .isEqualTo(400);
        assertThat(send("POST", "/v1/admin/import", unknown).statusCode()).isEqualTo(400);
        assertThat(logged(video)).isEmpty();
    }

    @Test
    void oneBadCommandRefusesItsWholeBatch() {
        VideoId video = VideoId.of("batched");
        ViewBatch batch = ViewBatch.newBuilder()
                .addCommands(Commands.on(video).setHidden(true))
                .addCommands(
                        Commands.on(video).setBaseline(Baseline.newBuilder().setViews(-1)))
                .build();
        assertThat(send("POST", "/v1/admin/import", batch.toByteArray()).statusCode())
                .isEqualTo(400);
        assertThat(logged(video)).isEmpty();
    }

    @Test
    void refusalsLeaveRoomForLaterRequests() {
        assertThat(send("PUT", "/v1/admin/videos/x", " ".repeat(129 << 10)).statusCode())
                .isEqualTo(413);
        for (int i = 0; i < 20; i++) {
            assertThat(send("POST", "/v1/admin/import", "not a batch").statusCode())
                    .isEqualTo(400);
        }
        assertThat(send("GET", "/v1/admin/videos/x", "").statusCode()).isEqualTo(405);
    }

    private static HttpResponse<String> send(String method, String path, String body) {
        return send(method, path, body.getBytes(UTF_8));
    }

    private static HttpResponse<String> send(String method, String path, byte[] body) {
        return ingest.send(method, path, body, "Authorization", "Bearer " + TOKEN)
                .join();
    }

    private static List<Command> logged(VideoId video) {
        int owner = ingest.bean(Namespace.class).partitioner().ownerOf(video);
        return KafkaBroker.records(broker.bootstrapServers(), ingest.topic()).stream()
                .filter(record -> record.partition() == owner)
                .flatMap(record -> ViewBatches.parse(record.value()).commands().stream())
                .filter(command -> command.getVideoId().equals(video.toByteString()))
                .toList();
    }
}

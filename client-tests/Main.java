package clients;

import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Objects;
import org.openapitools.client.ApiClient;
import org.openapitools.client.ApiException;
import org.openapitools.client.api.ReadApi;
import org.openapitools.client.api.RecordApi;
import org.openapitools.client.model.Envelope;
import org.openapitools.client.model.RecordViewsRequest;
import org.openapitools.client.model.TopList;
import org.openapitools.client.model.View;
import org.openapitools.client.model.ViewInArray;

/** Posts and reads with the generated Java client. */
final class Main {
    private static final BigDecimal WATCHED = BigDecimal.valueOf(45);

    public static void main(String[] arguments) throws ApiException, InterruptedException {
        ApiClient client = new ApiClient();
        client.updateBaseUri(arguments[0]);
        ReadApi read = new ReadApi(client);

        OffsetDateTime now = OffsetDateTime.now();
        for (RecordViewsRequest body : List.of(
                new RecordViewsRequest(view("single")),
                new RecordViewsRequest(List.of(
                        new ViewInArray().videoId("java").sessionId("array").watchedSec(WATCHED).country("JM"))),
                new RecordViewsRequest(new Envelope().sentAt(now).addViewsItem(view("envelope").viewedAt(now))))) {
            expect(new RecordApi(client).recordViews(body).getAccepted(), 1);
        }

        OffsetDateTime posted = OffsetDateTime.now();
        ReadApi.APIReadListRequest request =
                ReadApi.APIReadListRequest.newBuilder().window("1h").country("JM").build();
        TopList list = read.readList(request);
        while (!list.getTo().isAfter(posted)) {
            Thread.sleep(200);
            list = read.readList(request);
        }
        expect(
                list.getVideos().stream().map(video -> video.getVideoId() + "=" + video.getViews()).toList(),
                List.of("java=3"));
        expect(read.readCount(ReadApi.APIReadCountRequest.newBuilder().id("java").build()).getViews(), 3L);
    }

    private static View view(String session) {
        return new View().videoId("java").sessionId(session).watchedSec(WATCHED).country("JM");
    }

    private static void expect(Object actual, Object expected) {
        if (!Objects.equals(actual, expected)) {
            throw new AssertionError("Expected " + expected + ", but got " + actual);
        }
    }
}

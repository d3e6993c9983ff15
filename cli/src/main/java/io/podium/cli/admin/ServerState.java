package io.podium.cli.admin;

import io.podium.cli.client.ClientException;
import io.podium.core.VideoId;
import io.podium.core.View;
import io.podium.core.log.ViewBatches;
import io.podium.transfer.plan.ImportHistory;
import java.time.Duration;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Asks the read API what an import must know. It first waits until the counter has applied every earlier change. */
final class ServerState implements ImportHistory {
    private static final String PATH = "/v1/admin/known-views";

    private final AdminClient readApi;
    private final ImportThrottle throttle;
    private boolean current;

    ServerState(AdminClient readApi, ImportThrottle throttle) {
        this.readApi = readApi;
        this.throttle = throttle;
    }

    /** The empty question also wakes an idle counter, which would otherwise take up to 10 seconds to pass the present. */
    @Override
    public boolean isAvailable() {
        try {
            current = current
                    || (readApi.peek("POST", PATH, new byte[0], "known").isPresent()
                            && throttle.awaitPresent(readApi.patience()));
            return current;
        } catch (ClientException notTheReadApi) {
            return false;
        }
    }

    @Override
    public BitSet known(List<View> views) {
        readApi.awaitStart();
        if (!current && !throttle.awaitPresent(readApi.patience())) {
            throw new ClientException("Nothing was loaded. Rows without a session are first compared with earlier"
                    + " imports, which needs the read API. Name it with --read-url.");
        }
        current = true;
        BitSet known = new BitSet();
        readApi.ask(PATH, ViewBatches.encodeImported(views), "known")
                .path("known")
                .forEach(position -> known.set(position.asInt()));
        return known;
    }

    /** Empty if they cannot be read, which is no reason to stop an import. */
    Optional<Set<VideoId>> hiddenVideos() {
        try {
            if (!throttle.awaitPresent(Duration.ZERO)) {
                return Optional.empty();
            }
            Set<VideoId> hidden = new HashSet<>();
            readApi.forEachVideo(
                    "/v1/admin/hidden",
                    video -> hidden.add(VideoId.of(video.path("videoId").asString())));
            return Optional.of(hidden);
        } catch (ClientException unreachable) {
            return Optional.empty();
        }
    }
}

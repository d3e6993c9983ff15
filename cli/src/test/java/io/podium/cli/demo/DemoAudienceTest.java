package io.podium.cli.demo;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import io.podium.core.VideoId;
import io.podium.core.View;
import io.podium.core.list.Recency;
import io.podium.core.log.Commands;
import io.podium.core.proto.ViewsProto.Command;
import io.podium.core.proto.ViewsProto.Details;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class DemoAudienceTest {
    private final DemoAudience audience = new DemoAudience(new SplittableRandom(1));

    @Test
    void theLeaderChangesFromMinuteToMinute() {
        List<VideoId> leaders = LongStream.range(0, 10)
                .mapToObj(minute -> leader(audience.watch(2000, minute * 60_000, minute * 60_000 + 10_000)))
                .toList();

        assertThat(leaders).doesNotHaveDuplicates();
    }

    @Test
    void everyFilterOfTheDemoKeepsSomeVideosAndLeavesSomeOut() {
        Instant now = Instant.parse("2027-01-05T12:00:00Z");
        List<Command> commands = DemoCatalogue.commands(now.toEpochMilli());

        assertThat(commands).map(Commands::check).isEqualTo(DemoCatalogue.VIDEOS);
        assertThat(List.<Predicate<Details>>of(
                        video -> video.getCategory().equals("Music"),
                        video -> video.getTagsList().contains("otters"),
                        video -> video.getChannel().equals("neon-films"),
                        video -> video.getPublishedAtMillis() >= Recency.DAY.fromMillis(now.toEpochMilli()),
                        Details::getRestricted))
                .allSatisfy(filter -> assertThat(
                                commands.stream().map(Command::getDetails).filter(filter))
                        .hasSizeBetween(1, commands.size() - 1));
    }

    private static VideoId leader(List<View> views) {
        Map<VideoId, Long> counts = views.stream().collect(groupingBy(View::video, counting()));
        return Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey();
    }
}

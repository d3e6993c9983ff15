package io.podium.news.api.reader;

import static org.assertj.core.api.Assertions.assertThat;

import com.dynatrace.hash4j.hashing.Hashing;
import io.podium.news.api.share.GuardedDatabase;
import io.podium.news.api.share.MemorySharedStore;
import io.podium.news.api.share.SharedStore;
import io.podium.news.common.db.Database;
import io.podium.news.common.db.DatabaseSettings;
import io.podium.news.common.proto.NewsProto.Card;
import io.podium.testing.Engine;
import io.podium.testing.MovableClock;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Engine.class)
class ReadFiltersTest {
    private final MovableClock clock = new MovableClock(Instant.EPOCH);

    @AutoClose
    private final Database database;

    ReadFiltersTest(Engine engine, @TempDir Path folder) {
        database = Database.open(DatabaseSettings.of(engine.newDatabase(folder, DatabaseSettings::embeddedIn)));
    }

    /** As a process that has just started has them. */
    private ReadFilters filters(SharedStore store) {
        return new ReadFilters(new GuardedDatabase(database), store, clock);
    }

    /** Redis keeps a value only as far as its last bit. */
    @Test
    void whatTheFirstReleaseKeptInRedisMovesToTheDatabase() {
        SharedStore redis = new MemorySharedStore();
        byte[] filter = new byte[0];
        for (int hash = 0; hash < 7; hash++) {
            int bit = Hashing.komihash5_0().hashLongLongToInt(42, hash) & 16_383;
            filter = Arrays.copyOf(filter, Math.max(filter.length, bit / 8 + 1));
            filter[bit / 8] |= (byte) (0x80 >> (bit % 8));
        }
        redis.put("read:reader:0", filter, Duration.ofDays(28));

        assertThat(filters(redis).of("reader")).accepts(story(42)).rejects(story(43));
        filters(redis).add(database.readFilters(), "reader", List.of(43L));
        assertThat(redis.get("read:reader:0")).isEmpty();
        assertThat(filters(redis).of("reader")).accepts(story(42), story(43));
    }

    private static Card story(long id) {
        return Card.newBuilder().setId(id).build();
    }

    @Test
    void missNoReadStoryWithholdFewOthersAndForgetAfterFourWeeks() {
        ReadFilters filters = filters(new MemorySharedStore());
        Random random = new Random(8);
        List<Long> read = random.longs(500).boxed().toList();

        filters(new MemorySharedStore()).add(database.readFilters(), "reader", read);
        clock.advance(Duration.ofDays(27));

        assertThat(read.stream().map(ReadFiltersTest::story)).allMatch(filters.of("reader"));
        assertThat(random.longs(200_000)
                        .mapToObj(ReadFiltersTest::story)
                        .filter(filters.of("reader"))
                        .count())
                .isLessThan(10);
        clock.advance(Duration.ofDays(1));
        assertThat(read.stream().map(ReadFiltersTest::story)).noneMatch(filters.of("reader"));
        assertThat(database.readFilters().since("reader", 0)).isEmpty();
    }
}

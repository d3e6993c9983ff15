package io.podium.core;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.podium.core.list.ListKey;
import io.podium.core.list.Ranking;
import io.podium.core.list.TopKList;
import io.podium.core.log.ViewBatches;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** What is encoded reads back the same; what is damaged is read or refused, and never fails in another way. */
class FormatsTest {
    @Property(tries = 300, seed = "1")
    void viewBatches(@ForAll long seed) {
        Random random = new Random(seed);
        List<View> views = Stream.generate(
                        () -> new View(id(random), random.nextLong(), country(random), random.nextLong(1L << 42)))
                .limit(random.nextInt(6))
                .toList();
        byte[] bytes = ViewBatches.encode(views);

        assertThat(ViewBatches.decode(bytes)).isEqualTo(views);
        assertDamageIsSurvived(bytes, random, ViewBatches::decode);
    }

    @Property(tries = 300, seed = "2")
    void lists(@ForAll long seed) {
        Random random = new Random(seed);
        Ranking ranking = Ranking.of(Stream.iterate(1L << 40, views -> views / 1000)
                .limit(random.nextInt(5))
                .map(views -> new Ranking.Entry(id(random), views))
                .toList());
        Instant to = Instant.ofEpochMilli(random.nextLong(1L << 42));
        ListKey key = new ListKey(Window.ofNumber(random.nextInt(Window.COUNT)), country(random));
        TopKList list = new TopKList(key, to, to.plusSeconds(1), ranking, List.of(country(random)));

        assertThat(TopKList.decode(list.encode())).isEqualTo(list);
        assertDamageIsSurvived(
                list.encode(), random, bytes -> TopKList.decode(bytes).ranking().entries());
    }

    @Property(tries = 2000, seed = "3")
    void idsCompareLikeTheirBytes(@ForAll long seed) {
        Random random = new Random(seed);
        String shared = "x".repeat(random.nextInt(20));
        String a = shared + List.of("a", "ab", "\u00e9", "b").get(random.nextInt(4));
        String b = shared + List.of("a", "ab", "\u00e9", "b").get(random.nextInt(4));

        assertThat(Integer.signum(VideoId.of(a).compareTo(VideoId.of(b))))
                .isEqualTo(Integer.signum(Arrays.compareUnsigned(a.getBytes(UTF_8), b.getBytes(UTF_8))));
        assertThat(VideoId.of(a).equals(VideoId.of(b))).isEqualTo(a.equals(b));
    }

    private static void assertDamageIsSurvived(byte[] bytes, Random random, Consumer<byte[]> decode) {
        for (int i = 0; i < 30; i++) {
            byte[] damaged = Arrays.copyOf(bytes, Math.max(1, bytes.length - random.nextInt(2) * random.nextInt(9)));
            damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();
            Throwable thrown = catchThrowable(() -> decode.accept(damaged));
            assertThat(thrown == null || thrown instanceof IllegalArgumentException)
                    .as("threw %s", thrown)
                    .isTrue();
        }
    }

    private static VideoId id(Random random) {
        return VideoId.of((random.nextBoolean() ? "v/" : "vi\u1EC7t") + random.nextInt(1000));
    }

    private static Country country(Random random) {
        return Country.all().get(random.nextInt(Country.all().size()));
    }
}

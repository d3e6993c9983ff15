package io.podium.counter.tally;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class TallyTest {

    /** Ids of every length that differ in one byte only, under a few hashes, as if those collided. */
    @Property(tries = 50, seed = "5")
    void sumsLikeAPlainMapAndInOrderEvenWhenHashesCollide(@ForAll long seed) {
        Random random = new Random(seed);
        Tally tally = new Tally();
        Map<String, Long> plain = new HashMap<>();
        for (int i = 0; i < 2000; i++) {
            byte[] id = "a".repeat(1 + random.nextInt(20)).getBytes(StandardCharsets.UTF_8);
            id[random.nextInt(id.length)] = 'b';
            int key = random.nextInt(3);
            long amount = random.nextInt(9) - 4L;
            tally.add(tally.indexOf(id, 0, id.length, id.length % 7 * 0x9E3779B97F4A7C15L), key, amount);
            plain.merge(new String(id, StandardCharsets.UTF_8) + key, amount, Long::sum);
        }

        Map<String, Long> summed = new HashMap<>();
        List<Integer> orders = new ArrayList<>();
        tally.forEach(new Cells(3), (video, sums) -> {
            orders.add(Tally.orderOf(tally.hash(video)));
            for (int i = 0; i < sums.size(); i++) {
                assertThat(summed.put(tally.video(video).toString() + sums.key(i), sums.amount(i)))
                        .isNull();
            }
        });

        assertThat(summed).isEqualTo(plain);
        assertThat(orders).isSorted();
    }
}

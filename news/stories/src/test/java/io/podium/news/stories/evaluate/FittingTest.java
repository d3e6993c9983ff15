package io.podium.news.stories.evaluate;

import static org.assertj.core.api.Assertions.assertThat;

import io.podium.news.stories.group.LikenessModel;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FittingTest {
    private final Random random = new Random(3);

    /** The truth is one that no weighted sum can tell, on features of very different scales. */
    private Fitting.Example example() {
        double[] features = new double[LikenessModel.FEATURES.size()];
        features[0] = random.nextDouble();
        features[1] = 100 + 50 * random.nextDouble();
        return new Fitting.Example(features, (features[0] > 0.5) == (features[1] > 125) ? 1 : 0);
    }

    @Test
    void learnsARuleThatHoldsOnNewExamplesAndTheSameOneEachTime() {
        List<List<Fitting.Example>> pools =
                List.of(Stream.generate(this::example).limit(1500).toList());
        LikenessModel model = Fitting.fit(pools);

        assertThat(Stream.generate(this::example)
                        .limit(1000)
                        .filter(example -> (model.logOdds(example.features) > 0) == (example.truth == 1)))
                .hasSizeGreaterThan(850);
        assertThat(Fitting.fit(pools).toTsv()).isEqualTo(model.toTsv());
    }
}

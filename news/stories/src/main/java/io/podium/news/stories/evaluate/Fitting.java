package io.podium.news.stories.evaluate;

import io.podium.news.stories.group.LikenessModel;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Fits a {@link LikenessModel} by stochastic gradient descent on the logistic loss. The same examples give the same weights. */
final class Fitting {

    private static final int UNITS = 6;
    /** Their mean errs less than any one of them on streams that are unlike the training. */
    private static final int NETWORKS = 4;

    private static final int MOST_STEPS = 1_000_000;
    private static final int STEPS_PER_EXAMPLE = 20;
    private static final double FIRST_RATE = 0.01;
    private static final double DECAY = 0.0001;

    /** One question that the clusterer asked, and the share of its pairs of articles that do have one label. */
    static final class Example {
        final double[] features;
        final double truth;

        Example(double[] features, double truth) {
            this.features = features;
            this.truth = truth;
        }
    }

    private final int size = LikenessModel.FEATURES.size();
    private final Random random;
    private final List<List<Example>> pools;
    private final double[] means = new double[size];
    private final double[] spreads = new double[size];
    private final double[][] rows = new double[size + 2][UNITS];

    private Fitting(List<List<Example>> pools, int seed) {
        this.random = new Random(seed);
        this.pools = pools.stream().filter(pool -> !pool.isEmpty()).toList();
    }

    /** Each pool counts the same, however many examples it has. */
    static LikenessModel fit(List<List<Example>> pools) {
        List<double[][]> networks = IntStream.range(0, NETWORKS)
                .mapToObj(seed -> new Fitting(pools, seed).run())
                .toList();
        // Side by side, they are one wider network.
        double[][] rows = new double[networks.get(0).length][];
        Arrays.setAll(
                rows,
                row -> networks.stream()
                        .flatMapToDouble(network -> Arrays.stream(network[row]))
                        .map(weight -> row == rows.length - 1 ? weight / NETWORKS : weight)
                        .toArray());
        return new LikenessModel(rows);
    }

    private double[][] run() {
        List<Example> sample = Stream.generate(this::draw).limit(10_000).toList();
        for (int i = 0; i < size; i++) {
            int feature = i;
            double[] values = sample.stream()
                    .mapToDouble(example -> example.features[feature])
                    .toArray();
            means[i] = Arrays.stream(values).average().orElseThrow();
            spreads[i] = 0.02
                    + Math.sqrt(Arrays.stream(values)
                            .map(value -> Math.pow(value - means[feature], 2))
                            .average()
                            .orElseThrow());
        }
        Arrays.stream(rows).forEach(row -> Arrays.setAll(row, unit -> 0.2 * random.nextGaussian()));
        long steps = Math.min(
                MOST_STEPS,
                STEPS_PER_EXAMPLE * pools.stream().mapToLong(List::size).sum());
        for (int step = 0; step < steps; step++) {
            learn(draw(), FIRST_RATE * (steps - step) / steps);
        }
        // The features were standardised for the descent. Here that is folded into the weights.
        for (int i = 0; i < size; i++) {
            for (int unit = 0; unit < UNITS; unit++) {
                rows[i][unit] /= spreads[i];
                rows[size][unit] -= rows[i][unit] * means[i];
            }
        }
        return rows;
    }

    private Example draw() {
        List<Example> pool = pools.get(random.nextInt(pools.size()));
        return pool.get(random.nextInt(pool.size()));
    }

    private void learn(Example example, double rate) {
        double[] features = new double[size];
        Arrays.setAll(features, i -> (example.features[i] - means[i]) / spreads[i]);
        double[] units = new double[UNITS];
        double error = 1 / (1 + Math.exp(-LikenessModel.evaluate(rows, features, units))) - example.truth;

        double[] slopes = new double[UNITS];
        double[] output = rows[size + 1];
        for (int unit = 0; unit < UNITS; unit++) {
            double rest = 1 - Math.abs(units[unit]);
            slopes[unit] = error * output[unit] * rest * rest;
            output[unit] -= rate * (error * units[unit] + DECAY * output[unit]);
            rows[size][unit] -= rate * slopes[unit];
        }
        for (int i = 0; i < size; i++) {
            for (int unit = 0; unit < UNITS; unit++) {
                rows[i][unit] -= rate * (slopes[unit] * features[i] + DECAY * rows[i][unit]);
            }
        }
    }
}

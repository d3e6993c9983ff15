package io.podium.news.stories.group;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The log-odds that two groups of articles report one event, from their {@link Evidence}: a neural network with one small
 * hidden layer. A weighted sum will not do. Many like stories speak against a match of two reports, but not of two headlines
 * about a great event, where they are its other pieces.
 */
public final class LikenessModel {
    public static final List<String> FEATURES =
            Evidence.FEATURES.stream().map(Evidence.Feature::name).toList();

    private final double[][] rows;

    /** Each row has a column for each hidden unit: a row for each of {@link #FEATURES}, the units' biases, and their weights in the result. */
    public LikenessModel(double[][] rows) {
        this.rows = Arrays.stream(rows).map(double[]::clone).toArray(double[][]::new);
    }

    /** The weights that {@code podium news train} printed to {@code likeness.tsv}. */
    public static LikenessModel shipped() {
        try (InputStream file = requireNonNull(LikenessModel.class.getResourceAsStream("likeness.tsv"))) {
            List<String[]> lines = new String(file.readAllBytes(), UTF_8)
                    .lines()
                    .map(line -> line.split("\t", -1))
                    .toList();
            if (!lines.stream().map(cells -> cells[0]).toList().equals(rowNames())) {
                throw new IllegalStateException(
                        "likeness.tsv was learnt for other features. Run 'podium news train' again.");
            }
            return new LikenessModel(lines.stream()
                    .map(cells -> Arrays.stream(cells)
                            .skip(1)
                            .mapToDouble(Double::parseDouble)
                            .toArray())
                    .toArray(double[][]::new));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<String> rowNames() {
        return Stream.concat(FEATURES.stream(), Stream.of("bias", "output")).toList();
    }

    public double logOdds(double[] features) {
        double[] units = new double[rows[0].length];
        return evaluate(rows, features, units);
    }

    /** Leaves each hidden unit's value in {@code units}, for training. */
    public static double evaluate(double[][] rows, double[] features, double[] units) {
        System.arraycopy(rows[features.length], 0, units, 0, units.length);
        for (int i = 0; i < features.length; i++) {
            for (int unit = 0; unit < units.length; unit++) {
                units[unit] += rows[i][unit] * features[i];
            }
        }
        double sum = 0;
        for (int unit = 0; unit < units.length; unit++) {
            // Softsign is bounded, so evidence unlike any in training cannot run away with the result.
            units[unit] /= 1 + Math.abs(units[unit]);
            sum += rows[features.length + 1][unit] * units[unit];
        }
        return sum;
    }

    /** As {@link #shipped} reads it. */
    public String toTsv() {
        List<String> names = rowNames();
        return IntStream.range(0, rows.length)
                .mapToObj(i -> Arrays.stream(rows[i])
                        .mapToObj(weight -> String.format(Locale.ROOT, "%.4f", weight))
                        .collect(joining("\t", names.get(i) + "\t", "\n")))
                .collect(joining());
    }
}

package io.podium.news.stories.group;

import java.util.function.Supplier;

/** Says how likely two groups of articles are to report one event. Training listens in here. */
public interface Judge {
    /** The suppliers give the ids of each side's articles. */
    double logOdds(double[] features, Supplier<long[]> one, Supplier<long[]> other);

    /** A story of over six gets the benefit of the doubt: one stray in it is hardly seen, but a piece that stands alone is. */
    static Judge of(LikenessModel model) {
        int logSize = LikenessModel.FEATURES.indexOf("larger_size");
        return (features, one, other) -> model.logOdds(features) + Math.max(0, features[logSize] - Math.log(6)) / 2;
    }
}

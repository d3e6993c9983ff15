package io.podium.news.stories.group;

import io.podium.news.stories.text.Language;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * All that speaks for or against two groups of articles being one event.
 *
 * <p>Being alike says little by itself: in an election, every story is like many. So each side brings its rivals, the other
 * stories that are nearest to it, and what counts is by how much the pair stands out from them.
 */
record Evidence(Overlap overlap, Side one, Side other) {
    private static final int RIVALS = 6;
    /** So that a slight likeness does not stand out merely because there is no rival. */
    private static final double NOISE = 0.1;
    /** Training sees few stories that are larger, so they all count as this large. */
    private static final int LARGE = 64;

    private static final int GREAT = 4;

    /**
     * @param rival the {@linkplain Overlap#closeness closeness} of the nearest, or 0
     * @param crowd the mean of that of the next five
     */
    record Side(StoryProfile profile, double rival, double crowd) {
        static Side among(StoryProfile profile, double[] nearestFirst) {
            double[] rivals = Arrays.copyOf(nearestFirst, RIVALS);
            return new Side(profile, rivals[0], Arrays.stream(rivals, 1, RIVALS).sum() / (RIVALS - 1));
        }
    }

    /** One of the measures that {@link LikenessModel} weighs. */
    record Feature(String name, ToDoubleFunction<Evidence> measure) {}

    static final List<Feature> FEATURES = List.of(
            new Feature("cosine", e -> Math.sqrt(e.overlap.cosine())),
            new Feature("mean_cosine", e -> Math.sqrt(e.overlap.meanCosine())),
            new Feature("title", e -> Math.sqrt(e.overlap.title())),
            new Feature("names", e -> Math.sqrt(e.overlap.names())),
            new Feature("unshared_names", e -> e.overlap.unsharedNames()),
            new Feature("numbers", e -> Math.sqrt(e.overlap.numbers())),
            new Feature("unshared_numbers", e -> e.overlap.unsharedNumbers()),
            new Feature("few_shared_terms", e -> 1.0 / (1 + e.overlap.sharedTerms())),
            new Feature("containment", e -> Math.sqrt(e.overlap.containment())),
            new Feature("lead_over_rival", e -> e.leadOver(Math.min(e.one.rival, e.other.rival))),
            new Feature("lead_over_both_rivals", e -> e.leadOver(Math.max(e.one.rival, e.other.rival))),
            new Feature("lead_over_crowd", e -> e.leadOver((e.one.crowd() + e.other.crowd()) / 2)),
            new Feature("same_publisher", e -> e.overlap.samePublisher()),
            new Feature("days_apart", e -> e.overlap.daysApart()),
            new Feature("length", e -> Math.log1p(Math.min(e.one.profile.terms(), e.other.profile.terms()))),
            new Feature("vietnamese", e -> e.larger().profile.language() == Language.VIETNAMESE ? 1 : 0),
            new Feature("larger_rival", e -> e.larger().rival),
            new Feature("smaller_rival", e -> e.smaller().rival),
            new Feature("larger_crowd", e -> e.larger().crowd()),
            new Feature("smaller_crowd", e -> e.smaller().crowd()),
            new Feature(
                    "larger_size",
                    e -> Math.log(Math.min(LARGE, e.larger().profile.articles()))),
            new Feature(
                    "smaller_size",
                    e -> Math.log(Math.min(LARGE, e.smaller().profile.articles()))),
            new Feature("larger_cohesion", e -> e.larger().profile.cohesion()),
            new Feature("smaller_cohesion", e -> e.smaller().profile.cohesion()));

    /** From -1 to 1. As a ratio, it means the same for headlines as for long leads. */
    private double leadOver(double closeness) {
        return (overlap.closeness() - closeness) / (overlap.closeness() + closeness + NOISE);
    }

    /** One word in common joins no two reports, however rare it is in a young stream. A larger story may be known by one. */
    boolean isSlight() {
        return overlap.sharedTerms() < (larger().profile.articles() < GREAT ? 2 : 1);
    }

    private Side larger() {
        return one.profile.articles() > other.profile.articles() ? one : other;
    }

    private Side smaller() {
        return one.profile.articles() > other.profile.articles() ? other : one;
    }

    double[] features() {
        return FEATURES.stream()
                .mapToDouble(feature -> feature.measure.applyAsDouble(this))
                .toArray();
    }
}

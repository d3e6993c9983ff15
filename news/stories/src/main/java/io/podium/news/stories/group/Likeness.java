package io.podium.news.stories.group;

import io.podium.news.stories.text.Language;

/**
 * The evidence that two groups of articles report one event, and how it is weighed. Every tuned figure of the
 * comparison is here.
 *
 * @param cosine of the two centroids
 * @param cohesion times the cosine, this is the mean cosine of their pairs of articles; it keeps a vague story from
 *     swallowing its whole subject
 * @param unsharedNames the weight that both put on names, less that on the names they share; from 0 to 1
 * @param sameSource the share of pairs that come from one source, whose house style makes all its articles alike
 * @param terms in a typical article of theirs
 * @param articles in the larger group
 */
record Likeness(
        Language language,
        double cosine,
        double cohesion,
        double unsharedNames,
        double sameSource,
        long millisApart,
        double terms,
        int articles) {
    /**
     * @param enough the weighed cosine that makes one event, among few stories
     * @param floor the least cosine for two lone articles, since a single shared word must not join two headlines. A
     *     story's centroid is less noisy, so its floor is lower.
     * @param brevity how much is forgiven a short text, which has fewer chances to share a word
     */
    private record Tuning(double enough, double floor, double brevity) {}

    private static final Tuning ENGLISH = new Tuning(0.11, 0.22, 0.7);
    private static final Tuning VIETNAMESE = new Tuning(0.095, 0.16, 0);
    private static final double USUAL_TERMS = 40;
    private static final double BELOW_THE_FLOOR = 0.001;

    /** To be held against {@link #needed}. Below the floor it is tiny, but still tells the nearer of two. */
    double score() {
        double age = (double) millisApart / Clusterer.WINDOW.toMillis();
        if (age > 1) {
            return 0;
        }
        Tuning tuning = language == Language.VIETNAMESE ? VIETNAMESE : ENGLISH;
        if (cosine < tuning.floor() / Math.sqrt(articles)) {
            return cosine * BELOW_THE_FLOOR;
        }
        return cosine
                * cohesion
                * (1 - 0.5 * unsharedNames)
                * (1 - 0.3 * sameSource)
                * (1 - 0.3 * age)
                * Math.pow(USUAL_TERMS / Math.max(terms, 10), tuning.brevity())
                / tuning.enough();
    }

    /**
     * The more stories there are, the likelier one is alike by chance. So the bar rises, from 1 to about 2. It stops where
     * the labelled sets do, since nothing says how it should go on.
     */
    static double needed(int stories) {
        return 1 + 0.6 * Math.log1p(Math.min(stories, 1000) / 200.0);
    }
}

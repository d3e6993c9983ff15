package io.podium.news.stories.group;

/**
 * What two groups of articles have in common, by themselves.
 *
 * @param cosine of the two centroids
 * @param meanCosine of their pairs of articles, which keeps a vague story from swallowing its whole subject
 * @param title the part of the cosine that comes from terms that both have in a title
 * @param names the part that comes from names
 * @param unsharedNames the weight that both put on names, less that part
 * @param containment of the side that is better covered, the weight on terms that the other has too
 * @param samePublisher the share of pairs that come from one publisher
 */
record Overlap(
        double cosine,
        double meanCosine,
        double title,
        double names,
        double unsharedNames,
        double numbers,
        double unsharedNumbers,
        int sharedTerms,
        double containment,
        double samePublisher,
        double daysApart) {

    /** Good enough to tell which of several stories are nearest. Most reports follow an event within hours. */
    double closeness() {
        return Math.sqrt(Math.sqrt(cosine * meanCosine) / (1 + daysApart * daysApart));
    }
}

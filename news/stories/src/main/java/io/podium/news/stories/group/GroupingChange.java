package io.podium.news.stories.group;

/** A decision of the clusterer. An article that begins a story gives it its id. */
public sealed interface GroupingChange {
    /** The article is in this story now. If the ids are equal, it has begun the story. */
    record ArticleMoved(long article, long story) implements GroupingChange {}

    /** Every article of one story is in another now, those that have left the window too. */
    record StoriesMerged(long story, long into) implements GroupingChange {}

    /** The story that this one may well tell the same event as; or, if there is none, itself. */
    record StoriesRelated(long story, long nearest) implements GroupingChange {}
}

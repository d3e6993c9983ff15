package io.podium.news.stories.group;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The part of a story that is still in the window. */
final class Story {
    final long id;
    final List<Member> members = new ArrayList<>(1);
    /** An editor has shaped it, so it only gains new articles. */
    boolean pinned;

    /** The {@link Index}'s notes during a search. */
    long visit;

    int votes;

    private @Nullable Profile profile;
    private int changesSinceProfile;
    private long profiledAtArticles;

    Story(long id) {
        this.id = id;
    }

    void add(Member member) {
        members.add(member);
        member.story = this;
        changesSinceProfile++;
    }

    void remove(Member member) {
        members.remove(member);
        changesSinceProfile++;
    }

    /** Made again once the story or the vocabulary has changed by an eighth. Most stories are one article, and keep none. */
    Profile profile(Vocabulary vocabulary) {
        if (members.size() == 1) {
            profile = null;
            return new Profile(members, vocabulary);
        }
        if (profile == null
                || 8 * changesSinceProfile > members.size()
                || 8 * (vocabulary.articles() - profiledAtArticles) > profiledAtArticles) {
            profile = new Profile(members, vocabulary);
            changesSinceProfile = 0;
            profiledAtArticles = vocabulary.articles();
        }
        return profile;
    }
}

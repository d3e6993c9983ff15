package io.podium.news.stories.group;

import io.podium.news.stories.text.Wording;

/** All that follows from an article's own text. It needs no window, so any thread can make it. */
public final class Analysis {
    final Wording wording;
    final Member member;
    final int[] bands;

    public Analysis(Report report) {
        wording = new Wording(report.title(), report.lead());
        member = new Member(report, wording);
        bands = NearCopies.bands(wording.shingles());
    }
}

package io.podium.transfer.plan;

import io.podium.core.RepeatRule;
import io.podium.core.View;
import java.util.HashSet;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Applies the repeat rule to views that arrive grouped by session and video, so it need remember only one such pair. */
final class CountedViews {
    private final NavigableSet<Long> times = new TreeSet<>();
    private Set<Long> playbacks = new HashSet<>();
    private @Nullable View previous;

    boolean admit(View view) {
        if (previous == null
                || previous.session() != view.session()
                || !previous.video().equals(view.video())) {
            times.clear();
            playbacks = playbacks.isEmpty() ? playbacks : new HashSet<>();
        }
        previous = view;
        if (view.playback() != View.NO_PLAYBACK && !playbacks.add(view.playback())) {
            return false;
        }
        Long nearest = times.higher(view.viewedAtMillis() - RepeatRule.GAP_MILLIS);
        if (nearest != null && RepeatRule.isRepeat(nearest - view.viewedAtMillis())) {
            return false;
        }
        times.add(view.viewedAtMillis());
        return true;
    }
}

package io.podium.news.stories.evaluate;

import io.podium.news.stories.group.Judge;
import io.podium.news.stories.group.LikenessModel;
import java.util.ArrayList;
import java.util.List;

/**
 * Learns a {@link LikenessModel} from the questions that the clusterer really asks.
 *
 * <p>Those depend on its earlier answers. So it groups the sets by a rough rule, learns from what it was asked, groups them
 * again with what it has learnt, and so on, keeping all the examples (DAgger: Ross, Gordon and Bagnell, 2011).
 */
public final class Training {
    private static final int ROUNDS = 3;
    private static final int COSINE = LikenessModel.FEATURES.indexOf("mean_cosine");
    private static final int CROWD = LikenessModel.FEATURES.indexOf("larger_crowd");
    private static final Judge ROUGH_RULE = (features, one, other) -> 20 * features[COSINE] - 8 * features[CROWD] - 5.5;

    private final List<LabelledSet> sets;

    public Training(List<LabelledSet> sets) {
        this.sets = sets;
    }

    public LikenessModel onAll() {
        return learn(sets);
    }

    /** With weights that owe nothing to that set. */
    public OfflineClusterer.Grouping groupLeftOut(int set) {
        List<LabelledSet> others = new ArrayList<>(sets);
        LabelledSet leftOut = others.remove(set);
        return OfflineClusterer.group(leftOut.articles(), Judge.of(learn(others)), true);
    }

    private static LikenessModel learn(List<LabelledSet> sets) {
        List<Lesson> lessons = sets.stream().map(Lesson::new).toList();
        Judge judge = ROUGH_RULE;
        for (int round = 1; ; round++) {
            List<List<Fitting.Example>> pools = new ArrayList<>();
            for (Lesson lesson : lessons) {
                lesson.practise(judge);
                pools.addAll(lesson.pools());
            }
            LikenessModel model = Fitting.fit(pools);
            if (round == ROUNDS) {
                return model;
            }
            judge = (features, one, other) -> model.logOdds(features);
        }
    }

    /** The examples that one set and its variations have given. */
    private static final class Lesson {
        private final LabelledSet set;
        private final Variations variations;
        private final List<Fitting.Example> real = new ArrayList<>();
        private final List<Fitting.Example> varied = new ArrayList<>();
        private final List<Fitting.Example> quiet = new ArrayList<>();

        Lesson(LabelledSet set) {
            this.set = set;
            this.variations = new Variations(set);
        }

        void practise(Judge judge) {
            listen(variations.crawl(true), judge, varied);
            listen(variations.crawl(false), judge, varied);
            listen(variations.frontPages(), judge, varied);
            if (set.articles().get(0).publishedMillis() != null) {
                listen(variations.crowded(), judge, real);
            }
            variations.quietHours().forEach(hour -> listen(hour, judge, quiet));
            listen(set, judge, real);
        }

        /** Half of what is learnt comes from the real ones. */
        List<List<Fitting.Example>> pools() {
            return List.of(real, real, real, real, varied, varied, varied, quiet);
        }

        private static void listen(LabelledSet stream, Judge judge, List<Fitting.Example> examples) {
            OfflineClusterer.group(
                    stream.articles(),
                    (features, one, other) -> {
                        examples.add(new Fitting.Example(features, stream.agreement(one.get(), other.get())));
                        return judge.logOdds(features, one, other);
                    },
                    true);
        }
    }
}

package io.podium.cli.news;

import static java.util.Objects.requireNonNull;

import io.podium.cli.client.TerminalText;
import io.podium.news.stories.evaluate.OfflineClusterer;
import io.podium.news.stories.group.Judge;
import io.podium.news.stories.group.LikenessModel;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "cluster",
        description = "Group a file of articles with the production clusterer, and print id<TAB>story.")
final class ClusterCommand implements Callable<Integer> {

    @Parameters(
            paramLabel = "FILE.jsonl",
            description =
                    "Lines of {\"id\", \"title\", \"summary\"?, \"source\"?, \"published\"?}. With a \"story\" in each, scores go to standard error.")
    private Path file = Path.of("");

    @Option(names = "--no-review", description = "Leave out the hourly pass that merges and splits stories.")
    private boolean noReview;

    @Spec
    private @Nullable CommandSpec spec;

    @Override
    public Integer call() {
        ArticlesFile read = new ArticlesFile(file);
        OfflineClusterer.Grouping grouping =
                OfflineClusterer.group(read.articles, Judge.of(LikenessModel.shipped()), !noReview);
        int[] stories = grouping.stories;
        List<String> ids = read.ids;
        CommandLine command = requireNonNull(spec).commandLine();
        for (int i = 0; i < stories.length; i++) {
            command.getOut()
                    .print(TerminalText.escape(ids.get(i)) + "\t" + TerminalText.escape(ids.get(stories[i])) + "\n");
        }
        command.getOut().flush();
        long unlabelled = read.unlabelled();
        if (unlabelled == 0) {
            command.getErr().println(read.labelled().describe(grouping));
        } else if (unlabelled < ids.size()) {
            command.getErr().println("There are no scores, because " + unlabelled + " of the articles have no story.");
        }
        return ExitCode.OK;
    }
}

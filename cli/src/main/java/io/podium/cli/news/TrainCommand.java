package io.podium.cli.news;

import static java.util.Objects.requireNonNull;

import io.podium.cli.client.ClientException;
import io.podium.cli.client.TerminalText;
import io.podium.news.stories.evaluate.LabelledSet;
import io.podium.news.stories.evaluate.Training;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "train", description = "Learn the clusterer's weights from labelled articles, and print them.")
final class TrainCommand implements Callable<Integer> {
    private static final int FEWEST_ARTICLES = 50;

    @Parameters(
            paramLabel = "FILE.jsonl",
            arity = "2..*",
            description =
                    "As for 'news cluster', with a story in each line. Each file is also scored, with weights that were learnt without it.")
    private List<Path> files = List.of();

    @Spec
    private @Nullable CommandSpec spec;

    @Override
    public Integer call() {
        CommandLine command = requireNonNull(spec).commandLine();
        List<LabelledSet> sets =
                files.stream().map(file -> new ArticlesFile(file).labelled()).toList();
        if (sets.stream().anyMatch(set -> set.labels().size() < FEWEST_ARTICLES)) {
            throw new ClientException("Each file must hold at least " + FEWEST_ARTICLES + " articles.");
        }
        Training training = new Training(sets);
        List<String> scores = IntStream.range(0, sets.size())
                .parallel()
                .mapToObj(i -> sets.get(i).describe(training.groupLeftOut(i)))
                .toList();
        for (int i = 0; i < sets.size(); i++) {
            command.getErr().println(TerminalText.escape(files.get(i).toString()) + ", left out:");
            command.getErr().println(scores.get(i));
        }
        command.getOut().print(training.onAll().toTsv());
        command.getOut().flush();
        return ExitCode.OK;
    }
}

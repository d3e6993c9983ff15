package io.podium.cli.news;

import io.podium.cli.admin.SourcesCommand;
import io.podium.cli.service.NewsServiceCommand;
import picocli.CommandLine.Command;

/** Only a heading for its commands. */
@Command(
        name = "news",
        description = "Run and inspect the news aggregator. 'podium run --feeds FILE' runs all of it.",
        subcommands = {
            SourcesCommand.class,
            TokenCommand.class,
            ClusterCommand.class,
            TrainCommand.class,
            NewsServiceCommand.CrawlerService.class,
            NewsServiceCommand.StoriesService.class,
            NewsServiceCommand.NewsApiService.class
        })
public final class NewsCommand {
    private NewsCommand() {}
}

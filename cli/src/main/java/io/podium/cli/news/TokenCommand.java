package io.podium.cli.news;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.podium.cli.admin.TokenFile;
import io.podium.cli.client.ClientException;
import io.podium.news.api.reader.AuthSettings;
import io.podium.news.api.reader.ReaderTokens;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "token", description = "Print a reader's sign-in token, for use without an identity provider.")
final class TokenCommand implements Callable<Integer> {
    private static final int MAX_DAYS = 3650;

    @Parameters(paramLabel = "USER", description = "Any name. The same name is the same reader.")
    private String user = "";

    @Option(
            names = "--data",
            paramLabel = "DIR",
            defaultValue = "${env:PODIUM_RUN_DATA}",
            description = "The folder of 'podium run', which holds the secret unless PODIUM_NEWS_AUTH_SECRET is set."
                    + " Default: podium-data or podium-demo-data.")
    private @Nullable Path data;

    @Option(names = "--days", paramLabel = "N", description = "How long it is valid. Default: 30.")
    private int days = 30;

    @Spec
    private @Nullable CommandSpec spec;

    @Override
    public Integer call() {
        if (user.isBlank() || days < 1 || days > MAX_DAYS) {
            throw new ClientException("USER must not be blank, and --days must be from 1 to " + MAX_DAYS + ".");
        }
        String secret = TokenFile.NEWS_SECRET.find(data);
        try {
            AuthSettings settings =
                    AuthSettings.ofSecret(requireNonNullElse(System.getenv("PODIUM_NEWS_AUTH_AUDIENCE"), ""), secret);
            requireNonNull(spec)
                    .commandLine()
                    .getOut()
                    .println(ReaderTokens.issue(settings, user, Instant.now().plus(Duration.ofDays(days))));
        } catch (IllegalArgumentException e) {
            throw new ClientException(e.getMessage() + ".");
        }
        return ExitCode.OK;
    }
}

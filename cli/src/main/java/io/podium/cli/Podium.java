package io.podium.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.podium.cli.admin.BackupCommand;
import io.podium.cli.admin.ExportCommand;
import io.podium.cli.admin.ImportCommand;
import io.podium.cli.admin.ModerationCommand;
import io.podium.cli.admin.RestoreCommand;
import io.podium.cli.admin.VoidsCommand;
import io.podium.cli.client.AnyId;
import io.podium.cli.client.ClientException;
import io.podium.cli.client.HistoryCommand;
import io.podium.cli.client.LoadCommand;
import io.podium.cli.client.StatusCommand;
import io.podium.cli.client.TerminalText;
import io.podium.cli.client.TopCommand;
import io.podium.cli.news.NewsCommand;
import io.podium.cli.reconcile.ReconcileCommand;
import io.podium.cli.run.RunCommand;
import io.podium.cli.service.ServiceCommand;
import io.podium.platform.StartupException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.HelpCommand;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point. Whatever goes wrong comes out as one line on standard error, and a non-zero exit. */
@Command(
        name = "podium",
        description = "Exact, live \"most viewed\" charts for video sites.",
        scope = ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        versionProvider = Podium.Version.class,
        sortOptions = false,
        sortSynopsis = false,
        usageHelpWidth = 100)
public final class Podium {
    private static final List<Class<?>> COMMANDS = List.of(
            RunCommand.class,
            TopCommand.class,
            HistoryCommand.class,
            StatusCommand.class,
            ImportCommand.class,
            ExportCommand.class,
            BackupCommand.class,
            RestoreCommand.class,
            ModerationCommand.Hide.class,
            ModerationCommand.Unhide.class,
            ModerationCommand.VoidViews.class,
            VoidsCommand.class,
            VoidsCommand.Unvoid.class,
            ModerationCommand.Erase.class,
            ModerationCommand.Unerase.class,
            LoadCommand.class,
            ReconcileCommand.class,
            ServiceCommand.IngestService.class,
            ServiceCommand.CounterService.class,
            ServiceCommand.ReadApiService.class,
            NewsCommand.class,
            HelpCommand.class);

    private Podium() {}

    public static void main(String[] args) {
        // Reading the options of every command would take longer than most commands do.
        List<Class<?>> named = COMMANDS.stream()
                .filter(command -> args.length > 0
                        && command != HelpCommand.class
                        && command.getAnnotation(Command.class).name().equals(args[0]))
                .toList();
        CommandLine podium = commandLine(named.isEmpty() ? COMMANDS : named)
                .setOut(new PrintWriter(System.out, true, UTF_8))
                .setErr(new PrintWriter(System.err, true, UTF_8));
        System.exit(podium.execute(args.length == 0 ? new String[] {"--help"} : args));
    }

    static CommandLine commandLine() {
        return commandLine(COMMANDS);
    }

    private static CommandLine commandLine(List<Class<?>> commands) {
        CommandLine podium = new CommandLine(new Podium());
        commands.forEach(podium::addSubcommand);
        // An id such as -hX9 is not -h and more.
        podium.getSubcommands().values().stream()
                .filter(command -> command.getCommandSpec().userObject() instanceof AnyId.Taker)
                .forEach(command -> command.setPosixClusteredShortOptionsAllowed(false));
        return podium.setExpandAtFiles(false)
                .setUnmatchedOptionsArePositionalParams(true)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((e, args) -> report(e.getCommandLine(), describe(e), ExitCode.USAGE))
                .setExecutionExceptionHandler((e, command, parsed) -> report(command, describe(e), ExitCode.SOFTWARE));
    }

    private static String describe(Exception e) {
        if (e instanceof ParameterException usage) {
            // What follows "=" may be a secret.
            String cause = e instanceof UnmatchedArgumentException unmatched
                            && !unmatched.getUnmatched().isEmpty()
                    ? "Unknown argument " + unmatched.getUnmatched().get(0).replaceFirst("(?s)=.*", "")
                    : e.getMessage();
            return cause + ". See '" + usage.getCommandLine().getCommandSpec().qualifiedName() + " --help'.";
        }
        return e instanceof StartupException || e instanceof ClientException
                ? String.valueOf(e.getMessage())
                : "Unexpected failure: " + e;
    }

    private static int report(CommandLine command, String message, int exitCode) {
        command.getErr().println("podium: " + TerminalText.escape(message.replaceAll("\\s*\\R\\s*", " ")));
        return exitCode;
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = Podium.class.getPackage().getImplementationVersion();
            return new String[] {"podium " + Objects.requireNonNullElse(version, "(unpackaged)")};
        }
    }
}

package io.podium.cli.admin;

import io.podium.cli.client.ClientException;
import io.podium.cli.client.TerminalText;
import java.util.Map;
import java.util.Stack;
import picocli.CommandLine.Command;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.json.JsonMapper;

/** The commands that change one video. */
public abstract class ModerationCommand implements Runnable {
    @Parameters(paramLabel = "VIDEO", parameterConsumer = AnyId.class, description = "The video's id.")
    private String video = "";

    @Mixin
    private AdminClient admin = new AdminClient();

    final void send(String method, String route, Map<String, String> body, String done) {
        if (video.indexOf('\uFFFD') >= 0) {
            throw new ClientException("The id is not text in this terminal's encoding. Set LC_ALL=C.UTF-8.");
        }
        admin.write(
                method,
                AdminClient.pathOf(video) + route,
                "application/json",
                JsonMapper.shared().writeValueAsBytes(body));
        admin.out().println(done + " " + TerminalText.escape(video) + ". The lists follow within seconds.");
    }

    /** By itself picocli refuses a value that begins like an option, as the id {@code -hX9} does. */
    static final class AnyId implements IParameterConsumer {
        @Override
        public void consumeParameters(Stack<String> arguments, ArgSpec video, CommandSpec command) {
            video.setValue(arguments.pop());
        }
    }

    @Command(name = "hide", description = "Take a video off every list. Its views are still counted.")
    public static final class Hide extends ModerationCommand {
        @Override
        public void run() {
            send("PUT", "/hidden", Map.of(), "Hid");
        }
    }

    @Command(name = "unhide", description = "Put a hidden video back, with its counts.")
    public static final class Unhide extends ModerationCommand {
        @Override
        public void run() {
            send("DELETE", "/hidden", Map.of(), "Restored");
        }
    }

    /** Leaves the checking of times and country to the server, whose refusals name the rule. */
    @Command(name = "void", description = "Remove a video's views in a span of the last 30 days. It cannot be undone.")
    public static final class VoidViews extends ModerationCommand {
        @Option(names = "--from", required = true, paramLabel = "TIME", description = "Such as 2027-01-05T09:00:00Z.")
        private String from = "";

        @Option(names = "--to", required = true, paramLabel = "TIME", description = "The end, which is not included.")
        private String to = "";

        @Option(names = "--country", paramLabel = "CODE", description = "Such as VN. Default: every country.")
        private String country = "";

        @Override
        public void run() {
            send("POST", "/void", Map.of("from", from, "to", to, "country", country), "Voided that span's views of");
        }
    }
}

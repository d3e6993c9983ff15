package io.podium.cli.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.podium.cli.client.AnyId;
import io.podium.cli.client.ClientException;
import io.podium.cli.client.Server;
import io.podium.cli.client.TerminalText;
import java.net.URLEncoder;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The commands that change one video. They leave the checking of times and countries to the server, whose refusals name the rule. */
public abstract class ModerationCommand implements Runnable, AnyId.Taker {
    private static final String JSON = "application/json";
    private static final byte[] NO_FIELDS = "{}".getBytes(UTF_8);
    private static final String SOON = " The lists follow within seconds.";

    @Parameters(paramLabel = "VIDEO", parameterConsumer = AnyId.class, description = "The video's id.")
    private String video = "";

    @Mixin
    AdminClient admin = new AdminClient();

    final String path(String route) {
        return "/v1/admin/videos/" + Server.segmentOf(video) + route;
    }

    final String name() {
        return TerminalText.escape(video);
    }

    final String query() {
        return "?videoId=" + URLEncoder.encode(video, UTF_8);
    }

    final void send(String method, String route, String done) {
        admin.write(method, path(route), JSON, NO_FIELDS);
        admin.out().println(done + " " + name() + "." + SOON);
    }

    @Command(name = "hide", description = "Take a video off every list. Its views are still counted.")
    public static final class Hide extends ModerationCommand {
        @Override
        public void run() {
            send("PUT", "/hidden", "Hid");
        }
    }

    @Command(name = "unhide", description = "Put a hidden video back, with its counts.")
    public static final class Unhide extends ModerationCommand {
        @Override
        public void run() {
            send("DELETE", "/hidden", "Restored");
        }
    }

    @Command(name = "unerase", description = "Let an erased video start again from zero.")
    public static final class Unerase extends ModerationCommand {
        @Override
        public void run() {
            send("DELETE", "/erase", "Lifted the erasure of");
        }
    }

    /** One that takes views away. */
    abstract static class Removing extends ModerationCommand {
        @Option(names = "--dry-run", description = "Only say what would go.")
        boolean dryRun;

        @Option(
                names = {"-y", "--yes"},
                description = "Do not ask first, as it does on a terminal.")
        private boolean yes;

        @SuppressWarnings("SystemConsoleNull") // Console.isTerminal needs Java 22.
        final boolean asks() {
            return !yes && System.console() != null;
        }

        /** A dry run needs the counter. A real one goes ahead without it, so that no outage holds up a takedown. */
        final Optional<JsonNode> preview(String route, byte[] body) {
            String path = path(route) + "?dryRun=true";
            return dryRun
                    ? Optional.of(admin.send("POST", path, JSON, body).require(200, "views"))
                    : admin.peek("POST", path, body, "views");
        }

        final void warnIfNone(JsonNode preview, String where) {
            if (preview.path("views").asLong() == 0) {
                admin.err().println("Warning: " + name() + " has no views" + where + ". Check the id.");
            }
        }

        /** Says what will go, and whether to go on. */
        @SuppressWarnings("SystemConsoleNull")
        final boolean confirm(String what) {
            if (dryRun) {
                admin.out().println("This would remove " + what + ". Nothing was changed.");
                return false;
            }
            if (asks()
                    && !String.valueOf(Objects.requireNonNull(System.console()).readLine("Remove %s? [y/N] ", what))
                            .strip()
                            .matches("(?i)y|yes")) {
                throw new ClientException("Nothing was changed.");
            }
            return true;
        }

        static String views(JsonNode counted) {
            long views = counted.path("views").asLong();
            return String.format(Locale.ROOT, views == 1 ? "%,d view" : "%,d views", views);
        }
    }

    @Command(
            name = "void",
            description = "Remove a video's views in a span of the last 30 days. 'unvoid' puts them back.")
    public static final class VoidViews extends Removing {
        @Option(names = "--from", required = true, paramLabel = "TIME", description = "Such as 2027-01-05T09:00:00Z.")
        private String from = "";

        @Option(names = "--to", required = true, paramLabel = "TIME", description = "The end, which is not included.")
        private String to = "";

        @Option(names = "--country", paramLabel = "CODE", description = "Such as VN. Default: every country.")
        private String country = "";

        @Override
        public void run() {
            byte[] body = JsonMapper.shared().writeValueAsBytes(Map.of("from", from, "to", to, "country", country));
            if (dryRun || asks()) {
                Optional<JsonNode> preview = preview("/void", body);
                preview.ifPresent(found -> warnIfNone(found, " in that span"));
                if (!confirm(preview.map(this::describe)
                        .orElse("that span's views of " + name() + ", which the counter cannot count now"))) {
                    return;
                }
            }
            String id = admin.write("POST", path("/void"), JSON, body)
                    .path("voidId")
                    .asString("");
            Optional<JsonNode> applied = admin.peek("GET", "/v1/admin/voids" + query(), new byte[0], "voids")
                    .flatMap(page -> page.path("voids")
                            .valueStream()
                            .filter(each -> each.path("voidId").asString().equals(id))
                            .findAny());
            applied.filter(found -> !asks()).ifPresent(found -> warnIfNone(found, " in that span"));
            admin.out()
                    .println("Voided " + applied.map(this::describe).orElse("that span's views of " + name()) + "."
                            + SOON);
            admin.out().println("To undo it: podium unvoid " + TerminalText.escape(id));
        }

        private String describe(JsonNode span) {
            return views(span) + " of " + name() + " from " + TerminalText.of(span, "from") + " to "
                    + TerminalText.of(span, "to");
        }
    }

    @Command(
            name = "erase",
            description = "Remove a video's counts, history and details for good, and ignore its later views.")
    public static final class Erase extends Removing {
        @Override
        public void run() {
            Optional<JsonNode> preview = preview("/erase", NO_FIELDS);
            preview.ifPresent(found -> warnIfNone(found, ""));
            if (confirm(name() + " for good, with its "
                    + preview.map(Removing::views).orElse("views") + ", history and details")) {
                send("POST", "/erase", "Erased");
            }
        }
    }
}

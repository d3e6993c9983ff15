package io.podium.cli.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.podium.cli.client.ClientException;
import io.podium.cli.client.Server;
import io.podium.cli.client.TerminalText;
import io.podium.core.log.VoidId;
import java.net.URLEncoder;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

@Command(name = "voids", description = "List the voids, the latest first.")
public final class VoidsCommand implements Runnable {
    private static final String ROW = "%-20s  %13s  %-20s  %-20s  %-7s  %-6s  %s%n";

    @Option(names = "--video", paramLabel = "ID", description = "Only this video's.")
    private String video = "";

    @Mixin
    private AdminClient admin = new AdminClient();

    @Override
    public void run() {
        String cursor = "";
        do {
            JsonNode page = admin.read(
                    "/v1/admin/voids?videoId=" + URLEncoder.encode(video, UTF_8) + Server.parameter("cursor", cursor),
                    "voids");
            if (cursor.isEmpty()) {
                admin.out().printf(ROW, "MADE", "VIEWS", "FROM", "TO", "COUNTRY", "UNDONE", "VOID AND VIDEO");
            }
            for (JsonNode each : page.path("voids")) {
                admin.out()
                        .printf(
                                ROW,
                                TerminalText.of(each, "at"),
                                String.format(
                                        Locale.ROOT, "%,d", each.path("views").asLong()),
                                TerminalText.of(each, "from"),
                                TerminalText.of(each, "to"),
                                each.hasNonNull("country") ? TerminalText.of(each, "country") : "all",
                                each.path("undone").asBoolean() ? "yes" : "no",
                                TerminalText.of(each, "voidId") + "  " + TerminalText.of(each, "videoId"));
            }
            cursor = page.hasNonNull("next") ? page.path("next").asString() : "";
        } while (!cursor.isEmpty());
    }

    @Command(name = "unvoid", description = "Put back the views that a void of the last 30 days removed.")
    public static final class Unvoid implements Runnable {
        @Parameters(paramLabel = "VOID", description = "Its id, from 'podium void' or 'podium voids'.")
        private String id = "";

        @Mixin
        private AdminClient admin = new AdminClient();

        @Override
        public void run() {
            VoidId undone = VoidId.parse(id.strip())
                    .orElseThrow(() -> new ClientException("That is not a void's id. 'podium voids' lists them."));
            admin.write("DELETE", "/v1/admin/voids/" + undone, "application/json", new byte[0]);
            admin.out()
                    .println("Undid the void of "
                            + TerminalText.escape(undone.video().toString()) + ". The lists follow within seconds.");
        }
    }
}

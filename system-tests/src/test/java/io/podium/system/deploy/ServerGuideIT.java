package io.podium.system.deploy;

import static io.podium.system.kit.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.podium.system.kit.PodiumProcess;
import io.podium.system.kit.Release;
import io.podium.testing.Ports;
import io.podium.transfer.write.BackupFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The files of {@code docs/server.md} as the release ships them, with their paths and ports swapped. */
class ServerGuideIT {
    private final int port = Ports.free();
    private final int tlsPort = Ports.free();

    @TempDir
    private Path folder;

    @Test
    void systemdAcceptsTheUnits() throws IOException {
        for (String unit : List.of("podium.service", "podium-backup.service", "podium-backup.timer")) {
            Programs.ProgramResult check = Programs.run(
                    List.of("systemd-analyze", "verify", install(unit).toString()));
            // A misspelt key is only a warning.
            assertThat(check.succeeded() + check.err()).doesNotContain("podium");
        }
    }

    @Test
    void aViewPostedOverHttpsIsBackedUpAndTheAdminRoutesStayClosed() throws IOException {
        String[] variable = setting("podium.service", "Environment").split("=", 2);
        String[] arguments = setting("podium.service", "ExecStart")
                .split("/bin/podium ", 2)[1]
                .split(" ", -1);
        try (PodiumProcess podium = Release.built(folder)
                .withTwoPartitions()
                .with(variable[0], variable[1])
                .start(arguments)) {
            PodiumProcess nginx = startNginx();
            try {
                podium.awaitUrl();
                String view = "{\"videoId\": \"cats\", \"sessionId\": \"s\", \"watchedSec\": 45}";
                assertThat(status("/v1/views", "--data", view, "--header", "CF-IPCountry: BR"))
                        .isEqualTo("202");
                assertThat(status("/v1/top")).isEqualTo("200");

                String token = "Authorization: Bearer "
                        + Files.readString(folder.resolve("podium/admin-token")).strip();
                assertThat(List.of("/v1/admin/hidden", "/v1;x/admin/hidden", "/actuator;x/prometheus"))
                        .allSatisfy(path ->
                                assertThat(status(path, "--header", token)).isIn("401", "404"));
            } finally {
                // SIGKILL would orphan the workers.
                nginx.stop();
            }

            Path backups = Files.createDirectory(folder.resolve("podium-backups"));
            Programs.run(List.of("sh", "-c", setting("podium-backup.service", "ExecStart")))
                    .succeeded();
            try (Stream<Path> files = Files.list(backups);
                    InputStream backup = Files.newInputStream(files.findFirst().orElseThrow())) {
                StringBuilder totals = new StringBuilder();
                BackupFile.read(backup, chunk -> totals.append(chunk.getTotalsList()));
                assertThat(totals).contains("cats");
            }

            podium.stop();
            assertThat(podium.awaitExit()).hasToString(setting("podium.service", "SuccessExitStatus"));
        }
    }

    private PodiumProcess startNginx() throws IOException {
        String certificate = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=podium"
                + " -addext subjectAltName=IP:127.0.0.1 -keyout \"$0/privkey.pem\" -out \"$0/fullchain.pem\"";
        Programs.run(List.of("sh", "-c", certificate, folder.toString())).succeeded();
        // Started by root, the workers would become "nobody", who cannot enter the folder.
        String user = System.getProperty("user.name").equals("root") ? "user root;" : "";
        Path config = Files.writeString(folder.resolve("nginx.conf"), user + """
                daemon off; pid nginx.pid; events {}
                http {
                  access_log off; client_body_temp_path body; proxy_temp_path proxy;
                  fastcgi_temp_path unused; uwsgi_temp_path unused; scgi_temp_path unused;
                  include podium.conf;
                }
                """);
        install("podium.conf");
        PodiumProcess nginx = Programs.serve("nginx", "-p", folder.toString(), "-e", "stderr", "-c", config.toString());
        await("nginx")
                .failFast(() -> Programs.requireAlive(nginx))
                .until(() -> status("/v1/admin").equals("404"));
        return nginx;
    }

    private String status(String path, String... options) {
        Stream<String> curl = Stream.of(
                "curl",
                "--silent",
                "--noproxy",
                "*",
                "--user-agent",
                "Mozilla/5.0",
                "--output",
                "/dev/null",
                "--write-out",
                "%{http_code}",
                "--cacert",
                folder + "/fullchain.pem",
                "https://127.0.0.1:" + tlsPort + path);
        return Programs.run(Stream.concat(curl, Stream.of(options)).toList()).out();
    }

    private String setting(String unit, String key) throws IOException {
        return Files.readAllLines(install(unit)).stream()
                .filter(line -> line.startsWith(key + "="))
                .findFirst()
                .orElseThrow()
                .substring(key.length() + 1);
    }

    private Path install(String name) throws IOException {
        String text = Files.readString(Release.builtFolder().resolve("deploy/server/" + name))
                .replace("8080", Integer.toString(port))
                .replace("listen 443", "listen 127.0.0.1:" + tlsPort)
                .replace("/opt/podium", Release.builtFolder().toString())
                .replace("/var/lib", folder.toString())
                .replace("/etc/letsencrypt/live/charts.example.com", folder.toString());
        return Files.writeString(folder.resolve(name), text);
    }
}

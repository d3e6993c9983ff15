package io.podium.cli.admin;

import io.podium.cli.client.ClientException;
import io.podium.platform.StartupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.SecureRandom;
import java.util.Collections;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The secrets that {@code podium run} keeps in its data folder, where the other commands find them. */
public enum TokenFile {
    ADMIN_TOKEN("admin-token", "admin token", "podium.admin.token", "podium run"),
    NEWS_SECRET("news-secret", "secret for readers' tokens", "podium.news.auth.secret", "podium run --news");

    private static final int RANDOM_BYTES = 32;

    private final String file;
    private final String description;
    private final String setting;
    private final String maker;

    TokenFile(String file, String description, String setting, String maker) {
        this.file = file;
        this.description = description;
        this.setting = setting;
        this.maker = maker;
    }

    /** The setting that takes its place. */
    public String setting() {
        return setting;
    }

    private String variable() {
        return setting.toUpperCase(Locale.ROOT).replace('.', '_');
    }

    /** Makes one unless the folder has it. The file is written at every start, so its time tells which run is the latest. */
    public String keepIn(Path folder) {
        byte[] random = new byte[RANDOM_BYTES];
        new SecureRandom().nextBytes(random);
        try {
            String token = readFrom(folder).orElseGet(() -> HexFormat.of().formatHex(random));
            // A temporary file is its owner's alone from the moment that it exists.
            Path fresh = Files.writeString(Files.createTempFile(folder, file, ".new"), token + "\n");
            Files.move(fresh, folder.resolve(file), StandardCopyOption.ATOMIC_MOVE);
            return token;
        } catch (IOException e) {
            throw new StartupException(
                    "Cannot keep the " + description + " in " + folder + ". Make it writable, or set " + variable()
                            + ".",
                    e);
        }
    }

    /** From the environment, or else the folder; if none is named, from whichever of the usual two was run last. */
    public String find(@Nullable Path data) {
        String given = System.getenv(variable());
        if (given != null && !given.isBlank()) {
            return given.strip();
        }
        Path folder = data != null
                ? data
                : Collections.max(
                        List.of(Path.of("podium-data"), Path.of("podium-demo-data")),
                        Comparator.comparingLong(
                                usual -> usual.resolve(file).toFile().lastModified()));
        String remedy = "Set " + variable() + ", or name the folder of '" + maker + "' with --data.";
        try {
            return readFrom(folder)
                    .orElseThrow(() -> new ClientException("There is no " + description + ". " + remedy));
        } catch (IOException e) {
            throw new ClientException("Cannot read the " + description + " (" + e + "). " + remedy);
        }
    }

    private Optional<String> readFrom(Path folder) throws IOException {
        Path path = folder.resolve(file);
        return Files.exists(path)
                ? Optional.of(Files.readString(path).strip()).filter(token -> !token.isEmpty())
                : Optional.empty();
    }
}

package io.podium.cli.admin;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.SecureRandom;
import java.util.Collections;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/** The admin token that {@code podium run} keeps in its data folder, where the other commands find it. */
public final class TokenFile {
    private static final String NAME = "admin-token";
    private static final int RANDOM_BYTES = 32;

    private TokenFile() {}

    /** Makes a token unless the folder has one. The file is written at every start, so its time tells which run is the latest. */
    public static String keepIn(Path folder) throws IOException {
        byte[] random = new byte[RANDOM_BYTES];
        new SecureRandom().nextBytes(random);
        String token = readFrom(folder).orElseGet(() -> HexFormat.of().formatHex(random));
        // A temporary file is its owner's alone from the moment that it exists.
        Path fresh = Files.writeString(Files.createTempFile(folder, NAME, ".new"), token + "\n");
        Files.move(fresh, folder.resolve(NAME), StandardCopyOption.ATOMIC_MOVE);
        return token;
    }

    /** The token of whichever folder was run last. */
    static Optional<String> latestOf(List<Path> folders) throws IOException {
        return readFrom(Collections.max(
                folders,
                Comparator.comparingLong(folder -> folder.resolve(NAME).toFile().lastModified())));
    }

    private static Optional<String> readFrom(Path folder) throws IOException {
        Path file = folder.resolve(NAME);
        return Files.exists(file)
                ? Optional.of(Files.readString(file).strip()).filter(token -> !token.isEmpty())
                : Optional.empty();
    }
}

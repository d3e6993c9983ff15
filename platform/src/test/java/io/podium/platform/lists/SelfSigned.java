package io.podium.platform.lists;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/** A certificate for 127.0.0.1 alone, and its key, as PEM files. */
record SelfSigned(Path certificate, Path key) {
    static SelfSigned createIn(Path folder) throws IOException, InterruptedException, GeneralSecurityException {
        Path file = folder.resolve("redis.p12");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString()));
        command.addAll(List.of("-genkeypair", "-alias", "redis", "-keyalg", "EC", "-dname", "CN=redis"));
        command.addAll(List.of("-ext", "san=ip:127.0.0.1", "-storepass", "changeit", "-keystore", file.toString()));
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();

        char[] password = "changeit".toCharArray();
        KeyStore keys = KeyStore.getInstance(file.toFile(), password);
        return new SelfSigned(
                write(
                        folder.resolve("redis.crt"),
                        "CERTIFICATE",
                        keys.getCertificate("redis").getEncoded()),
                write(
                        folder.resolve("redis.key"),
                        "PRIVATE KEY",
                        keys.getKey("redis", password).getEncoded()));
    }

    private static Path write(Path file, String label, byte[] der) throws IOException {
        String text = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(der);
        return Files.writeString(file, "-----BEGIN " + label + "-----\n" + text + "\n-----END " + label + "-----\n");
    }
}

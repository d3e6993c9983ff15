package io.podium.testing;

import java.nio.file.Path;
import java.util.function.Function;

/** The two databases on which news must behave alike. */
public enum Engine {
    H2,
    POSTGRESQL;

    /** One server for a whole test JVM, started when first asked for. */
    private static final class Shared {
        static final PostgresServer SERVER = PostgresServer.launch();
    }

    /** The URL of a new, empty database. The product's own function names the embedded one in the folder. */
    public String newDatabase(Path folder, Function<Path, String> embeddedIn) {
        return this == H2 ? embeddedIn.apply(folder) : Shared.SERVER.newDatabase();
    }
}

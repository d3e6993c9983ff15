package io.podium.platform.client;

import com.maxmind.db.InvalidNetworkException;
import com.maxmind.db.MaxMindDbConstructor;
import com.maxmind.db.MaxMindDbParameter;
import com.maxmind.db.Reader;
import io.podium.core.Country;
import io.podium.platform.StartupException;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Looks up an address's country in a file of MaxMind's format. Where an entry names it is the publisher's choice. */
public final class CountryDatabase {
    private static final Logger LOG = LoggerFactory.getLogger(CountryDatabase.class);

    /** The part of an entry that is decoded. These are public because the reader builds them by reflection. */
    private interface Located {
        @Nullable
        String code();
    }

    /** {@code country.iso_code}, as MaxMind and DB-IP write it. */
    public record NestedCode(@Nullable Place country) implements Located {
        @MaxMindDbConstructor
        public NestedCode(@MaxMindDbParameter(name = "country") @Nullable Place country) {
            this.country = country;
        }

        @Override
        public @Nullable String code() {
            return country == null ? null : country.isoCode();
        }
    }

    /** An entry's {@code country}. */
    public record Place(@Nullable String isoCode) {
        @MaxMindDbConstructor
        public Place(@MaxMindDbParameter(name = "iso_code") @Nullable String isoCode) {
            this.isoCode = isoCode;
        }
    }

    /** {@code country_code}, as in IPinfo Lite, whose {@code country} is a name. */
    public record CodeField(@Nullable String code) implements Located {
        @MaxMindDbConstructor
        public CodeField(@MaxMindDbParameter(name = "country_code") @Nullable String code) {
            this.code = code;
        }
    }

    /** {@code country}, as in IPinfo's other files. */
    public record CountryField(@Nullable String code) implements Located {
        @MaxMindDbConstructor
        public CountryField(@MaxMindDbParameter(name = "country") @Nullable String code) {
            this.code = code;
        }
    }

    private final Reader reader;
    private final Class<? extends Located> layout;
    private final AtomicBoolean warned = new AtomicBoolean();

    CountryDatabase(Path file) {
        Class<? extends Located> found;
        try {
            // Read whole: a mapped file would make an event loop wait for the disk, and fault if it were overwritten.
            this.reader = new Reader(file.toFile(), Reader.FileMode.MEMORY);
            found = layoutOf(reader);
        } catch (IOException | InvalidNetworkException | RuntimeException e) {
            throw new StartupException(
                    "Cannot read " + file + ". Set podium.ingest.country-database to an uncompressed .mmdb file.", e);
        }
        if (found == null) {
            throw new StartupException("No entry of " + file + " has a country's code in country.iso_code, country_code"
                    + " or country. Set podium.ingest.country-database to a country or city database.");
        }
        this.layout = found;
    }

    /** That of the first entry with a country. */
    private static @Nullable Class<? extends Located> layoutOf(Reader reader)
            throws IOException, InvalidNetworkException {
        for (var networks = reader.networks(Map.class); networks.hasNext(); ) {
            Map<?, ?> entry = networks.next().data();
            if (entry.get("country") instanceof Map<?, ?> country && isCode(country.get("iso_code"))) {
                return NestedCode.class;
            } else if (isCode(entry.get("country_code"))) {
                return CodeField.class;
            } else if (isCode(entry.get("country"))) {
                return CountryField.class;
            }
        }
        return null;
    }

    private static boolean isCode(@Nullable Object value) {
        return value instanceof String code && Country.parse(code).isPresent();
    }

    @Nullable
    String codeOf(InetAddress address) {
        if (address instanceof Inet6Address && reader.getMetadata().ipVersion() == 4) {
            return null;
        }
        try {
            Located entry = reader.get(address, layout);
            return entry == null ? null : entry.code();
        } catch (IOException | RuntimeException e) {
            // The view still counts for the world. The cause is left out, since it may name the address.
            if (!warned.getAndSet(true)) {
                LOG.warn("An entry of podium.ingest.country-database is damaged");
            }
            return null;
        }
    }
}

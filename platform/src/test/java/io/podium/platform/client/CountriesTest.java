package io.podium.platform.client;

import static io.podium.platform.client.Callers.caller;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.podium.platform.StartupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CountriesTest {
    private static final String IN_JAPAN = "203.0.113.1";
    private static final String HEADER = "CF-IPCountry";

    private Path file;
    private String database;

    @BeforeEach
    void writeDatabase(@TempDir Path folder) throws IOException {
        file = TinyDatabase.write(folder.resolve("countries.mmdb"));
        database = "country-database=" + file;
    }

    @Test
    void bodyComesFirstThenHeadersThenTheDatabase() {
        assertThat(country("FR", caller(IN_JAPAN, HEADER, "VN"), database)).isEqualTo("FR");
        assertThat(country("", caller(IN_JAPAN, HEADER, "VN"), database)).isEqualTo("VN");
        assertThat(country(null, caller(IN_JAPAN, HEADER, "", "CloudFront-Viewer-Country", "BR"), database))
                .isEqualTo("BR");
        assertThat(country(null, caller(IN_JAPAN), database)).isEqualTo("JP");
    }

    @Test
    void sourceThatNamesNoCountryStillDecides() {
        assertThat(country("EU", caller(IN_JAPAN, HEADER, "VN"), database)).isEqualTo("world");
        assertThat(country(null, caller(IN_JAPAN, HEADER, "T1"), database)).isEqualTo("world");
    }

    @Test
    void orderAndHeadersAreSettings() {
        assertThat(country("FR", caller(IN_JAPAN, HEADER, "VN"), "country-sources=header,body"))
                .isEqualTo("VN");
        assertThat(country("FR", caller(IN_JAPAN), "country-sources=header,body"))
                .isEqualTo("FR");
        assertThat(country("FR", caller(IN_JAPAN), "country-sources=header")).isEqualTo("world");
        assertThat(country(null, caller(IN_JAPAN, HEADER, "VN", "X-Geo", "BR"), "country-headers=x-geo"))
                .isEqualTo("BR");
    }

    @Test
    void onlyTrustedProxiesSpeakForAClient() {
        String proxies = "trusted-proxies=10.0.0.1";

        assertThat(country(null, caller("10.0.0.1", HEADER, "VN"), proxies)).isEqualTo("VN");
        assertThat(country(null, caller("10.0.0.2", HEADER, "VN"), proxies)).isEqualTo("world");
        assertThat(country(null, caller("10.0.0.1", "X-Forwarded-For", IN_JAPAN), proxies, database))
                .isEqualTo("JP");
        assertThat(country(null, caller("10.0.0.2", "X-Forwarded-For", IN_JAPAN), proxies, database))
                .isEqualTo("world");
    }

    @Test
    void addressThatTheDatabaseCannotPlaceCountsForTheWorld() {
        assertThat(country(null, caller("172.16.0.1"), database)).isEqualTo("world");
        assertThat(country(null, caller("fd00::1"), database)).isEqualTo("world");
    }

    @ParameterizedTest
    @ValueSource(strings = {"country JP country_name Japan", "country Japan country_code JP", "country_code JP"})
    void flatEntriesGiveTheirCountry(String fields) throws IOException {
        TinyDatabase.writeFlat(file, fields.split(" "));

        assertThat(country(null, caller(IN_JAPAN), database)).isEqualTo("JP");
        assertThat(country(null, caller("172.16.0.1"), database)).isEqualTo("world");
    }

    @ParameterizedTest
    @ValueSource(strings = {"asn AS64496", "country Japan"})
    void databaseWithoutCountryCodesStopsTheStart(String fields) throws IOException {
        TinyDatabase.writeFlat(file, fields.split(" "));

        assertThatThrownBy(() -> country(null, caller(IN_JAPAN), database))
                .isInstanceOf(StartupException.class)
                .hasMessageContaining("country or city database");
    }

    @Test
    void fileThatIsNoDatabaseStopsTheStart() throws IOException {
        Files.writeString(file, "network,country");

        assertThatThrownBy(() -> country(null, caller(IN_JAPAN), database))
                .isInstanceOf(StartupException.class)
                .hasMessageContaining("podium.ingest.country-database");
    }

    private static String country(String inBody, Caller caller, String... settings) {
        return new Countries(Callers.settings(settings))
                .locate(caller)
                .countryOf(inBody)
                .toString();
    }
}

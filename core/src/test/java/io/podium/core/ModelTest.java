package io.podium.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.podium.core.log.Partitioner;
import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ModelTest {
    @ParameterizedTest
    @CsvSource({"XK,XK", "UK,GB", "uk,GB", "gb,GB", "in,IN"})
    void countriesAreReadInAnyCase(String text, String code) {
        assertThat(Country.parse(text)).map(Country::code).contains(code);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "XX", "T1", "EU", "ZZ", "USA", "\u0131n"})
    void otherCodesAreNoCountry(String text) {
        assertThat(Country.parse(text)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"1h,2027-01-05T09:05:00Z", "24h,2027-01-04T10:05:00Z", "1mo,2026-12-06T10:00:00Z"})
    void windowsStartOnWholeBuckets(String label, Instant from) {
        long to = Instant.parse("2027-01-05T10:05:30Z").toEpochMilli();

        assertThat(Window.parse(label).orElseThrow().fromMillis(to)).isEqualTo(from.toEpochMilli());
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a\nb", "a\u0085", "\uD83D"})
    void badIdsAreRefused(String id) {
        assertThatIllegalArgumentException().isThrownBy(() -> VideoId.of(id)).withMessageStartingWith("videoId must");
    }

    @Test
    void idLengthIsInCharacters() {
        assertThat(VideoId.of("\uD83D\uDE00".repeat(128)).length()).isEqualTo(512);
        assertThatIllegalArgumentException().isThrownBy(() -> VideoId.of("a".repeat(129)));
    }

    @Test
    void idsAreOrderedByUtf8Bytes() {
        assertThat(VideoId.of("\uFF5E")).isLessThan(VideoId.of("\uD83D\uDE00")).isGreaterThan(VideoId.of("z"));
    }

    @Test
    void oneVideoSpreadsOverEightPartitions() {
        Partitioner partitioner = new Partitioner(48);

        assertThat(IntStream.range(0, 1000)
                        .mapToObj(i -> new View(VideoId.of("viral"), Sessions.hash("s" + i), Country.WORLD, 0))
                        .map(partitioner::partitionOf)
                        .distinct())
                .hasSize(8);
    }

    /** The published test vectors of SHA-256 and XXH3. Stored data depends on these numbers. */
    @Test
    void storedHashesAndNumbersDoNotChange() {
        assertThat(Sessions.hash("abc")).isEqualTo(0xba7816bf8f01cfeaL);
        assertThat(VideoId.of("abc").hash()).isEqualTo(0x78af5f94892f3950L);
        assertThat(new Partitioner(48).ownerOf(VideoId.of("abc"))).isEqualTo(0x092f3950 % 48);
        assertThat(Country.parse("VN").orElseThrow().number()).isEqualTo(560);
    }
}

package io.podium.cli.admin;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SendWindowTest {
    @ParameterizedTest
    @CsvSource({"4000, 3", "12000, 3", "60000, 3", "60000, 20"})
    void settlesOnAFewSecondsOfTheCountersWork(long workPerSecond, int usualSeconds) {
        SendWindow window = SendWindow.besideLiveViews();
        window.listsMoved(Duration.ofSeconds(usualSeconds), 0);
        for (int round = 0; round < 20; round++) {
            window.listsMoved(
                    Duration.ofSeconds(usualSeconds).plusMillis(1000 * window.work() / workPerSecond), window.work());
        }

        assertThat((double) window.work() / workPerSecond).isBetween(2.0, 6.0);
    }
}

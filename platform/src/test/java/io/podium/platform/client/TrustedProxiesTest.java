package io.podium.platform.client;

import static io.podium.platform.client.Callers.caller;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrustedProxiesTest {
    private static final String FORWARDED = "X-Forwarded-For";

    private final TrustedProxies proxies = new TrustedProxies(List.of("172.16.0.0/12", "fd00::/8", "192.0.2.9"));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            172.32.0.1 | 203.0.113.1                          | 172.32.0.1
            172.31.0.1 | 203.0.113.1                          | 203.0.113.1
            172.16.0.1 | 198.51.100.1, 203.0.113.1, 192.0.2.9 | 203.0.113.1
            172.16.0.1 | 172.16.0.2, 203.0.113.1:4711         | 203.0.113.1
            fd00::1    | [2001:db8::1]:4711                   | 2001:db8::1
            fd00::1    | 2001:db8::1,::ffff:172.16.0.2        | 2001:db8::1
            ff00::1    | 203.0.113.1                          | ff00::1
            253.0.0.1  | 203.0.113.1                          | 253.0.0.1
            172.16.0.1 | 203.0.113.1, localhost               | 172.16.0.1
            172.16.0.1 | 172.16.0.2                           | 172.16.0.2
            172.16.0.1 | ''                                   | 172.16.0.1
            """)
    void clientIsTheLastAddressThatIsNoTrustedProxy(String peer, String forwardedFor, String client) {
        assertThat(proxies.clientOf(caller(peer, FORWARDED, forwardedFor)))
                .isEqualTo(caller(client).peer());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            198.51.100.1, 203.0.113.1 | 192.0.2.9   | 203.0.113.1
            198.51.100.1              | 203.0.113.1 | 203.0.113.1
            198.51.100.1              | ''          | 172.16.0.1
            """)
    void whatIngressNginxSetAsideCountsOnlyBehindATrustedProxy(String original, String forwardedFor, String client) {
        assertThat(proxies.clientOf(
                        caller("172.16.0.1", "X-Original-Forwarded-For", original, FORWARDED, forwardedFor)))
                .isEqualTo(caller(client).peer());
    }

    @Test
    void nothingThatAClientWritesChangesItsAddress() {
        Random random = new Random(1);
        List<String> pieces = List.of("172.16.0.2", "::", "ffff", "1", ":", ".", "[", "]", "%", ",", " ");
        for (int i = 0; i < 20_000; i++) {
            StringBuilder forged = new StringBuilder();
            random.ints(random.nextInt(8), 0, pieces.size()).forEach(piece -> forged.append(pieces.get(piece)));

            assertThat(proxies.clientOf(caller("172.16.0.1", FORWARDED, forged.toString(), FORWARDED, "203.0.113.1")))
                    .as("%s", forged)
                    .isEqualTo(caller("203.0.113.1").peer());
            assertThat(proxies.clientOf(caller("172.16.0.1", FORWARDED, forged.toString())))
                    .isNotNull();
        }
    }
}

package io.podium.core;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SessionKeyTest {
    /** The key and the messages of SipHash's reference vectors count up from 0. */
    @Test
    void itIsSipHash() {
        SessionKey key = new SessionKey(ByteString.copyFromUtf8(countingUp(16)));
        assertThat(key.hash(countingUp(0))).isEqualTo(0x726fdb47dd0e0e31L);
        assertThat(key.hash(countingUp(8))).isEqualTo(0x93f5f5799a932462L);
        assertThat(key.hash(countingUp(15))).isEqualTo(0xa129ca6149be45e5L);
    }

    @Test
    void noTwoNamespacesStoreTheSameHashOfALiveOrAnImportedSession() {
        List<SessionKey> keys =
                List.of(SessionKey.NONE, new SessionKey(SessionKey.random()), new SessionKey(SessionKey.random()));
        View imported = new View(VideoId.of("v"), Sessions.hash("s"), Country.WORLD, 0);
        assertThat(keys)
                .map(key -> key.hash("s"))
                .startsWith(Sessions.hash("s"))
                .doesNotHaveDuplicates();
        assertThat(keys)
                .flatMap(key -> key.rehash(List.of(imported)))
                .startsWith(imported)
                .doesNotHaveDuplicates();
    }

    private static String countingUp(int length) {
        return new String(IntStream.range(0, length).toArray(), 0, length);
    }
}

package io.podium.ingest.client;

import io.netty.util.NetUtil;
import org.springframework.http.HttpHeaders;

final class Callers {
    private Callers() {}

    /** Headers are names and values in turn. */
    static Caller caller(String peer, String... headers) {
        HttpHeaders all = new HttpHeaders();
        for (int i = 0; i < headers.length; i += 2) {
            all.add(headers[i], headers[i + 1]);
        }
        return new Caller(NetUtil.createInetAddressFromIpAddressString(peer), all);
    }
}

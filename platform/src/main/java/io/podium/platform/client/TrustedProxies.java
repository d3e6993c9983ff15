package io.podium.platform.client;

import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides whose word to take about the client behind a connection. */
public final class TrustedProxies {
    private final AddressRanges ranges;

    public TrustedProxies(List<String> ranges) {
        this.ranges = new AddressRanges("podium.ingest.trusted-proxies", ranges);
    }

    /**
     * Each proxy appends the address that it saw to {@code X-Forwarded-For}. Read from the right, the first address
     * that is not a trusted proxy is the client, and everything to its left is whatever that client chose to send.
     *
     * <p>ingress-nginx starts that header afresh, and moves what it was sent to {@code X-Original-Forwarded-For}. So the
     * list goes on there.
     */
    public InetAddress clientOf(Caller caller) {
        InetAddress client = caller.peer();
        if (!ranges.contains(client)) {
            return client;
        }
        String hops = String.join(",", caller.headers().getOrEmpty("X-Forwarded-For"));
        String earlier = caller.headers().getFirst("X-Original-Forwarded-For");
        if (earlier != null && !hops.isEmpty()) {
            hops = earlier + "," + hops;
        }
        int end = hops.length();
        while (end > 0 && ranges.contains(client)) {
            int comma = hops.lastIndexOf(',', end - 1);
            InetAddress hop = parseHop(hops.substring(comma + 1, end).strip());
            if (hop == null) {
                break;
            }
            client = hop;
            end = comma;
        }
        return client;
    }

    /** With no proxies named, anyone may send a country header, as anyone may send a country in the body. */
    boolean believesCountryHeadersOf(Caller caller) {
        return ranges.isEmpty() || ranges.contains(caller.peer());
    }

    /** Reads an address, with or without a port. It never looks up a name. */
    private static @Nullable InetAddress parseHop(String hop) {
        int colon = hop.lastIndexOf(':');
        boolean hasPort = colon > 0 && (hop.charAt(colon - 1) == ']' || hop.indexOf(':') == colon);
        String address = hasPort ? hop.substring(0, colon) : hop;
        return address.indexOf('%') >= 0 ? null : NetUtil.createInetAddressFromIpAddressString(address);
    }
}

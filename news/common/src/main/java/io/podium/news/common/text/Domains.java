package io.podium.news.common.text;

import crawlercommons.domains.EffectiveTldFinder;
import io.netty.util.NetUtil;
import java.net.URI;

/** Who owns an address. */
public final class Domains {
    private Domains() {}

    /** {@code bbc.co.uk} for {@code feeds.bbc.co.uk}. A bare address has no owner to go by, so each port stands alone. */
    public static String registered(URI url) {
        String host = url.getHost();
        if (NetUtil.isValidIpV4Address(host) || host.startsWith("[") || !host.contains(".")) {
            return url.getRawAuthority();
        }
        String registered = EffectiveTldFinder.getAssignedDomain(host, true, false);
        return registered != null ? registered : host.substring(host.lastIndexOf('.', host.lastIndexOf('.') - 1) + 1);
    }
}

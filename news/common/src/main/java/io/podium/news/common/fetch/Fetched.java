package io.podium.news.common.fetch;

import static java.util.Objects.requireNonNullElse;

import com.google.protobuf.ByteString;
import java.net.URI;
import java.nio.charset.Charset;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;

/**
 * A successful answer, or a 304.
 *
 * @param url where the redirects ended
 * @param body decompressed
 */
public record Fetched(URI url, int status, HttpHeaders headers, ByteString body) {
    private static final Pattern CHARSET = Pattern.compile("(?i)charset\\s*=\\s*[\"']?(\\w[\\w.:-]*)");

    public boolean isUnchanged() {
        return status == HttpStatus.NOT_MODIFIED.value();
    }

    /** Verbatim, or empty. */
    public String header(String name) {
        return requireNonNullElse(headers.getFirst(name), "");
    }

    /** The one that {@code Content-Type} names, if Java has it. */
    public @Nullable String charset() {
        Matcher named = CHARSET.matcher(header(HttpHeaders.CONTENT_TYPE));
        return named.find() && Charset.isSupported(named.group(1)) ? named.group(1) : null;
    }
}

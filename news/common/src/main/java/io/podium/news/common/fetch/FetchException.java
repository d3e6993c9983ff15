package io.podium.news.common.fetch;

import java.net.URI;

/** A fetch that gave nothing usable. The message is for the operator, who reads it in {@code podium news sources}. */
public class FetchException extends Exception {
    private static final long serialVersionUID = 1L;

    public FetchException(String message) {
        super(message, null, false, false);
    }

    /** The memory for bodies is spent just now, through no fault of this server. */
    public static final class NoRoom extends FetchException {
        private static final long serialVersionUID = 1L;

        NoRoom() {
            super("Too many large bodies are being read at once");
        }
    }

    /** The server answered, with an error. */
    public static final class ErrorStatus extends FetchException {
        private static final long serialVersionUID = 1L;

        private final URI url;
        private final int status;
        private final String retryAfter;

        ErrorStatus(URI url, int status, String retryAfter) {
            super(url.getHost() + " answered " + status);
            this.url = url;
            this.status = status;
            this.retryAfter = retryAfter;
        }

        public URI url() {
            return url;
        }

        /** Whether asking again may help. */
        public boolean mayPass() {
            return status >= 500 || status == 429 || status == 408;
        }

        public int status() {
            return status;
        }

        /** The header as it came, or empty. */
        public String retryAfter() {
            return retryAfter;
        }
    }
}

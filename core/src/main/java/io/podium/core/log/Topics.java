package io.podium.core.log;

import java.util.regex.Pattern;

/** The names of one namespace's topics and of its consumer group. */
public record Topics(String namespace) {
    // No dots or underscores: a dot ends the prefix, and Kafka's metrics take the two for the same character.
    private static final Pattern NAMESPACE = Pattern.compile("[a-z0-9][a-z0-9-]{0,62}");

    public Topics {
        if (!NAMESPACE.matcher(namespace).matches()) {
            throw new IllegalArgumentException(
                    "podium.namespace must be 1 to 63 lower-case letters, digits or hyphens, and not begin with a hyphen");
        }
    }

    /** One record, which fixes the format version and the partitioning. */
    public String meta() {
        return namespace + ".meta";
    }

    /** Every accepted view, stamped with log time. */
    public String views() {
        return namespace + ".views";
    }

    /** Combined counts on their way to the partition that owns each video. */
    public String deltas() {
        return namespace + ".deltas";
    }

    /** Each partition's leaders on their way to the merge. It is split by window. */
    public String partials() {
        return namespace + ".partials";
    }

    /** The lists as they were served at each midnight, for reconciliation. */
    public String served() {
        return namespace + ".served";
    }

    /** Records that the counter could not read. */
    public String deadLetters() {
        return namespace + ".dead-letters";
    }

    /** The Kafka Streams application id, which is also the consumer group and the prefix of the changelog topics. */
    public String counterGroup() {
        return namespace + ".counter";
    }
}

package io.podium.peers.job;

import io.podium.core.log.Topics;
import java.nio.file.Path;
import java.util.List;

/** Where a job reads its views and keeps its state. */
public record JobArguments(String bootstrapServers, Topics topics, Path folder) {
    public static JobArguments parse(String[] words) {
        return new JobArguments(words[0], new Topics(words[1]), Path.of(words[2]));
    }

    public List<String> words() {
        return List.of(bootstrapServers, topics.namespace(), folder.toString());
    }
}

package io.podium.cli.launch;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that are short for {@code podium.source.*}. */
public final class SourceFlags {
    @Option(
            names = "--source-topic",
            paramLabel = "TOPIC",
            description = "Also take views from this topic of JSON events.")
    private @Nullable String topic;

    @Option(
            names = "--source-kafka",
            paramLabel = "HOSTS",
            description = "That topic's brokers. Default: Podium's own.")
    private @Nullable String kafka;

    @Option(
            names = "--column",
            paramLabel = "FIELD=PATH",
            description = "Where its events have a field, as in videoId=video.id.")
    private List<String> columns = new ArrayList<>();

    @Option(
            names = "--where",
            paramLabel = "PATH=VALUE",
            description = "Take only such events, as in type=view or bot!=true.")
    private List<String> where = new ArrayList<>();

    public void addTo(SettingFlags settings) {
        settings.with("podium.source.topic", topic).with("podium.source.bootstrap-servers", kafka);
        addEach(settings, "podium.source.columns", columns);
        addEach(settings, "podium.source.where", where);
    }

    /** By index, so that a value may hold a comma. */
    private static void addEach(SettingFlags settings, String setting, List<String> values) {
        for (int i = 0; i < values.size(); i++) {
            settings.with(setting + "[" + i + "]", values.get(i));
        }
    }
}

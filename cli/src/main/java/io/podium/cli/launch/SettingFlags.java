package io.podium.cli.launch;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import picocli.CommandLine.UnmatchedArgumentException;

/** The settings on a server's command line: any {@code --podium.name=value}, and the options that are short for one. */
@Command(
        footer = "%nAny setting can be given as --podium.NAME=VALUE or as a PODIUM_NAME variable;"
                + " see docs/settings.md.")
public final class SettingFlags {
    private static final Pattern SETTING =
            Pattern.compile("(?s)--((?:podium|logging|management|server|spring)\\.[^=]+)(?:=(.*))?");

    private final Map<String, Object> shorthands = new HashMap<>();

    @Spec(Spec.Target.MIXEE)
    private @Nullable CommandSpec command;

    @Parameters(hidden = true)
    private List<String> arguments = new ArrayList<>();

    /** Adds the setting that an option is short for, unless the option was left out. */
    public SettingFlags with(String setting, @Nullable Object value) {
        if (value != null) {
            shorthands.put(setting, value.toString());
        }
        return this;
    }

    public Map<String, Object> toMap() {
        Map<String, Object> settings = new HashMap<>();
        for (String argument : arguments) {
            Matcher setting = SETTING.matcher(argument);
            if (!setting.matches()) {
                throw new UnmatchedArgumentException(commandLine(), List.of(argument));
            }
            if (setting.group(2) == null) {
                throw new ParameterException(commandLine(), "Give " + argument + " a value, as " + argument + "=VALUE");
            }
            settings.put(setting.group(1), setting.group(2));
        }
        settings.putAll(shorthands);
        return settings;
    }

    private CommandLine commandLine() {
        return Objects.requireNonNull(command).commandLine();
    }
}

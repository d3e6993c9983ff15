package io.podium.cli.launch;

import io.podium.platform.StartupException;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.context.properties.bind.DataObjectPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.context.annotation.Import;

/**
 * The name of every {@code podium.*} setting, read off the settings records. Spring ignores a name it does not know, so
 * without this check a misspelt setting would silently leave its default in force.
 */
final class KnownSettings {
    // For a Service named podium-api, Kubernetes puts PODIUM_API_SERVICE_HOST, PODIUM_API_PORT_80_TCP and more in every
    // pod. Its PODIUM_API_PORT can be told from a setting only by its value.
    private static final Pattern SERVICE_LINK = Pattern.compile(
            "\\w*_(SERVICE_HOST|SERVICE_PORT(_\\w+)?|PORT_\\d+_(TCP|UDP|SCTP)(_\\w+)?)=.*|\\w*_PORT=(tcp|udp|sctp)://.*");
    private static final String URL_OF_CLIENT_COMMANDS = "PODIUM_URL";

    /** @param hasEntries whether longer names, such as {@code name[0]}, belong to it */
    private record Setting(String name, boolean hasEntries) {
        String variable() {
            return name.toUpperCase(Locale.ROOT).replace('.', '_').replace('-', '_');
        }

        boolean isSetByFlag(String flag) {
            ConfigurationPropertyName own = ConfigurationPropertyName.of(name);
            ConfigurationPropertyName given = ConfigurationPropertyName.adapt(flag, '.');
            return own.equals(given) || (hasEntries && own.isAncestorOf(given));
        }

        boolean isSetByVariable(String given) {
            String withoutHyphens = new Setting(name.replace("-", ""), hasEntries).variable();
            return List.of(variable(), withoutHyphens).stream()
                    .anyMatch(own -> given.equals(own) || (hasEntries && given.startsWith(own + "_")));
        }
    }

    private final List<Setting> settings = new ArrayList<>();
    private final Set<Class<?>> visited = new HashSet<>();

    /** @param sources settings records, and configurations that enable or import them */
    KnownSettings(List<Class<?>> sources) {
        sources.forEach(this::visit);
    }

    private void visit(Class<?> source) {
        if (!visited.add(source)) {
            return;
        }
        for (ConfigurationProperties prefix : source.getAnnotationsByType(ConfigurationProperties.class)) {
            addComponents(prefix.value() + prefix.prefix(), source);
        }
        for (EnableConfigurationProperties enabled : source.getAnnotationsByType(EnableConfigurationProperties.class)) {
            List.of(enabled.value()).forEach(this::visit);
        }
        for (Import imported : source.getAnnotationsByType(Import.class)) {
            List.of(imported.value()).forEach(this::visit);
        }
    }

    private void addComponents(String prefix, Class<?> record) {
        for (RecordComponent component : record.getRecordComponents()) {
            String name = prefix + "." + DataObjectPropertyName.toDashedForm(component.getName());
            Class<?> type = component.getType();
            if (type.isRecord()) {
                addComponents(name, type);
            } else {
                settings.add(new Setting(name, Collection.class.isAssignableFrom(type) || type == Map.class));
            }
        }
    }

    List<String> names() {
        return settings.stream().map(Setting::name).toList();
    }

    void checkFlags(Collection<String> names) {
        for (String name : names) {
            if (name.startsWith("podium.") && settings.stream().noneMatch(setting -> setting.isSetByFlag(name))) {
                throw unknown(name, Setting::name);
            }
        }
    }

    void checkVariables(Map<String, ?> variables) {
        variables.forEach((name, value) -> {
            if (name.startsWith("PODIUM_")
                    && !name.equals(URL_OF_CLIENT_COMMANDS)
                    && !SERVICE_LINK.matcher(name + "=" + value).matches()
                    && settings.stream().noneMatch(setting -> setting.isSetByVariable(name))) {
                throw unknown(name, Setting::variable);
            }
        });
    }

    private StartupException unknown(String name, Function<Setting, String> spelling) {
        String hint = settings.stream()
                .map(spelling)
                .filter(known -> editDistance(name, known) <= 3)
                .min(Comparator.comparingInt(known -> editDistance(name, known)))
                .map(known -> "Did you mean " + known + "?")
                .orElse("Remove it; docs/settings.md lists the settings.");
        return new StartupException("There is no setting " + name + ". " + hint);
    }

    private static int editDistance(String a, String b) {
        int[][] distance = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                distance[i][j] = i == 0 || j == 0
                        ? i + j
                        : Math.min(
                                distance[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1),
                                1 + Math.min(distance[i - 1][j], distance[i][j - 1]));
            }
        }
        return distance[a.length()][b.length()];
    }
}

package io.podium.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Collection;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.ClassPathResource;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;

/** The description that this installation serves. Where news is off, a generated client has no routes that answer 404. */
final class OpenApiFile {
    private OpenApiFile() {}

    static byte[] read(boolean withNews) throws IOException {
        String whole = new ClassPathResource("openapi.yaml").getContentAsString(UTF_8);
        return (withNews ? whole : withoutNews(whole)).getBytes(UTF_8);
    }

    private static String withoutNews(String whole) {
        DumperOptions style = new DumperOptions();
        style.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
        style.setSplitLines(false);
        Yaml yaml = new Yaml(style);
        Map<?, ?> file = yaml.load(whole);
        if (file.get("tags") instanceof Collection<?> tags) {
            tags.removeIf(tag -> isNews(map(tag).get("name")));
        }
        Map<?, ?> paths = map(file.get("paths"));
        paths.values()
                .removeIf(path -> map(path).values().stream()
                        .anyMatch(method -> isNews(map(method).get("tags"))));

        Map<?, ?> components = map(file.get("components"));
        Set<Object> used = new HashSet<>();
        collectUsed(paths, components, used);
        components.forEach((kind, ofKind) -> map(ofKind)
                .keySet()
                .removeIf(name ->
                        !used.contains(kind.equals("securitySchemes") ? name : "#/components/" + kind + "/" + name)));
        return yaml.dump(file);
    }

    private static boolean isNews(@Nullable Object tags) {
        return String.valueOf(tags).toLowerCase(Locale.ROOT).contains("news");
    }

    /** Gathers every reference that can be reached from the node, and every key, which is how a security scheme is named. */
    private static void collectUsed(@Nullable Object node, Map<?, ?> components, Set<Object> used) {
        used.addAll(map(node).keySet());
        if (map(node).get("$ref") instanceof String reference && used.add(reference)) {
            String[] parts = reference.split("/", -1);
            collectUsed(map(components.get(parts[2])).get(parts[3]), components, used);
        }
        for (Object child :
                node instanceof Collection<?> list ? list : map(node).values()) {
            collectUsed(child, components, used);
        }
    }

    private static Map<?, ?> map(@Nullable Object node) {
        return node instanceof Map<?, ?> map ? map : Map.of();
    }
}

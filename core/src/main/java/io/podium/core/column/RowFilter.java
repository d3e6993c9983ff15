package io.podium.core.column;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Conditions such as {@code type=view} and {@code bot!=true}. A row must meet those of every name, and several
 * {@code =} for one name allow any of their values.
 */
public final class RowFilter {
    public static final RowFilter ALL = parse(List.of());

    private record Values(Set<String> allowed, Set<String> refused) {}

    private final List<String> conditions;
    private final List<String> names;
    private final List<Values> values;

    private RowFilter(List<String> conditions, Map<String, Values> byName) {
        this.conditions = List.copyOf(conditions);
        this.names = List.copyOf(byName.keySet());
        this.values = List.copyOf(byName.values());
    }

    /** Throws an {@link IllegalArgumentException} whose message completes a sentence about the option. */
    public static RowFilter parse(List<String> conditions) {
        Map<String, Values> byName = new LinkedHashMap<>();
        for (String condition : conditions) {
            int sign = condition.indexOf('=');
            boolean negated = condition.startsWith("!=", sign - 1);
            String name = condition
                    .substring(0, Math.max(0, negated ? sign - 1 : sign))
                    .strip();
            if (name.isEmpty() || condition.startsWith("==", sign)) {
                throw new IllegalArgumentException("must be NAME=VALUE or NAME!=VALUE, as in type=view");
            }
            Values values = byName.computeIfAbsent(name, unseen -> new Values(new HashSet<>(), new HashSet<>()));
            (negated ? values.refused() : values.allowed())
                    .add(plain(condition.substring(sign + 1).strip()));
        }
        return new RowFilter(conditions, byName);
    }

    public List<String> names() {
        return names;
    }

    /** Takes a row's value for each place of {@link #names}. Null counts as empty. */
    public boolean keeps(IntFunction<@Nullable String> valueOf) {
        for (int name = 0; name < values.size(); name++) {
            String given = valueOf.apply(name);
            String value = given == null ? "" : plain(given);
            Values wanted = values.get(name);
            if (wanted.refused().contains(value)
                    || !(wanted.allowed().isEmpty() || wanted.allowed().contains(value))) {
                return false;
            }
        }
        return true;
    }

    /** Spreadsheets write {@code TRUE}, and Python {@code True}. */
    private static String plain(String value) {
        return value.equalsIgnoreCase("true") || value.equalsIgnoreCase("false")
                ? value.toLowerCase(Locale.ROOT)
                : value;
    }

    @Override
    public String toString() {
        return String.join(", ", conditions);
    }
}

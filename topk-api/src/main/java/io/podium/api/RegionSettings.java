package io.podium.api;

import io.podium.core.list.Region;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The regions that lists can be asked for.
 *
 * @param regions each name's countries, such as {@code DE,AT,CH}; one with a built-in region's name replaces that
 */
@ConfigurationProperties("podium")
public record RegionSettings(@DefaultValue Map<String, String> regions) {
    private static final int MAX_REGIONS = 64;
    private static final List<Region> BUILT_IN = List.of(
            Region.parse("ASEAN", "BN ID KH LA MM MY PH SG TH TL VN"),
            Region.parse("EU", "AT BE BG CY CZ DE DK EE ES FI FR GR HR HU IE IT LT LU LV MT NL PL PT RO SE SI SK"));

    public RegionSettings {
        if (regions.size() > MAX_REGIONS) {
            throw new IllegalArgumentException("podium.regions must name at most " + MAX_REGIONS + " regions");
        }
        regions.forEach(RegionSettings::parse);
    }

    /** Every region, by its name in capitals. */
    SortedMap<String, Region> byName() {
        SortedMap<String, Region> byName = new TreeMap<>();
        Stream.concat(BUILT_IN.stream(), regions.entrySet().stream().map(own -> parse(own.getKey(), own.getValue())))
                .forEach(region -> byName.put(region.name(), region));
        return byName;
    }

    private static Region parse(String name, String codes) {
        try {
            return Region.parse(name, codes);
        } catch (IllegalArgumentException broken) {
            // With a cause, only that would be shown, and it does not name the setting.
            throw new IllegalArgumentException("podium.regions." + name + " is not valid. " + broken.getMessage());
        }
    }
}

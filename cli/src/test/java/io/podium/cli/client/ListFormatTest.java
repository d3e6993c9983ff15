package io.podium.cli.client;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

class ListFormatTest {
    private static final String ESCAPE = Character.toString(0x1b);
    private static final String RIGHT_TO_LEFT = Character.toString(0x202e);
    private static final String INVISIBLE_TAG = Character.toString(0xe0041);

    @Test
    void tableNamesItsListAndAlignsTheCounts() {
        assertThat(ListFormat.TABLE.render(listOf("mèo", "b"))).isEqualTo("""
                World, all: to 2027-01-05T10:05:30Z
                RANK          VIEWS  VIDEO
                   1          1,000  mèo
                   2            999  b
                """);
        assertThat(ListFormat.TABLE.render(listOf())).endsWith("No views.\n");
    }

    @Test
    void tableNamesItsFilters() {
        ObjectNode list = (ObjectNode) listOf();
        list.putObject("filter").put("category", "music" + ESCAPE).put("region", "EU");

        assertThat(ListFormat.TABLE.render(list))
                .startsWith("EU, category=music")
                .doesNotContain(ESCAPE);
    }

    @Test
    void csvHoldsNoFormula() {
        assertThat(ListFormat.CSV.render(listOf("=1+1", "-dQw4", " @sum", "a;+1", "a,\"b\"", "a-b")))
                .isEqualTo("""
                        rank,videoId,views
                        1,'=1+1,1000
                        2,'-dQw4,999
                        3,' @sum,998
                        4,a;'+1,997
                        5,"a,""b\"\"\",996
                        6,a-b,995
                        """);
    }

    @Test
    void noFormatLetsAnIdDriveTheTerminal() {
        JsonNode list = listOf(ESCAPE + "[2J" + RIGHT_TO_LEFT + INVISIBLE_TAG + "$1\\");

        for (ListFormat format : ListFormat.values()) {
            assertThat(format.render(list)).doesNotContain(ESCAPE, RIGHT_TO_LEFT, INVISIBLE_TAG);
        }
        assertThat(JsonMapper.shared().readTree(ListFormat.JSON.render(list))).isEqualTo(list);
    }

    private static JsonNode listOf(String... ids) {
        ObjectNode list = JsonMapper.shared().createObjectNode();
        list.put("window", "all").putNull("country").putNull("from").put("to", "2027-01-05T10:05:30Z");
        ArrayNode videos = list.putArray("videos");
        for (int i = 0; i < ids.length; i++) {
            videos.addObject().put("rank", i + 1).put("videoId", ids[i]).put("views", 1000 - i);
        }
        return list;
    }
}

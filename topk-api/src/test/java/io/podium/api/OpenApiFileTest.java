package io.podium.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class OpenApiFileTest {
    private static final String[] OF_NEWS = {"/v1/feed:", "/v1/admin/sources:", "Story:", "readerToken", "name: News"};
    private static final String[] OF_CHARTS = {"/v1/top:", "/v1/admin/import:", "TopList:", "adminToken:", "ETag:"};

    @Test
    void newsIsDescribedOnlyWhereItIsOn() throws IOException {
        assertThat(new String(OpenApiFile.read(true), UTF_8)).contains(OF_NEWS).contains(OF_CHARTS);
        assertThat(new String(OpenApiFile.read(false), UTF_8))
                .doesNotContain(OF_NEWS)
                .contains(OF_CHARTS);
    }
}

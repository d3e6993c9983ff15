package io.podium.api.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LanguagesFileTest {
    private static final String GERMAN = "{\"de\": {\r\n\"list.close\": \"Schließen\"}}\r\n";

    @TempDir
    private Path folder;

    private Path save(String text, Charset charset) throws IOException {
        return Files.writeString(folder.resolve("languages.json"), text, charset);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void fileWithAByteOrderMarkIsRead(Charset charset) throws IOException {
        Path file = save("\uFEFF" + GERMAN, charset);

        assertThat(LanguagesFile.read(file).at("/de/list.close").asString()).isEqualTo("Schließen");
    }

    @Test
    void fileInALegacyEncodingIsRefused() throws IOException {
        Path file = save(GERMAN, StandardCharsets.ISO_8859_1);

        assertThatThrownBy(() -> LanguagesFile.read(file)).hasMessageContaining("is not JSON in UTF-8");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            []                                   | must hold an object
            {"de": {                             | is not JSON
            {"German": {}}                       | has "German" where it needs a language
            {"list.close": "Zu"}                 | has "list.close" where it needs a language
            {"de": {"row.views": {"one": "1"}}}  | de's row.views as text, or plural forms with "other"
            """)
    void mistakeIsNamed(String text, String message) throws IOException {
        Path file = save(text, StandardCharsets.UTF_8);

        assertThatThrownBy(() -> LanguagesFile.read(file))
                .hasMessageContainingAll("podium.page.languages-file", message);
    }

    @Test
    void missingFileIsNamed() {
        assertThatThrownBy(() -> LanguagesFile.read(folder.resolve("none.json")))
                .hasMessageContaining("none.json cannot be read");
    }
}

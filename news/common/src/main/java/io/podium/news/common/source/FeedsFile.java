package io.podium.news.common.source;

import io.podium.platform.StartupException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.XmlStreamReader;

/** The file that {@code --feeds} names: {@link Opml}, or {@link SourceRows}. */
public final class FeedsFile {
    private static final int MAX_BYTES = 64 << 20;

    private FeedsFile() {}

    /** An address that stands twice keeps its first description. Any fault is a {@link StartupException}. */
    public static List<Source> read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new IllegalArgumentException("it is over " + (MAX_BYTES >> 20) + " MiB");
            }
            Map<Long, Source> sources = new LinkedHashMap<>();
            parse(bytes).forEach(source -> sources.putIfAbsent(source.id(), source));
            if (sources.isEmpty()) {
                throw new IllegalArgumentException("it names no source. It must be OPML, or lines of 'URL [topic]'");
            }
            return List.copyOf(sources.values());
        } catch (IOException e) {
            throw new StartupException(
                    "Cannot read " + file + ". Give --feeds a file of OPML, or of lines of 'URL [topic]'.", e);
        } catch (IllegalArgumentException e) {
            throw new StartupException("Cannot use " + file + ": " + e.getMessage() + ".", e);
        }
    }

    private static List<Source> parse(byte[] bytes) throws IOException {
        // It goes by the byte order mark, then by the XML declaration, and takes anything else for UTF-8.
        String text =
                IOUtils.toString(XmlStreamReader.builder().setByteArray(bytes).get());
        int garbled = Math.max(text.indexOf('\uFFFD'), text.indexOf('\0'));
        if (garbled >= 0) {
            throw new IllegalArgumentException(
                    "line " + text.substring(0, garbled + 1).lines().count() + " is not UTF-8. Save the file as UTF-8");
        }
        return text.stripLeading().startsWith("<") ? Opml.read(text) : SourceRows.read(text);
    }

    static IllegalArgumentException badLine(int line, IllegalArgumentException cause) {
        return new IllegalArgumentException("on line " + line + ", " + cause.getMessage(), cause);
    }
}

package io.podium.transfer.plan;

import io.podium.transfer.cell.DateOrder;
import io.podium.transfer.cell.DecimalMark;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * What the user has said about a file. A null is left to the file, and is an error if the file leaves it in doubt.
 *
 * @param minWatchedSec the server's threshold for a view
 * @param now views after this are refused
 */
public record ImportOptions(
        @Nullable Duplicates duplicates,
        @Nullable ZoneId zone,
        @Nullable DateOrder dateOrder,
        @Nullable DecimalMark decimalMark,
        double minWatchedSec,
        Instant now,
        Path tempFolder) {}

package io.podium.cli.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.podium.cli.admin.ImportFiles.CheckedFile;
import io.podium.cli.client.ClientException;
import io.podium.core.column.RowFilter;
import io.podium.transfer.TransferException;
import io.podium.transfer.cell.DateOrder;
import io.podium.transfer.cell.DecimalMark;
import io.podium.transfer.plan.Duplicates;
import io.podium.transfer.plan.ImportOptions;
import io.podium.transfer.plan.ImportPlan;
import io.podium.transfer.plan.RowCounts;
import io.podium.transfer.read.ColumnChoice;
import io.podium.transfer.read.ReadOptions;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;
import picocli.CommandLine.UnmatchedArgumentException;

@Command(
        name = "import",
        description = "Load totals, a log of past views or a catalogue. The whole file is checked first.")
public final class ImportCommand implements Runnable {
    private static final double DEFAULT_MIN_WATCHED_SEC = 30;

    @Parameters(
            paramLabel = "FILE",
            arity = "1..2",
            description =
                    "CSV, TSV, JSON, .xlsx or a CloudFront log, gzipped or not. Two only with --totals-include-log.")
    private List<Path> files = List.of();

    @Option(names = "--dry-run", description = "Only check the file, and show its first rows. It needs no server.")
    private boolean dryRun;

    @Option(
            names = "--totals-include-log",
            description = "The two files are totals and a log whose views they include: count those views once.")
    private boolean totalsIncludeLog;

    @Option(names = "--daily", description = "A row is one day's views: load it into that day.")
    private boolean daily;

    @Option(names = "--skip-bad-rows", description = "Load the good rows even if some are bad.")
    private boolean skipBadRows;

    @Option(names = "--unhide", description = "Let hidden=false put back a video that is hidden.")
    private boolean unhide;

    @Option(
            names = "--same-log",
            description = "Rows without a session that match an earlier import are the same views: count the others.")
    private boolean sameLog;

    @Option(
            names = "--log-name",
            paramLabel = "NAME",
            description = "Compare rows without a session only with earlier imports of this name.")
    private String logName = "";

    @Option(
            names = "--duplicates",
            paramLabel = "HOW",
            description = "max, sum or last: combines one video's and country's totals.")
    private @Nullable Duplicates duplicates;

    @Option(
            names = "--column",
            paramLabel = "FIELD=NAME",
            description =
                    "Such as videoId=item, videoId=video.id or watchedSec=position:ms. With no name, the field is not read.")
    private List<String> columns = new ArrayList<>();

    @Option(
            names = "--where",
            paramLabel = "NAME=VALUE",
            description = "Read only such rows, as in type=view or bot!=true.")
    private List<String> where = new ArrayList<>();

    @Option(names = "--sheet", paramLabel = "NAME", description = "Of a workbook. Default: the first with a header.")
    private @Nullable String sheet;

    @Option(
            names = "--zone",
            paramLabel = "ZONE",
            converter = ZoneName.class,
            description = "For times without one: UTC, +07:00, Asia/Ho_Chi_Minh.")
    private @Nullable ZoneId zone;

    @Option(names = "--date-order", paramLabel = "ORDER", description = "dmy or mdy, if the file does not show it.")
    private @Nullable DateOrder dateOrder;

    @Option(
            names = "--decimal-mark",
            paramLabel = "MARK",
            description = "point or comma, if the file does not show it.")
    private @Nullable DecimalMark decimalMark;

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            converter = EncodingName.class,
            description = "Such as windows-1252. Default: UTF-8, or as a byte-order mark says.")
    private Charset encoding = UTF_8;

    @Option(names = "--no-quotes", description = "Take \" as a character like any other.")
    private boolean noQuotes;

    @Option(
            names = "--temp-dir",
            paramLabel = "DIR",
            description = "Where a large file is sorted. Default: the system's.")
    private Path tempFolder = Path.of(System.getProperty("java.io.tmpdir"));

    @Option(
            names = "--read-url",
            paramLabel = "URL",
            description = "The read API, which paces loading and knows earlier imports. Default: --url.")
    private @Nullable String readUrl;

    @Spec
    private @Nullable CommandSpec spec;

    @Mixin
    private AdminClient admin = new AdminClient();

    @Override
    public void run() {
        if (files.size() == 2 && files.get(1).toString().startsWith("--")) {
            throw new UnmatchedArgumentException(
                    Objects.requireNonNull(spec).commandLine(),
                    List.of(files.get(1).toString()));
        }
        if (totalsIncludeLog != (files.size() == 2)) {
            throw new ClientException(
                    totalsIncludeLog
                            ? "--totals-include-log needs both files: podium import totals.csv log.csv --totals-include-log"
                            : "Import one file at a time. Only --totals-include-log takes two.");
        }
        List<CheckedFile> checked = new ArrayList<>();
        try {
            ImportFiles opened = new ImportFiles(files, encoding, readOptions());
            // Asking first also finds a wrong address or token before a long check.
            ImportOptions options = importOptions(dryRun ? DEFAULT_MIN_WATCHED_SEC : askMinWatchedSec());
            opened.check(options, new ImportSummary(admin.out()), admin.err(), checked::add);
            load(checked);
        } catch (TransferException e) {
            throw new ClientException(String.valueOf(e.getMessage()));
        } finally {
            checked.forEach(file -> file.plan().close());
        }
    }

    private ReadOptions readOptions() {
        RowFilter filter;
        try {
            filter = RowFilter.parse(where);
        } catch (IllegalArgumentException e) {
            throw new ClientException("--where " + e.getMessage() + ".");
        }
        return new ReadOptions(
                columns.stream().map(ColumnChoice::parse).toList(), totalsIncludeLog, filter, daily, !noQuotes, sheet);
    }

    private double askMinWatchedSec() {
        admin.awaitStart();
        return admin.read(Upload.PATH, "minWatchedSec").path("minWatchedSec").asDouble();
    }

    private ImportOptions importOptions(double minWatchedSec) {
        return new ImportOptions(
                duplicates,
                zone,
                dateOrder,
                decimalMark,
                unhide,
                logName,
                sameLog,
                minWatchedSec,
                Instant.now(),
                tempFolder);
    }

    private void load(List<CheckedFile> checked) {
        ImportSummary summary = new ImportSummary(admin.out());
        if (dryRun) {
            checked.forEach(summary::firstRows);
        }
        for (CheckedFile file : checked) {
            String refusal = refusal(file.counts());
            if (!refusal.isEmpty()) {
                summary.account(file, "good");
                throw new ClientException("Nothing was loaded. " + refusal);
            }
        }
        AdminClient readApi = readUrl == null ? admin : admin.at(readUrl);
        ImportThrottle throttle =
                new ImportThrottle(readApi.server(), SendWindow.besideLiveViews(), admin.patience(), admin.err());
        ServerState server = new ServerState(readApi, throttle);
        if (!dryRun) {
            checked.forEach(file -> compare(file.plan(), server));
        }
        for (CheckedFile file : checked) {
            long notUnhidden = file.counts().notUnhidden();
            Optional<Long> keptHidden = dryRun || notUnhidden == 0
                    ? Optional.empty()
                    : server.hiddenVideos().map(file.plan()::keptHidden);
            if (!dryRun) {
                upload(file.plan(), throttle);
            }
            summary.account(file, dryRun ? "would be loaded" : "loaded");
            summary.keptHidden(notUnhidden, keptHidden);
        }
    }

    /** Empty if the file may be loaded. */
    private String refusal(RowCounts counts) {
        List<String> remedies = new ArrayList<>();
        long wanted = counts.rows() - counts.unwanted();
        if (counts.unwanted() > 0 && wanted == 0) {
            remedies.add("No row has " + String.join(", ", where) + ". Check --where.");
        } else if (counts.bad() > 0 && counts.bad() == wanted) {
            remedies.add("Every row is bad: check the columns, and mend the file.");
        } else if (counts.bad() > 0 && !skipBadRows) {
            remedies.add("Mend the bad rows, or leave them out with --skip-bad-rows.");
        }
        if (counts.conflicts() > 0) {
            remedies.add(
                    daily
                            ? "Say how to combine a video's rows of one day with --duplicates max, sum or last."
                            : "Several rows for a video are either days, which --daily loads, or running totals or"
                                    + " parts, which --duplicates max, sum or last combines. Give one of the two.");
        }
        return String.join(" ", remedies);
    }

    private void compare(ImportPlan plan, ServerState server) {
        try (ProgressDisplay display = new ProgressDisplay("Comparing with earlier imports", -1, "", 1, admin.err())) {
            AtomicLong lookups = new AtomicLong();
            plan.leaveOutImported(views -> {
                display.accept(lookups.addAndGet(views.size()));
                return server.known(views);
            });
        }
    }

    private void upload(ImportPlan plan, ImportThrottle throttle) {
        try (ProgressDisplay display = new ProgressDisplay("Loading", plan.size(), "", 1, admin.err())) {
            new Upload(admin, throttle, display).send(plan);
        } catch (ClientException e) {
            throw new ClientException(e.getMessage()
                    + " Part of the file may be loaded. Run the same import again; nothing counts twice.");
        }
    }

    static final class ZoneName implements ITypeConverter<ZoneId> {
        @Override
        public ZoneId convert(String name) {
            try {
                return ZoneId.of(name.contains("/") ? name : name.toUpperCase(Locale.ROOT));
            } catch (DateTimeException e) {
                throw new TypeConversionException(
                        "it must be UTC, an offset such as +07:00, or a region such as Asia/Ho_Chi_Minh");
            }
        }
    }

    static final class EncodingName implements ITypeConverter<Charset> {
        @Override
        public Charset convert(String name) {
            try {
                return Charset.forName(name);
            } catch (IllegalArgumentException e) {
                throw new TypeConversionException("it must be an encoding such as windows-1252 or UTF-16LE");
            }
        }
    }
}

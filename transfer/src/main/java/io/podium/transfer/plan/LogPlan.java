package io.podium.transfer.plan;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import io.podium.core.Country;
import io.podium.core.RepeatRule;
import io.podium.core.Sessions;
import io.podium.core.VideoId;
import io.podium.core.View;
import io.podium.core.WatchRule;
import io.podium.core.proto.ViewsProto.Command;
import io.podium.transfer.cell.BadRow;
import io.podium.transfer.cell.CellText;
import io.podium.transfer.cell.CountryCodes;
import io.podium.transfer.cell.DateOrder;
import io.podium.transfer.cell.Names;
import io.podium.transfer.cell.Times;
import io.podium.transfer.read.Field;
import io.podium.transfer.read.Row;
import io.podium.transfer.read.Table;
import io.podium.transfer.sort.ExternalSort;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * A log of past views. Rows are sorted by session, video and line to apply the repeat rule in the file's order. Those that
 * count are then sorted by time, so that each batch touches few of the counter's buckets.
 *
 * <p>A row with no session is a view of its own. It is given a session from its place in the sorted rows and a hash of all
 * that they say, so the same log counts once however it was saved, and two different logs never cancel each other.
 */
final class LogPlan extends ImportPlan {
    private static final Hasher64 HASH = Hashing.xxh3_64();
    private static final long CLOCK_SKEW_MILLIS = 60_000;
    private static final byte ANONYMOUS = 0;
    private static final byte IN_SESSION = 1;
    private static final int PAIR_BYTES = 1 + 2 * Long.BYTES;
    private static final int VIEW_BYTES = 2 * Long.BYTES + Short.BYTES;

    /** What a table of users holds for a viewer who is not signed in. They are many people, not one session. */
    private static final Set<String> GUESTS = Set.of("0", "-1", "guest", "anonymous");

    private static final Set<String> INFINITY = Set.of("inf", "infinity");

    private final Times times;
    private final boolean sessionsAreUsers;
    private final ExternalSort counted;
    private long contentHash;
    private long size;

    // While rows are compared: the current session and video, and the times of its views that count.
    private byte[] pair = {};
    private final NavigableSet<Long> countedTimes = new TreeSet<>();

    LogPlan(Table table, ImportOptions options, Report report) {
        super(table, options, report);
        this.times = new Times(
                options.zone(),
                given(
                        options.dateOrder(),
                        table.evidence(List.of(Field.VIEWED_AT, Field.VIEWED_ON), DateOrder::shownBy)));
        this.sessionsAreUsers =
                Names.key(table.columns().nameOf(Field.SESSION_ID)).startsWith("user");
        this.counted = newSort(options);
    }

    @Override
    void add(Row row) {
        VideoId video = row.video();
        String time = Times.join(row.value(Field.VIEWED_ON), row.value(Field.VIEWED_AT));
        long viewedAt = times.epochMillis(time);
        if (viewedAt < 0 || viewedAt > options.now().toEpochMilli() + CLOCK_SKEW_MILLIS) {
            throw new BadRow("viewedAt must lie between 1970 and now", time);
        }
        Country country =
                Country.parse(CountryCodes.of(row.value(Field.COUNTRY))).orElse(Country.WORLD);
        String session = row.session();
        if (!WatchRule.counts(
                seconds(row, Field.WATCHED_SEC), seconds(row, Field.DURATION_SEC), options.minWatchedSec())) {
            report.watchedTooBriefly();
            return;
        }
        boolean anonymous =
                session.isEmpty() || (sessionsAreUsers && GUESTS.contains(session.toLowerCase(Locale.ROOT)));
        View view = new View(video, anonymous ? 0 : Sessions.hash(session), country, viewedAt);
        byte[] encoded = encode(view);
        if (anonymous) {
            contentHash += HASH.hashBytesToLong(encoded);
        }
        rows.add(ByteBuffer.allocate(PAIR_BYTES + Long.BYTES + encoded.length)
                .put(anonymous ? ANONYMOUS : IN_SESSION)
                .putLong(view.session())
                .putLong(video.hash())
                .putLong(anonymous ? 0 : row.line())
                .put(encoded)
                .array());
    }

    @Override
    void addSum(Row row) {
        if (!CellText.isMissing(row.value(Field.VIEWED_AT))) {
            throw doubtfulSum(row);
        }
        report.sumsTheOthers();
    }

    /** A length that is not given is no obstacle to counting. Players report a live stream's as 0 or infinity. */
    private double seconds(Row row, Field field) {
        String text = row.value(field);
        boolean endless = field == Field.DURATION_SEC && INFINITY.contains(text.toLowerCase(Locale.ROOT));
        double seconds =
                endless || CellText.isMissing(text) ? Double.POSITIVE_INFINITY : numbers.seconds(text, field.label());
        return field == Field.DURATION_SEC && seconds == 0 ? Double.POSITIVE_INFINITY : seconds;
    }

    @Override
    void compareRows() {
        rows.forEach(record -> {
            View view = decode(record, PAIR_BYTES + Long.BYTES);
            if (record[0] == ANONYMOUS) {
                count(new View(
                        view.video(),
                        HASH.hashLongLongToLong(contentHash, size),
                        view.country(),
                        view.viewedAtMillis()));
            } else if (isRepeat(Arrays.copyOf(record, PAIR_BYTES), view.viewedAtMillis())) {
                report.repeat();
            } else {
                countedTimes.add(view.viewedAtMillis());
                count(view);
            }
        });
        rows.close();
    }

    private boolean isRepeat(byte[] sessionAndVideo, long viewedAt) {
        if (!Arrays.equals(pair, sessionAndVideo)) {
            pair = sessionAndVideo;
            countedTimes.clear();
        }
        Long nearest = countedTimes.higher(viewedAt - RepeatRule.GAP_MILLIS);
        return nearest != null && RepeatRule.isRepeat(nearest - viewedAt);
    }

    private void count(View view) {
        counted.add(encode(view));
        size++;
    }

    private static byte[] encode(View view) {
        byte[] record = new byte[VIEW_BYTES + view.video().length()];
        ByteBuffer.wrap(record)
                .putLong(view.viewedAtMillis())
                .putLong(view.session())
                .putShort((short) view.country().number());
        view.video().copyTo(record, VIEW_BYTES);
        return record;
    }

    private static View decode(byte[] record, int offset) {
        ByteBuffer fields = ByteBuffer.wrap(record).position(offset);
        long viewedAt = fields.getLong();
        return new View(
                VideoId.stored(record, offset + VIEW_BYTES, record.length),
                fields.getLong(),
                Country.ofNumber(fields.getShort()),
                viewedAt);
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public void load(Consumer<Command> commands, Consumer<View> views) {
        counted.forEach(record -> views.accept(decode(record, 0)));
    }

    @Override
    public void close() {
        super.close();
        counted.close();
    }
}

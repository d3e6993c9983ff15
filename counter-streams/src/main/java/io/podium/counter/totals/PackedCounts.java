package io.podium.counter.totals;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedOutputStream;
import io.podium.core.Window;
import io.podium.counter.tally.Pages;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * One video's counts in their stored form, which can be changed in place.
 *
 * <p>That is one row for each country: its number as a varint, one byte with the length of the rest, and a varint for each of
 * the {@link CountColumns}. A video soon has rows for many countries, of which a step changes two or three. The length lets an update pass
 * over the others, where a Protobuf message would decode and encode every number.
 */
public sealed class PackedCounts permits ActiveVideo {

    /** One country's views, by {@link CountColumns column}. */
    @SuppressWarnings("ArrayRecordComponent") // Rows are read and dropped, never compared.
    public record Row(int country, long[] views) {

        public long in(Window window) {
            return views[window.number()];
        }
    }

    /** Told of a count that changes. */
    public interface Listener {
        void changed(int country, Window window, long before, long after);
    }

    private static final int MAX_HEADER_BYTES = 3;

    /** The rows lie from {@link #start} to {@link #end}. What comes before belongs to a subclass. */
    byte[] bytes;

    final char start;
    private char end;

    public PackedCounts(ByteString stored) {
        this(0, stored);
    }

    PackedCounts(int start, ByteString stored) {
        this.bytes = new byte[start + stored.size()];
        this.start = (char) start;
        this.end = (char) bytes.length;
        stored.copyTo(bytes, start);
    }

    public final ByteString toByteString() {
        return ByteString.copyFrom(bytes, start, end - start);
    }

    public final List<Row> rows() {
        List<Row> rows = new ArrayList<>();
        for (int at = start; at < end; at = next(at)) {
            Row row = new Row(countryAt(at), new long[CountColumns.COUNT]);
            read(at, row.views());
            rows.add(row);
        }
        return rows;
    }

    /** The sum of its counts in these countries, by their numbers. */
    public final long views(BitSet countries, Window window) {
        return views(countries, window.number());
    }

    public final long views(BitSet countries, int column) {
        long sum = 0;
        long[] row = new long[CountColumns.COUNT];
        for (int at = start; at < end; at = next(at)) {
            if (countries.get(countryAt(at))) {
                read(at, row);
                sum += row[column];
            }
        }
        return sum;
    }

    /** Visits one column's counts that are not 0, as a page has them: country 0 is the unknown one, and not the world. */
    public final void forEachCountry(int column, Pages.CellVisitor visitor) {
        long unknown = 0;
        long[] row = new long[CountColumns.COUNT];
        for (int at = start; at < end; at = next(at)) {
            read(at, row);
            int country = countryAt(at);
            unknown += country == 0 ? row[column] : -row[column];
            if (country != 0 && row[column] != 0) {
                visitor.visit(country, row[column]);
            }
        }
        if (unknown != 0) {
            visitor.visit(0, unknown);
        }
    }

    /** One row of zeros stays, since a video with no counts at all has no record to say which of its journal it includes. */
    final void clear() {
        end = start;
        appendRow(0);
    }

    /** Tells of each count of these countries that is not 0, as a change from 0. */
    final void forEach(IntPredicate countries, long[] scratch, Listener listener) {
        for (int at = start; at < end; at = next(at)) {
            int country = countryAt(at);
            if (countries.test(country)) {
                read(at, scratch);
                for (int window = 0; window < Window.COUNT; window++) {
                    if (scratch[window] != 0) {
                        listener.changed(country, Window.ofNumber(window), 0, scratch[window]);
                    }
                }
            }
        }
    }

    /** Uses up the changes. */
    final void apply(CountChanges changes, Listener listener) {
        for (int at = start; at < end && !changes.isEmpty(); at = next(at)) {
            if (changes.has(countryAt(at))) {
                change(at, changes, listener);
            }
        }
        while (!changes.isEmpty()) {
            change(appendRow(changes.firstCountry()), changes, listener);
        }
    }

    private void change(int at, CountChanges changes, Listener listener) {
        long[] views = changes.scratchRow();
        read(at, views);
        changes.moveTo(views, countryAt(at), listener);
        int length = 0;
        for (long count : views) {
            length += CodedOutputStream.computeUInt64SizeNoTag(count);
        }
        int position = lengthAt(at) + 1;
        resize(position + bytes[position - 1], length - bytes[position - 1]);
        bytes[position - 1] = (byte) length;
        for (long count : views) {
            position = write(count, position);
        }
    }

    /** A row with no numbers, which reads as zeros. */
    private int appendRow(int country) {
        int at = end;
        resize(at, CodedOutputStream.computeUInt32SizeNoTag(country) + 1);
        bytes[write(country, at)] = 0;
        return at;
    }

    /** Moves everything from this position on. An eighth is kept spare, so that most new rows need no new array. */
    private void resize(int position, int by) {
        if (by != 0) {
            if (end + by > bytes.length) {
                bytes = Arrays.copyOf(bytes, end + by + end / 8 + MAX_HEADER_BYTES + CountColumns.COUNT);
            }
            System.arraycopy(bytes, position, bytes, position + by, end - position);
            end = (char) (end + by);
        }
    }

    private int countryAt(int at) {
        return bytes[at] >= 0 ? bytes[at] : (bytes[at] & 0x7F) | bytes[at + 1] << 7;
    }

    private int lengthAt(int at) {
        return at + 1 + (bytes[at] >>> 31);
    }

    private int next(int at) {
        int length = lengthAt(at);
        return length + 1 + bytes[length];
    }

    private void read(int at, long[] views) {
        int position = lengthAt(at) + 1;
        int rowEnd = position + bytes[position - 1];
        for (int column = 0; column < views.length; column++) {
            long count = 0;
            for (int shift = 0; position < rowEnd; shift += 7) {
                byte part = bytes[position++];
                count |= (part & 0x7FL) << shift;
                if (part >= 0) {
                    break;
                }
            }
            views[column] = count;
        }
    }

    private int write(long number, int from) {
        int position = from;
        long rest = number;
        for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
            bytes[position++] = (byte) (rest | 0x80);
        }
        bytes[position] = (byte) rest;
        return position + 1;
    }
}

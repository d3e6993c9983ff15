package io.podium.transfer.sort;

import io.podium.transfer.TransferException;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.Consumer;

/**
 * Sorts records by their unsigned bytes, in bounded memory. What does not fit is written out in sorted runs, which are
 * merged as they are read. A run's file is unlinked once it is open, so even a killed process leaves nothing behind.
 */
public final class ExternalSort implements Closeable {
    private static final int RECORD_OVERHEAD_BYTES = 32;
    private static final int BUFFER_BYTES = 32 << 10;
    private static final int FAN_IN = 64;

    /** @param level how many merges its records have been through */
    private record Run(FileChannel file, long records, int level) {}

    private final Path folder;
    private final long memoryBytes;
    private final List<Run> runs = new ArrayList<>();
    private List<byte[]> pending = new ArrayList<>();
    private long pendingBytes;

    public ExternalSort(Path folder, long memoryBytes) {
        this.folder = folder;
        this.memoryBytes = memoryBytes;
    }

    public void add(byte[] record) {
        pending.add(record);
        pendingBytes += record.length + RECORD_OVERHEAD_BYTES;
        if (pendingBytes >= memoryBytes) {
            spill();
        }
    }

    /** Visits every record in order. It may be called again. */
    public void forEach(Consumer<byte[]> visitor) {
        if (runs.isEmpty()) {
            pending.sort(Arrays::compareUnsigned);
            pending.forEach(visitor);
            return;
        }
        if (!pending.isEmpty()) {
            spill();
        }
        merge(runs, visitor);
    }

    private void spill() {
        pending.sort(Arrays::compareUnsigned);
        runs.add(write(pending.size(), 0, pending::forEach));
        pending = new ArrayList<>();
        pendingBytes = 0;
        // Like carrying in addition: few files stay open, and a record is rewritten once for each level.
        while (runs.size() >= FAN_IN
                && runs.get(runs.size() - FAN_IN).level()
                        == runs.get(runs.size() - 1).level()) {
            List<Run> full = runs.subList(runs.size() - FAN_IN, runs.size());
            Run merged = write(
                    full.stream().mapToLong(Run::records).sum(),
                    full.get(0).level() + 1,
                    visitor -> merge(full, visitor));
            discard(full);
            runs.add(merged);
        }
    }

    private Run write(long records, int level, Consumer<Consumer<byte[]>> source) {
        try {
            FileChannel file = FileChannel.open(
                    Files.createTempFile(folder, "podium-sort-", ""),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
            DataOutputStream out =
                    new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file), BUFFER_BYTES));
            source.accept(record -> {
                try {
                    out.writeInt(record.length);
                    out.write(record);
                } catch (IOException e) {
                    throw failed(e);
                }
            });
            out.flush();
            return new Run(file, records, level);
        } catch (IOException e) {
            throw failed(e);
        }
    }

    private void merge(List<Run> merged, Consumer<byte[]> visitor) {
        try {
            PriorityQueue<Cursor> cursors = new PriorityQueue<>((a, b) -> Arrays.compareUnsigned(a.record, b.record));
            for (Run run : merged) {
                new Cursor(run).advanceInto(cursors);
            }
            while (!cursors.isEmpty()) {
                Cursor least = cursors.remove();
                visitor.accept(least.record);
                least.advanceInto(cursors);
            }
        } catch (IOException e) {
            throw failed(e);
        }
    }

    private TransferException failed(IOException e) {
        return new TransferException(
                "Cannot sort in " + folder + " (" + e + "). Name a folder with room for the file with --temp-dir.", e);
    }

    private void discard(List<Run> done) {
        try {
            for (Run run : done) {
                run.file().close();
            }
            done.clear();
        } catch (IOException e) {
            throw failed(e);
        }
    }

    @Override
    public void close() {
        pending = new ArrayList<>();
        discard(runs);
    }

    private static final class Cursor {
        private final DataInputStream in;
        private long left;
        private byte[] record = {};

        Cursor(Run run) throws IOException {
            in = new DataInputStream(
                    new BufferedInputStream(Channels.newInputStream(run.file().position(0)), BUFFER_BYTES));
            left = run.records();
        }

        void advanceInto(Queue<Cursor> cursors) throws IOException {
            if (left-- > 0) {
                record = new byte[in.readInt()];
                in.readFully(record);
                cursors.add(this);
            }
        }
    }
}

package io.podium.micro;

import io.podium.core.Country;
import io.podium.core.VideoId;
import io.podium.core.View;
import io.podium.counter.read.Combiner;
import io.podium.counter.tally.Cells;
import io.podium.counter.tally.LogTime;
import io.podium.counter.tally.Tally;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.infra.Blackhole;

/** Summing one commit's views: alone, and then with the packing into a record for each owner. */
public class CombineBenchmark extends PartitionTraffic {
    private record MinuteKey(long minuteMillis, VideoId video, Country country) {}

    private final Combiner combiner = new Combiner(0, PARTITIONER);
    private final Cells scratch = new Cells(Country.NUMBERS);

    @Benchmark
    public void sumTally(Blackhole sink) {
        Tally tally = new Tally();
        for (View view : views) {
            tally.add(tally.indexOf(view.video()), view.country().number(), 1);
        }
        tally.forEach(scratch, (video, cells) -> {
            for (int i = 0; i < cells.size(); i++) {
                sink.consume(cells.amount(i));
            }
        });
    }

    /** It does not sort the videos, as a tally does. */
    @Benchmark
    public void sumPlainMapOfMaps(Blackhole sink) {
        Map<VideoId, Map<Country, Long>> sums = new HashMap<>();
        for (View view : views) {
            sums.computeIfAbsent(view.video(), video -> new HashMap<>()).merge(view.country(), 1L, Long::sum);
        }
        sums.forEach((video, countries) -> countries.values().forEach(sink::consume));
    }

    @Benchmark
    public void packCombiner(Blackhole sink) {
        combiner.enterEpoch(nowMillis());
        for (View view : views) {
            combiner.add(view, view.viewedAtMillis());
        }
        combiner.drain((delta, owner) -> sink.consume(delta.toByteArray()));
    }

    @Benchmark
    public void packPlainMap(Blackhole sink) throws IOException {
        Map<MinuteKey, Long> sums = new HashMap<>();
        for (View view : views) {
            long minuteMillis = LogTime.floor(view.viewedAtMillis(), LogTime.MINUTE);
            sums.merge(new MinuteKey(minuteMillis, view.video(), view.country()), 1L, Long::sum);
        }
        Map<Integer, ByteArrayOutputStream> records = new HashMap<>();
        for (Map.Entry<MinuteKey, Long> sum : sums.entrySet()) {
            MinuteKey cell = sum.getKey();
            DataOutputStream out = new DataOutputStream(
                    records.computeIfAbsent(PARTITIONER.ownerOf(cell.video()), owner -> new ByteArrayOutputStream()));
            out.writeLong(cell.minuteMillis());
            out.writeShort(cell.video().length());
            cell.video().toByteString().writeTo(out);
            out.writeShort(cell.country().number());
            out.writeLong(sum.getValue());
        }
        records.values().forEach(record -> sink.consume(record.toByteArray()));
    }
}

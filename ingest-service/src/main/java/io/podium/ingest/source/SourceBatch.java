package io.podium.ingest.source;

import io.podium.core.View;
import io.podium.ingest.admit.EventRules;
import io.podium.ingest.admit.Verdict;
import io.podium.ingest.parse.PostedView;
import io.podium.ingest.source.SourceDeadLetters.Letter;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * What becomes of the records of one poll. Each is in exactly one of these.
 *
 * @param unwanted those that the settings leave out
 */
record SourceBatch(List<View> views, int tooBrief, List<Letter> rejected, int unwanted) {
    static SourceBatch of(
            List<ConsumerRecord<byte[], byte[]>> records, EventParser parser, EventRules rules, long nowMillis) {
        List<View> views = new ArrayList<>(records.size());
        int tooBrief = 0;
        List<Letter> rejected = new ArrayList<>();
        for (ConsumerRecord<byte[], byte[]> record : records) {
            PostedView event = parser.parse(record);
            Verdict verdict = event == null ? null : rules.judge(event, record.timestamp(), nowMillis);
            if (verdict instanceof Verdict.Counts counts) {
                views.add(counts.view());
            } else if (verdict == Verdict.Ignored.TOO_BRIEF) {
                tooBrief++;
            } else if (verdict instanceof Verdict.Rejected fault) {
                rejected.add(new Letter(record, fault));
            }
        }
        return new SourceBatch(views, tooBrief, rejected, records.size() - views.size() - tooBrief - rejected.size());
    }

    /** A first start may pass over weeks of records that are merely too old, and copying those would help nobody. */
    List<Letter> unreadable() {
        return rejected.stream()
                .filter(letter -> letter.cause().code() != Verdict.Code.TOO_OLD)
                .toList();
    }
}

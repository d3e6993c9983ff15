package io.podium.counter.chart;

import io.podium.core.proto.CounterProto.Coverage;
import io.podium.core.proto.QueriesProto.Answer;
import io.podium.core.proto.QueriesProto.ChartSpec;
import io.podium.core.proto.QueriesProto.ChartsQuestion;
import io.podium.counter.model.Rules;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Where queries ask one partition for its share of a chart. Asking starts a chart that is not being kept. Anyone can ask,
 * so their number is bounded; the one that has gone unasked for longest makes room.
 */
public final class ChartDesk {
    /** A chart takes about as much memory as this many short filtered lists. */
    private static final int LISTS_PER_CHART = 16;

    private static final int LEAST_ROOM = 16;

    /** One that was asked for this lately is in use, and does not make room. */
    static final long IN_USE_MILLIS = 10_000;

    private final int room;
    private final Map<ChartSpec, ChartBoard> boards = new ConcurrentHashMap<>();
    private volatile Coverage coverage = Coverage.getDefaultInstance();

    public ChartDesk(Rules rules) {
        this.room = Math.max(LEAST_ROOM, rules.liveLists() / LISTS_PER_CHART);
    }

    /** The instants for which it has all of the charts or, if the question names one, the shares for that. */
    public Answer ask(ChartsQuestion question, long nowMillis) {
        Answer.Builder answer = Answer.newBuilder().setCoverage(coverage);
        Set<Long> instants = null;
        for (ChartSpec spec : question.getChartsList()) {
            ChartBoard board = boardOf(spec, nowMillis);
            if (board == null) {
                return answer.setRefusal(
                                room
                                        + " other charts of periods or of trending are in use, which is as many as podium.counter.live-lists allows.")
                        .build();
            }
            if (instants == null) {
                instants = new HashSet<>(board.sharesByInstant.keySet());
            }
            instants.retainAll(board.sharesByInstant.keySet());
            Optional.ofNullable(board.sharesByInstant.get(question.getAtMillis()))
                    .ifPresent(answer::addCharts);
        }
        return answer.addAllInstantsMillis(instants == null ? Set.of() : instants)
                .build();
    }

    private synchronized @Nullable ChartBoard boardOf(ChartSpec spec, long nowMillis) {
        ChartBoard board = boards.get(spec);
        if (board == null) {
            board = new ChartBoard(spec);
            if (boards.size() >= room) {
                boards.values().stream()
                        .filter(other -> Math.abs(nowMillis - other.askedAtMillis) > IN_USE_MILLIS)
                        .min(Comparator.comparingLong(other -> other.askedAtMillis))
                        .ifPresent(this::drop);
            }
            if (boards.size() >= room) {
                return null;
            }
            board.askedAtMillis = nowMillis;
            boards.put(spec, board);
        }
        board.askedAtMillis = nowMillis;
        return board;
    }

    Collection<ChartBoard> boards() {
        return boards.values();
    }

    void drop(ChartBoard board) {
        boards.remove(board.spec, board);
    }

    void cover(Coverage known) {
        coverage = known;
    }
}

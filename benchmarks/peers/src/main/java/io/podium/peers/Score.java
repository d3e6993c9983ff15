package io.podium.peers;

/** An entrant's result. There is one only if all of its lists came to equal the recount. */
record Score(long views, double cpuSeconds, int lists, String note) {
    double viewsPerCpuSecond() {
        return views / cpuSeconds;
    }
}

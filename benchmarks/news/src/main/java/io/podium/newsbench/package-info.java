/** The benchmarks of news, which {@code scripts/bench} runs. {@code benchmarks/README.md} describes their workloads. */
@NullMarked
package io.podium.newsbench;

import org.jspecify.annotations.NullMarked;

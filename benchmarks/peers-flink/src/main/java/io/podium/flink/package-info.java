/** Two Flink jobs that count the same views as Podium does, with no windows. */
@NullMarked
package io.podium.flink;

import org.jspecify.annotations.NullMarked;

/** Real servers for tests, and the plain recount that results are compared with. */
@NullMarked
package io.podium.testing;

import org.jspecify.annotations.NullMarked;

/** What the read routes share: their parameters, and answers that are ready to send. */
@NullMarked
package io.podium.api.http;

import org.jspecify.annotations.NullMarked;

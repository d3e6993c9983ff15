/** The counter's hot structures beside their plain versions, on one partition's share of the peak. */
@NullMarked
package io.podium.micro;

import org.jspecify.annotations.NullMarked;

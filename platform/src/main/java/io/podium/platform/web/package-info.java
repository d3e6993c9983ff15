/** What every HTTP answer shares: problem documents and CORS. */
@NullMarked
package io.podium.platform.web;

import org.jspecify.annotations.NullMarked;

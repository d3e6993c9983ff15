/** Takes the articles that WebSub hubs push. */
@NullMarked
package io.podium.news.crawler.websub;

import org.jspecify.annotations.NullMarked;

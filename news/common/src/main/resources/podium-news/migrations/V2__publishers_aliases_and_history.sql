-- H2 cannot roll a migration back, so each statement can be run again after a crash.

-- Empty unless the operator named one.
ALTER TABLE sources ADD COLUMN IF NOT EXISTS publisher VARCHAR(400) DEFAULT '' NOT NULL;

-- These are described in Article of news.proto.
ALTER TABLE articles ADD COLUMN IF NOT EXISTS item_key BIGINT DEFAULT 0 NOT NULL;
ALTER TABLE articles ADD COLUMN IF NOT EXISTS credited VARCHAR(400) DEFAULT '' NOT NULL;
ALTER TABLE articles ADD COLUMN IF NOT EXISTS credited_name VARCHAR(400) DEFAULT '' NOT NULL;

-- Articles whose link was another's already, and whose id is therefore not the hash of it.
CREATE TABLE IF NOT EXISTS shared_links (
    article_id BIGINT PRIMARY KEY,
    link_id    BIGINT NOT NULL
);
CREATE INDEX IF NOT EXISTS shared_links_by_link ON shared_links (link_id);

-- The sources that list an article, besides the first.
CREATE TABLE IF NOT EXISTS mentions (
    article_id  BIGINT NOT NULL,
    source_id   BIGINT NOT NULL,
    seen_millis BIGINT NOT NULL,
    PRIMARY KEY (article_id, source_id)
);
CREATE INDEX IF NOT EXISTS mentions_by_source ON mentions (source_id, seen_millis DESC);

-- A story's topics besides its main one, with a copy of its heat to rank by.
CREATE TABLE IF NOT EXISTS story_topics (
    story_id BIGINT NOT NULL,
    topic    VARCHAR(200) NOT NULL,
    heat     DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (story_id, topic)
);
CREATE INDEX IF NOT EXISTS story_topics_by_heat ON story_topics (topic, heat DESC, story_id);

-- The ids of stories that were merged into another.
CREATE TABLE IF NOT EXISTS story_aliases (
    id       BIGINT PRIMARY KEY,
    story_id BIGINT NOT NULL
);
CREATE INDEX IF NOT EXISTS story_aliases_by_story ON story_aliases (story_id);
DELETE FROM story_aliases;
INSERT INTO story_aliases (id, story_id) SELECT id, story_id FROM articles WHERE named_story AND id <> story_id;

-- The story that each one most nearly joined.
CREATE TABLE IF NOT EXISTS related_stories (
    story_id   BIGINT PRIMARY KEY,
    related_id BIGINT NOT NULL
);
CREATE INDEX IF NOT EXISTS related_stories_by_related ON related_stories (related_id);

-- The articles that each of the clusterer's recent writes added or moved, by which a standby keeps up.
CREATE TABLE IF NOT EXISTS grouping_log (
    revision       BIGINT PRIMARY KEY,
    written_millis BIGINT NOT NULL,
    article_ids    BYTEA NOT NULL                -- 8 bytes each
);

-- A Bloom filter of the stories that a reader opened in a fortnight.
CREATE TABLE IF NOT EXISTS read_filters (
    reader_id VARCHAR(64) NOT NULL,
    fortnight BIGINT NOT NULL,
    bits      BYTEA NOT NULL,
    PRIMARY KEY (reader_id, fortnight)
);

-- One row: what every instance adds to an anonymous reader's address before hashing it.
CREATE TABLE IF NOT EXISTS click_salt (
    id   INTEGER PRIMARY KEY,
    salt VARCHAR(64) NOT NULL
);

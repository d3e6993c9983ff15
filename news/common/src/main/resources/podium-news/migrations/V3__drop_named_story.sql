-- story_aliases has taken its place. This is apart from V2, which reads the column if it is run again.
ALTER TABLE articles DROP COLUMN IF EXISTS named_story;

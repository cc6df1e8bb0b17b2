CREATE TABLE search_pages (
    area_id TEXT NOT NULL REFERENCES areas (id),
    text_id TEXT NOT NULL,
    page INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (area_id, text_id, page)
) STRICT;

CREATE TABLE search_entries (
    entry INTEGER PRIMARY KEY,
    area_id TEXT NOT NULL REFERENCES areas (id),
    subject TEXT NOT NULL,
    UNIQUE (area_id, subject)
) STRICT;

-- Its rowid is the entry. It keeps neither the text nor positions.
CREATE VIRTUAL TABLE search_tokens USING fts5 (
    tokens, content = '', contentless_delete = 1, detail = none, tokenize = 'ascii'
);

CREATE TABLE search_pages (
    area_id uuid NOT NULL REFERENCES areas (id),
    text_id uuid NOT NULL,
    page bigint NOT NULL,
    body text COLLATE "C" NOT NULL,
    PRIMARY KEY (area_id, text_id, page)
);

CREATE TABLE search_entries (
    area_id uuid NOT NULL REFERENCES areas (id),
    subject uuid NOT NULL,
    tokens tsvector NOT NULL,
    PRIMARY KEY (area_id, subject)
);

-- Every search would read the list of pending updates, which holds all areas' rows.
CREATE INDEX search_entries_tokens_idx ON search_entries USING gin (tokens) WITH (fastupdate = off);

-- The events that wait for their place in the chain. A writer adds a row and waits for nobody.
CREATE TABLE audit_pending (
    event_id uuid NOT NULL,
    -- Not named area_id here or in the chain, which spans the areas and outlives them.
    area uuid NOT NULL,
    happened_at timestamptz NOT NULL,
    -- Both are empty for an event that is taken in as it is found.
    salt text COLLATE "C" NOT NULL,
    digest text COLLATE "C" NOT NULL,
    PRIMARY KEY (event_id, area)
);

INSERT INTO audit_pending (event_id, area, happened_at, salt, digest)
SELECT id, area_id, created_at, '', '' FROM audit_events;

CREATE TABLE audit_chain (
    position bigint NOT NULL PRIMARY KEY,
    -- event, adopted, amended, expired, areaDeleted or broken.
    kind text COLLATE "C" NOT NULL,
    area uuid NOT NULL,
    event_id uuid NOT NULL,
    happened_at timestamptz NOT NULL,
    salt text COLLATE "C" NOT NULL,
    digest text COLLATE "C" NOT NULL,
    chained_at timestamptz NOT NULL,
    previous text COLLATE "C" NOT NULL,
    hash text COLLATE "C" NOT NULL
);
CREATE INDEX audit_chain_event_id_idx ON audit_chain (event_id, area, position);

-- One row: the signed checkpoint of the chain's end. Whoever extends the chain locks it.
CREATE TABLE audit_head (
    id bigint NOT NULL PRIMARY KEY,
    checkpoint text COLLATE "C"
);

-- Reads by global tools have the nil area, so there is no key to areas.
CREATE TABLE audit_reads (
    area_id uuid NOT NULL,
    position bigint NOT NULL,
    request_id uuid NOT NULL,
    created_at timestamptz NOT NULL,
    tool text COLLATE "C" NOT NULL,
    actor_id uuid,
    -- Only for someone who is no user. A user's name is not copied, so that it need not be erased.
    actor_name text COLLATE "C",
    client text COLLATE "C",
    arguments json NOT NULL,
    records json NOT NULL,
    PRIMARY KEY (area_id, position)
);
CREATE UNIQUE INDEX audit_reads_position_key ON audit_reads (position);
CREATE INDEX audit_reads_created_at_idx ON audit_reads (created_at);
-- The default compression of a page's ids costs as much as one of its queries. Not every build of
-- PostgreSQL has this one.
DO $$ BEGIN
    EXECUTE 'ALTER TABLE audit_reads ALTER COLUMN records SET COMPRESSION lz4';
EXCEPTION WHEN feature_not_supported OR syntax_error THEN
    NULL;
END $$;

-- One row: the last position that a read was given.
CREATE TABLE audit_read_count (
    id bigint NOT NULL PRIMARY KEY,
    total bigint NOT NULL
);

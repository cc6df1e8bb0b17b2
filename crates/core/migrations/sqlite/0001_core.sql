-- People, areas and memberships.
CREATE TABLE users (
    id TEXT PRIMARY KEY,
    -- In lower case. An address belongs to one user at a time.
    email TEXT UNIQUE,
    name TEXT,
    disabled INTEGER NOT NULL,
    created_at INTEGER NOT NULL
) STRICT;

CREATE TABLE identities (
    issuer TEXT NOT NULL,
    subject TEXT NOT NULL,
    user_id TEXT NOT NULL REFERENCES users (id),
    -- What the newest token said, so that only a change costs a write.
    email TEXT,
    claims_digest TEXT NOT NULL,
    issued_at INTEGER NOT NULL,
    PRIMARY KEY (issuer, subject)
) STRICT;
CREATE INDEX identities_user_id_idx ON identities (user_id);

CREATE TABLE areas (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL
) STRICT;

CREATE TABLE members (
    area_id TEXT NOT NULL REFERENCES areas (id),
    id TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    updated_at INTEGER NOT NULL,
    user_id TEXT NOT NULL REFERENCES users (id),
    name TEXT NOT NULL,
    name_fold TEXT NOT NULL,
    email TEXT,
    email_fold TEXT,
    title TEXT,
    title_fold TEXT,
    role TEXT NOT NULL,
    status TEXT NOT NULL,
    expires_at INTEGER,
    -- True where a mapped claim gave the membership, and so can take it away.
    by_claim INTEGER,
    PRIMARY KEY (area_id, id)
) STRICT;
CREATE UNIQUE INDEX members_user_id_key ON members (area_id, user_id);
CREATE INDEX members_of_user_idx ON members (user_id, status);

-- The events of global tools have the nil area, so there is no key to areas.
CREATE TABLE audit_events (
    area_id TEXT NOT NULL,
    id TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    updated_at INTEGER NOT NULL,
    tool TEXT NOT NULL,
    tool_fold TEXT NOT NULL,
    actor_id TEXT REFERENCES users (id),
    actor_name TEXT NOT NULL,
    actor_name_fold TEXT NOT NULL,
    client TEXT,
    client_fold TEXT,
    outcome TEXT NOT NULL,
    request_id TEXT NOT NULL,
    changes TEXT NOT NULL,
    PRIMARY KEY (area_id, id)
) STRICT;
CREATE INDEX audit_events_created_at_idx ON audit_events (area_id, created_at, id);
CREATE INDEX audit_events_tool_idx ON audit_events (area_id, tool_fold, id);
CREATE INDEX audit_events_actor_id_idx ON audit_events (area_id, actor_id, id);

CREATE TABLE audit_records (
    area_id TEXT NOT NULL,
    id TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    updated_at INTEGER NOT NULL,
    event_id TEXT NOT NULL,
    record_id TEXT NOT NULL,
    -- Whether the event's actor could not see the record.
    hidden INTEGER NOT NULL,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY (area_id, event_id) REFERENCES audit_events (area_id, id) ON DELETE CASCADE
) STRICT;
CREATE INDEX audit_records_event_id_idx ON audit_records (area_id, event_id, id);
CREATE INDEX audit_records_record_id_idx ON audit_records (area_id, record_id, id);

-- What makes retries and confirmations act once.
CREATE TABLE idempotency_records (
    key_digest TEXT PRIMARY KEY,
    arguments_digest TEXT NOT NULL,
    -- Null while the outcome of an upstream call is unknown.
    sealed_result TEXT,
    expires_at INTEGER NOT NULL
) STRICT;

CREATE TABLE spent_confirmations (
    nonce TEXT PRIMARY KEY,
    expires_at INTEGER NOT NULL
) STRICT;

CREATE TABLE server_secrets (
    name TEXT PRIMARY KEY,
    secret TEXT NOT NULL
) STRICT;

-- The other two entrances.
CREATE TABLE jobs (
    id TEXT PRIMARY KEY,
    area_id TEXT REFERENCES areas (id),
    user_id TEXT NOT NULL REFERENCES users (id),
    name TEXT NOT NULL,
    payload TEXT NOT NULL,
    open_world INTEGER NOT NULL,
    run_at INTEGER NOT NULL,
    attempts INTEGER NOT NULL,
    error TEXT,
    failed_at INTEGER
) STRICT;
CREATE INDEX jobs_due_idx ON jobs (run_at) WHERE failed_at IS NULL;

CREATE TABLE links (
    token_digest TEXT PRIMARY KEY,
    area_id TEXT NOT NULL REFERENCES areas (id),
    user_id TEXT NOT NULL REFERENCES users (id),
    purpose TEXT NOT NULL,
    subject TEXT NOT NULL,
    payload TEXT NOT NULL,
    open_world INTEGER NOT NULL,
    expires_at INTEGER NOT NULL
) STRICT;
CREATE INDEX links_subject_idx ON links (area_id, subject);

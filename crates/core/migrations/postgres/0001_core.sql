-- People, areas and memberships.
CREATE TABLE users (
    id uuid PRIMARY KEY,
    -- In lower case. An address belongs to one user at a time.
    email text COLLATE "C" UNIQUE,
    name text COLLATE "C",
    disabled boolean NOT NULL,
    created_at timestamptz NOT NULL
);

CREATE TABLE identities (
    issuer text COLLATE "C" NOT NULL,
    subject text COLLATE "C" NOT NULL,
    user_id uuid NOT NULL REFERENCES users (id),
    -- What the newest token said, so that only a change costs a write.
    email text COLLATE "C",
    claims_digest text COLLATE "C" NOT NULL,
    issued_at bigint NOT NULL,
    PRIMARY KEY (issuer, subject)
);
CREATE INDEX identities_user_id_idx ON identities (user_id);

CREATE TABLE areas (
    id uuid PRIMARY KEY,
    name text COLLATE "C" NOT NULL
);

CREATE TABLE members (
    area_id uuid NOT NULL REFERENCES areas (id),
    id uuid NOT NULL,
    created_at timestamptz NOT NULL,
    updated_at timestamptz NOT NULL,
    user_id uuid NOT NULL REFERENCES users (id),
    name text COLLATE "C" NOT NULL,
    name_fold text COLLATE "C" NOT NULL,
    email text COLLATE "C",
    email_fold text COLLATE "C",
    title text COLLATE "C",
    title_fold text COLLATE "C",
    role text COLLATE "C" NOT NULL,
    status text COLLATE "C" NOT NULL,
    expires_at timestamptz,
    -- True where a mapped claim gave the membership, and so can take it away.
    by_claim boolean,
    PRIMARY KEY (area_id, id)
);
CREATE UNIQUE INDEX members_user_id_key ON members (area_id, user_id);
CREATE INDEX members_of_user_idx ON members (user_id, status);

-- The events of global tools have the nil area, so there is no key to areas.
CREATE TABLE audit_events (
    area_id uuid NOT NULL,
    id uuid NOT NULL,
    created_at timestamptz NOT NULL,
    updated_at timestamptz NOT NULL,
    tool text COLLATE "C" NOT NULL,
    tool_fold text COLLATE "C" NOT NULL,
    actor_id uuid REFERENCES users (id),
    actor_name text COLLATE "C" NOT NULL,
    actor_name_fold text COLLATE "C" NOT NULL,
    client text COLLATE "C",
    client_fold text COLLATE "C",
    outcome text COLLATE "C" NOT NULL,
    request_id uuid NOT NULL,
    changes json NOT NULL,
    PRIMARY KEY (area_id, id)
);
CREATE INDEX audit_events_created_at_idx ON audit_events (area_id, created_at, id);
CREATE INDEX audit_events_tool_idx ON audit_events (area_id, tool_fold, id);
CREATE INDEX audit_events_actor_id_idx ON audit_events (area_id, actor_id, id);

CREATE TABLE audit_records (
    area_id uuid NOT NULL,
    id uuid NOT NULL,
    created_at timestamptz NOT NULL,
    updated_at timestamptz NOT NULL,
    event_id uuid NOT NULL,
    record_id uuid NOT NULL,
    -- Whether the event's actor could not see the record.
    hidden boolean NOT NULL,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY (area_id, event_id) REFERENCES audit_events (area_id, id) ON DELETE CASCADE
);
CREATE INDEX audit_records_event_id_idx ON audit_records (area_id, event_id, id);
CREATE INDEX audit_records_record_id_idx ON audit_records (area_id, record_id, id);

-- What makes retries and confirmations act once.
CREATE TABLE idempotency_records (
    key_digest text COLLATE "C" PRIMARY KEY,
    arguments_digest text COLLATE "C" NOT NULL,
    -- Null while the outcome of an upstream call is unknown.
    sealed_result text COLLATE "C",
    expires_at timestamptz NOT NULL
);

CREATE TABLE spent_confirmations (
    nonce text COLLATE "C" PRIMARY KEY,
    expires_at timestamptz NOT NULL
);

CREATE TABLE server_secrets (
    name text COLLATE "C" PRIMARY KEY,
    secret text COLLATE "C" NOT NULL
);

-- The other two entrances.
CREATE TABLE jobs (
    id uuid PRIMARY KEY,
    area_id uuid REFERENCES areas (id),
    user_id uuid NOT NULL REFERENCES users (id),
    name text COLLATE "C" NOT NULL,
    payload json NOT NULL,
    open_world boolean NOT NULL,
    run_at timestamptz NOT NULL,
    attempts bigint NOT NULL,
    error text COLLATE "C",
    failed_at timestamptz
);
CREATE INDEX jobs_due_idx ON jobs (run_at) WHERE failed_at IS NULL;

CREATE TABLE links (
    token_digest text COLLATE "C" PRIMARY KEY,
    area_id uuid NOT NULL REFERENCES areas (id),
    user_id uuid NOT NULL REFERENCES users (id),
    purpose text COLLATE "C" NOT NULL,
    subject uuid NOT NULL,
    payload json NOT NULL,
    open_world boolean NOT NULL,
    expires_at timestamptz NOT NULL
);
CREATE INDEX links_subject_idx ON links (area_id, subject);

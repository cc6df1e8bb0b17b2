-- The changes of a large event go on here, so that reading its first ones costs no more than those.
CREATE TABLE audit_parts (
    area_id uuid NOT NULL,
    event_id uuid NOT NULL,
    -- Counted from 1. The event itself holds what comes before.
    part bigint NOT NULL,
    changes json NOT NULL,
    PRIMARY KEY (area_id, event_id, part),
    FOREIGN KEY (area_id, event_id) REFERENCES audit_events (area_id, id) ON DELETE CASCADE
);

-- What is stored for each record outside its row, and the sums for each area.
CREATE TABLE stored_sizes (
    area_id uuid NOT NULL REFERENCES areas (id),
    subject uuid NOT NULL,
    file_bytes bigint NOT NULL,
    text_bytes bigint NOT NULL,
    PRIMARY KEY (area_id, subject)
);

CREATE TABLE area_sizes (
    area_id uuid NOT NULL PRIMARY KEY REFERENCES areas (id),
    file_bytes bigint NOT NULL,
    text_bytes bigint NOT NULL
);

-- How many mails to outsiders each person caused on the last day that they caused any.
CREATE TABLE outside_mails (
    user_id uuid NOT NULL PRIMARY KEY REFERENCES users (id),
    day date NOT NULL,
    mails bigint NOT NULL
);

-- For clearing away what has expired.
CREATE INDEX idempotency_records_expires_at_idx ON idempotency_records (expires_at);
CREATE INDEX spent_confirmations_expires_at_idx ON spent_confirmations (expires_at);
CREATE INDEX links_expires_at_idx ON links (expires_at);
CREATE INDEX members_invited_idx ON members (expires_at) WHERE status = 'invited';

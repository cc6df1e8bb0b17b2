-- The changes of a large event go on here, so that reading its first ones costs no more than those.
CREATE TABLE audit_parts (
    area_id TEXT NOT NULL,
    event_id TEXT NOT NULL,
    -- Counted from 1. The event itself holds what comes before.
    part INTEGER NOT NULL,
    changes TEXT NOT NULL,
    PRIMARY KEY (area_id, event_id, part),
    FOREIGN KEY (area_id, event_id) REFERENCES audit_events (area_id, id) ON DELETE CASCADE
) STRICT;

-- What is stored for each record outside its row, and the sums for each area.
CREATE TABLE stored_sizes (
    area_id TEXT NOT NULL REFERENCES areas (id),
    subject TEXT NOT NULL,
    file_bytes INTEGER NOT NULL,
    text_bytes INTEGER NOT NULL,
    PRIMARY KEY (area_id, subject)
) STRICT;

CREATE TABLE area_sizes (
    area_id TEXT NOT NULL PRIMARY KEY REFERENCES areas (id),
    file_bytes INTEGER NOT NULL,
    text_bytes INTEGER NOT NULL
) STRICT;

-- How many mails to outsiders each person caused on the last day that they caused any.
CREATE TABLE outside_mails (
    user_id TEXT NOT NULL PRIMARY KEY REFERENCES users (id),
    day TEXT NOT NULL,
    mails INTEGER NOT NULL
) STRICT;

-- For clearing away what has expired.
CREATE INDEX idempotency_records_expires_at_idx ON idempotency_records (expires_at);
CREATE INDEX spent_confirmations_expires_at_idx ON spent_confirmations (expires_at);
CREATE INDEX links_expires_at_idx ON links (expires_at);
CREATE INDEX members_invited_idx ON members (expires_at) WHERE status = 'invited';

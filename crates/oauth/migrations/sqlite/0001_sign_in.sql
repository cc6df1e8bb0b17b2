-- One row: the key that seals what browsers carry for us.
CREATE TABLE oauth_secrets (
    name TEXT PRIMARY KEY,
    secret TEXT NOT NULL
) STRICT;

CREATE TABLE oauth_keys (
    id TEXT PRIMARY KEY,
    private_key TEXT NOT NULL,
    signs_from INTEGER NOT NULL,
    -- When the last token that it signed expires.
    needed_until INTEGER NOT NULL
) STRICT;

CREATE TABLE oauth_clients (
    -- The external provider that holds the registration in gateway mode; empty for our own.
    issuer TEXT NOT NULL,
    id TEXT NOT NULL,
    name TEXT NOT NULL,
    redirect_uris TEXT NOT NULL,
    secret_hash TEXT,
    -- Null once a person has connected it.
    expires_at INTEGER,
    PRIMARY KEY (issuer, id)
) STRICT;
CREATE INDEX oauth_clients_expiry ON oauth_clients (expires_at);

CREATE TABLE oauth_passwords (
    user_id TEXT PRIMARY KEY REFERENCES users (id) ON DELETE CASCADE,
    hash TEXT NOT NULL
) STRICT;

CREATE TABLE oauth_sessions (
    cookie_hash TEXT PRIMARY KEY,
    user_id TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    -- When the company's provider must vouch for the person again; null after a password.
    vouched_until INTEGER,
    expires_at INTEGER NOT NULL
) STRICT;

-- One consent: its code, and then its family of refresh tokens.
CREATE TABLE oauth_grants (
    id TEXT PRIMARY KEY,
    user_id TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    client_id TEXT NOT NULL,
    client_name TEXT NOT NULL,
    redirect_uri TEXT NOT NULL,
    scope TEXT NOT NULL,
    code_hash TEXT NOT NULL UNIQUE,
    code_challenge TEXT NOT NULL,
    -- Null until the code is spent.
    refresh_hash TEXT,
    vouched_until INTEGER,
    created_at INTEGER NOT NULL,
    used_at INTEGER NOT NULL,
    expires_at INTEGER NOT NULL
) STRICT;
CREATE INDEX oauth_grants_user ON oauth_grants (user_id);

-- Refresh tokens that were replaced moments ago, and that a racing client may still send.
CREATE TABLE oauth_spent_tokens (
    grant_id TEXT NOT NULL REFERENCES oauth_grants (id) ON DELETE CASCADE,
    hash TEXT NOT NULL,
    expires_at INTEGER NOT NULL,
    PRIMARY KEY (grant_id, hash)
) STRICT;

CREATE TABLE oauth_throttles (
    name TEXT PRIMARY KEY,
    attempts INTEGER NOT NULL,
    expires_at INTEGER NOT NULL
) STRICT;

-- One row: the key that seals what browsers carry for us.
CREATE TABLE oauth_secrets (
    name TEXT PRIMARY KEY,
    secret TEXT NOT NULL
);

CREATE TABLE oauth_keys (
    id TEXT PRIMARY KEY,
    private_key TEXT NOT NULL,
    signs_from TIMESTAMPTZ NOT NULL,
    -- When the last token that it signed expires.
    needed_until TIMESTAMPTZ NOT NULL
);

CREATE TABLE oauth_clients (
    -- The external provider that holds the registration in gateway mode; empty for our own.
    issuer TEXT NOT NULL,
    id TEXT NOT NULL,
    name TEXT NOT NULL,
    redirect_uris JSON NOT NULL,
    secret_hash TEXT,
    -- Null once a person has connected it.
    expires_at TIMESTAMPTZ,
    PRIMARY KEY (issuer, id)
);
CREATE INDEX oauth_clients_expiry ON oauth_clients (expires_at);

CREATE TABLE oauth_passwords (
    user_id UUID PRIMARY KEY REFERENCES users (id) ON DELETE CASCADE,
    hash TEXT NOT NULL
);

CREATE TABLE oauth_sessions (
    cookie_hash TEXT PRIMARY KEY,
    user_id UUID NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    -- When the company's provider must vouch for the person again; null after a password.
    vouched_until TIMESTAMPTZ,
    expires_at TIMESTAMPTZ NOT NULL
);

-- One consent: its code, and then its family of refresh tokens.
CREATE TABLE oauth_grants (
    id UUID PRIMARY KEY,
    user_id UUID NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    client_id TEXT NOT NULL,
    client_name TEXT NOT NULL,
    redirect_uri TEXT NOT NULL,
    scope TEXT NOT NULL,
    code_hash TEXT NOT NULL UNIQUE,
    code_challenge TEXT NOT NULL,
    -- Null until the code is spent.
    refresh_hash TEXT,
    vouched_until TIMESTAMPTZ,
    created_at TIMESTAMPTZ NOT NULL,
    used_at TIMESTAMPTZ NOT NULL,
    expires_at TIMESTAMPTZ NOT NULL
);
CREATE INDEX oauth_grants_user ON oauth_grants (user_id);

-- Refresh tokens that were replaced moments ago, and that a racing client may still send.
CREATE TABLE oauth_spent_tokens (
    grant_id UUID NOT NULL REFERENCES oauth_grants (id) ON DELETE CASCADE,
    hash TEXT NOT NULL,
    expires_at TIMESTAMPTZ NOT NULL,
    PRIMARY KEY (grant_id, hash)
);

CREATE TABLE oauth_throttles (
    name TEXT PRIMARY KEY,
    attempts BIGINT NOT NULL,
    expires_at TIMESTAMPTZ NOT NULL
);

-- Browser sessions of people who signed in at an external provider.
CREATE TABLE oauth_page_sessions (
    cookie_hash TEXT PRIMARY KEY,
    user_id UUID NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    -- What the provider said of them, and its refresh token. Opening it takes the cookie.
    sealed TEXT NOT NULL,
    expires_at TIMESTAMPTZ NOT NULL
);
CREATE INDEX oauth_page_sessions_user ON oauth_page_sessions (user_id);
CREATE INDEX oauth_page_sessions_expiry ON oauth_page_sessions (expires_at);

-- This server's own registration at an external provider, or why that was refused.
CREATE TABLE oauth_page_clients (
    issuer TEXT NOT NULL,
    redirect_uri TEXT NOT NULL,
    -- The scopes that it was registered for.
    scope TEXT NOT NULL,
    client_id TEXT,
    client_secret TEXT,
    refusal TEXT,
    PRIMARY KEY (issuer, redirect_uri)
);

-- Sessions now last for hours, so there are more of them to sweep.
CREATE INDEX oauth_sessions_expiry ON oauth_sessions (expires_at);

-- A session's age is told from its end, so those of 30 minutes would all seem to be old.
UPDATE oauth_sessions SET expires_at = expires_at + interval '450 minutes' WHERE expires_at > now();

-- An installation in mid-work. Its keys and passwords are throwaway, and protect nothing. `cargo xtask freeze` wrote it.
PRAGMA defer_foreign_keys = ON;
CREATE TABLE schema_migrations (
    owner TEXT NOT NULL, name TEXT NOT NULL, checksum TEXT NOT NULL, PRIMARY KEY (owner, name));
CREATE TABLE installation (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE users (
    id TEXT PRIMARY KEY,
    -- In lower case. An address belongs to one user at a time.
    email TEXT UNIQUE,
    name TEXT,
    disabled INTEGER NOT NULL,
    created_at INTEGER NOT NULL
, tokens_from INTEGER, attributes TEXT, operator_role TEXT, operator_groups TEXT, owner_id TEXT REFERENCES users (id)
    CHECK (owner_id IS NULL OR email IS NULL)) STRICT;
CREATE TABLE identities (
    issuer TEXT NOT NULL,
    subject TEXT NOT NULL,
    user_id TEXT NOT NULL REFERENCES users (id),
    -- What the newest token said, so that only a change costs a write.
    email TEXT,
    claims_digest TEXT NOT NULL,
    issued_at INTEGER NOT NULL, held_groups TEXT,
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
    changes TEXT NOT NULL, upstream TEXT, confirmation TEXT,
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
, client_id TEXT) STRICT;
CREATE INDEX links_subject_idx ON links (area_id, subject);
CREATE TABLE group_overrides (
    user_id TEXT NOT NULL REFERENCES users (id),
    area_id TEXT NOT NULL REFERENCES areas (id),
    claim TEXT NOT NULL,
    value TEXT NOT NULL,
    -- Null after a removal.
    role TEXT,
    PRIMARY KEY (user_id, area_id, claim, value)
) STRICT;
CREATE TABLE audit_parts (
    area_id TEXT NOT NULL,
    event_id TEXT NOT NULL,
    -- Counted from 1. The event itself holds what comes before.
    part INTEGER NOT NULL,
    changes TEXT NOT NULL,
    PRIMARY KEY (area_id, event_id, part),
    FOREIGN KEY (area_id, event_id) REFERENCES audit_events (area_id, id) ON DELETE CASCADE
) STRICT;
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
CREATE TABLE outside_mails (
    user_id TEXT NOT NULL PRIMARY KEY REFERENCES users (id),
    day TEXT NOT NULL,
    mails INTEGER NOT NULL
) STRICT;
CREATE INDEX idempotency_records_expires_at_idx ON idempotency_records (expires_at);
CREATE INDEX spent_confirmations_expires_at_idx ON spent_confirmations (expires_at);
CREATE INDEX links_expires_at_idx ON links (expires_at);
CREATE INDEX members_invited_idx ON members (expires_at) WHERE status = 'invited';
CREATE INDEX jobs_lane_idx ON jobs (name, area_id, user_id, run_at, id) WHERE failed_at IS NULL;
CREATE TABLE job_schedules (
    name TEXT PRIMARY KEY,
    queued_at INTEGER NOT NULL
) STRICT;
CREATE TABLE confirmations (
    id TEXT PRIMARY KEY,
    user_id TEXT NOT NULL REFERENCES users (id),
    -- Null for a global tool.
    area_id TEXT REFERENCES areas (id),
    -- Of the person, the client, the tool and the arguments.
    call_digest TEXT NOT NULL UNIQUE,
    effects_digest TEXT NOT NULL,
    sealed_preview TEXT NOT NULL,
    -- open, accepted, declined or used.
    status TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    expires_at INTEGER NOT NULL
) STRICT;
CREATE INDEX confirmations_user_id_idx ON confirmations (user_id, created_at);
CREATE INDEX confirmations_expires_at_idx ON confirmations (expires_at);
CREATE TABLE tool_switches (
    id TEXT PRIMARY KEY,
    tool TEXT NOT NULL,
    -- Null for everywhere.
    area_id TEXT REFERENCES areas (id)
) STRICT;
CREATE INDEX tool_switches_tool_idx ON tool_switches (tool, area_id);
CREATE TABLE tool_switch_stamps (
    id INTEGER PRIMARY KEY,
    stamp TEXT NOT NULL
) STRICT;
CREATE TABLE blocked_clients (
    client_id TEXT PRIMARY KEY,
    blocked_at INTEGER NOT NULL
) STRICT;
CREATE TABLE call_counts (
    -- Counted from 1970.
    hour_number INTEGER NOT NULL,
    -- tool or client.
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    calls INTEGER NOT NULL,
    refused INTEGER NOT NULL,
    failed INTEGER NOT NULL,
    total_micros INTEGER NOT NULL,
    longest_micros INTEGER NOT NULL,
    PRIMARY KEY (hour_number, kind, name)
) STRICT;
CREATE INDEX audit_events_all_areas_idx ON audit_events (created_at, id);
CREATE INDEX users_owner_id_idx ON users (owner_id) WHERE owner_id IS NOT NULL;
CREATE TABLE service_tokens (
    id TEXT PRIMARY KEY,
    token_digest TEXT NOT NULL UNIQUE,
    user_id TEXT NOT NULL REFERENCES users (id),
    -- With spaces between the scopes.
    scope TEXT NOT NULL,
    expires_at INTEGER NOT NULL
) STRICT;
CREATE INDEX service_tokens_user_id_idx ON service_tokens (user_id);
CREATE TABLE audit_pending (
    event_id TEXT NOT NULL,
    -- Not named area_id here or in the chain, which spans the areas and outlives them.
    area TEXT NOT NULL,
    happened_at INTEGER NOT NULL,
    -- Both are empty for an event that is taken in as it is found.
    salt TEXT NOT NULL,
    digest TEXT NOT NULL,
    PRIMARY KEY (event_id, area)
) STRICT;
CREATE TABLE audit_chain (
    position INTEGER NOT NULL PRIMARY KEY,
    -- event, adopted, amended, expired, areaDeleted or broken.
    kind TEXT NOT NULL,
    area TEXT NOT NULL,
    event_id TEXT NOT NULL,
    happened_at INTEGER NOT NULL,
    salt TEXT NOT NULL,
    digest TEXT NOT NULL,
    chained_at INTEGER NOT NULL,
    previous TEXT NOT NULL,
    hash TEXT NOT NULL
) STRICT;
CREATE INDEX audit_chain_event_id_idx ON audit_chain (event_id, area, position);
CREATE TABLE audit_head (
    id INTEGER NOT NULL PRIMARY KEY,
    checkpoint TEXT
) STRICT;
CREATE TABLE audit_reads (
    area_id TEXT NOT NULL,
    position INTEGER NOT NULL,
    request_id TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    tool TEXT NOT NULL,
    actor_id TEXT,
    -- Only for someone who is no user. A user's name is not copied, so that it need not be erased.
    actor_name TEXT,
    client TEXT,
    arguments TEXT NOT NULL,
    records TEXT NOT NULL,
    PRIMARY KEY (area_id, position)
) STRICT;
CREATE UNIQUE INDEX audit_reads_position_key ON audit_reads (position);
CREATE INDEX audit_reads_created_at_idx ON audit_reads (created_at);
CREATE TABLE audit_read_count (
    id INTEGER NOT NULL PRIMARY KEY,
    total INTEGER NOT NULL
) STRICT;
CREATE TABLE data_keys (
    id TEXT PRIMARY KEY,
    wrapped TEXT NOT NULL,
    -- From when it encrypts the server's own secrets. Null if it is only for people's accounts.
    secrets_from INTEGER
) STRICT;
CREATE TABLE secret_versions (
    id TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    secret TEXT NOT NULL,
    -- Null if it was in use as soon as it was made.
    used_from INTEGER,
    -- Null until it has a successor.
    accepted_until INTEGER
) STRICT;
CREATE TABLE access_stamps (
    -- Always 0, since SQLite has one writer.
    writer INTEGER PRIMARY KEY,
    stamp INTEGER NOT NULL
) STRICT;
CREATE TABLE "contacts" (
    "area_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "name_fold" TEXT NOT NULL,
    "email" TEXT,
    "email_fold" TEXT,
    "kind" TEXT NOT NULL,
    "phone" TEXT,
    "phone_fold" TEXT,
    "company_id" TEXT,
    "notes" TEXT,
    "notes_fold" TEXT,
    "internal_notes" TEXT,
    "internal_notes_fold" TEXT, "plain_name" TEXT, "plain_name_fold" TEXT,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "company_id") REFERENCES "contacts" (area_id, id)
) STRICT;
CREATE INDEX contacts_name_idx ON "contacts" (area_id, "name_fold", id);
CREATE UNIQUE INDEX contacts_email_key ON "contacts" (area_id, "email_fold");
CREATE INDEX contacts_company_id_idx ON "contacts" (area_id, "company_id", id);
CREATE TABLE server_approvals (
    id TEXT PRIMARY KEY,
    server TEXT NOT NULL,
    -- The server's own name for the tool.
    tool TEXT NOT NULL,
    definition TEXT NOT NULL,
    approved_by TEXT NOT NULL,
    approved_at INTEGER NOT NULL,
    -- Whether a later approval of the tool has taken its place.
    replaced INTEGER NOT NULL
) STRICT;
CREATE INDEX server_approvals_tool ON server_approvals (server, tool);
CREATE TABLE server_accounts (
    server TEXT NOT NULL,
    user_id TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    -- New each time that the person connects.
    id TEXT NOT NULL,
    -- The address that the tokens are for.
    url TEXT NOT NULL,
    sealed TEXT NOT NULL,
    connected_at INTEGER NOT NULL,
    -- Until then, one replica alone may refresh the tokens.
    claimed_until INTEGER,
    PRIMARY KEY (server, user_id)
) STRICT;
CREATE INDEX server_accounts_user ON server_accounts (user_id);
CREATE TABLE server_sign_ins (
    server TEXT NOT NULL,
    user_id TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    sealed TEXT NOT NULL,
    expires_at INTEGER NOT NULL,
    PRIMARY KEY (server, user_id)
) STRICT;
CREATE INDEX server_sign_ins_user ON server_sign_ins (user_id);
CREATE TABLE "folders" (
    "area_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "name_fold" TEXT NOT NULL,
    "parent_id" TEXT,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "parent_id") REFERENCES "folders" (area_id, id)
) STRICT;
CREATE UNIQUE INDEX folders_name_key ON "folders" (area_id, "name_fold", COALESCE("parent_id", '00000000-0000-0000-0000-000000000000'));
CREATE INDEX folders_parent_id_idx ON "folders" (area_id, "parent_id", id);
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
CREATE TABLE oauth_tokens (
    id TEXT PRIMARY KEY,
    user_id TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    -- Null in the rows below.
    scope TEXT,
    unattended INTEGER NOT NULL DEFAULT 0,
    expires_at INTEGER NOT NULL
) STRICT;
CREATE INDEX oauth_tokens_user ON oauth_tokens (user_id);
CREATE INDEX oauth_tokens_expiry ON oauth_tokens (expires_at);
CREATE TABLE oauth_turns (
    name TEXT PRIMARY KEY,
    -- The second that was given to the latest attempt.
    turn INTEGER NOT NULL,
    expires_at INTEGER NOT NULL
) STRICT;
CREATE TABLE oauth_page_sessions (
    cookie_hash TEXT PRIMARY KEY,
    user_id TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    -- What the provider said of them, and its refresh token. Opening it takes the cookie.
    sealed TEXT NOT NULL,
    expires_at INTEGER NOT NULL
) STRICT;
CREATE INDEX oauth_page_sessions_user ON oauth_page_sessions (user_id);
CREATE INDEX oauth_page_sessions_expiry ON oauth_page_sessions (expires_at);
CREATE TABLE oauth_page_clients (
    issuer TEXT NOT NULL,
    redirect_uri TEXT NOT NULL,
    -- The scopes that it was registered for.
    scope TEXT NOT NULL,
    client_id TEXT,
    client_secret TEXT,
    refusal TEXT,
    PRIMARY KEY (issuer, redirect_uri)
) STRICT;
CREATE INDEX oauth_sessions_expiry ON oauth_sessions (expires_at);
CREATE TABLE scim_tokens (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    digest TEXT NOT NULL UNIQUE,
    created_at INTEGER NOT NULL
) STRICT;
CREATE TABLE scim_users (
    id TEXT PRIMARY KEY,
    -- The cascade also makes `user erase` delete this row.
    user_id TEXT NOT NULL UNIQUE REFERENCES users (id) ON DELETE CASCADE,
    name_fold TEXT NOT NULL UNIQUE,
    external_id TEXT,
    document TEXT NOT NULL,
    active INTEGER NOT NULL,
    -- Whether it was the provider that disabled the user, and so may enable them.
    disabled_user INTEGER NOT NULL,
    created_at INTEGER NOT NULL,
    updated_at INTEGER NOT NULL
) STRICT;
CREATE INDEX scim_users_external_id_idx ON scim_users (external_id);
CREATE TABLE scim_emails (
    scim_user_id TEXT NOT NULL REFERENCES scim_users (id) ON DELETE CASCADE,
    email_fold TEXT NOT NULL,
    PRIMARY KEY (scim_user_id, email_fold)
) STRICT;
CREATE INDEX scim_emails_email_idx ON scim_emails (email_fold);
CREATE TABLE scim_groups (
    id TEXT PRIMARY KEY,
    name_fold TEXT NOT NULL UNIQUE,
    external_id TEXT,
    -- The name by which [[groups]] may know it. Null if that could pass for another group's id.
    known_as TEXT,
    document TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    updated_at INTEGER NOT NULL
) STRICT;
CREATE INDEX scim_groups_external_id_idx ON scim_groups (external_id);
CREATE TABLE scim_members (
    group_id TEXT NOT NULL REFERENCES scim_groups (id) ON DELETE CASCADE,
    scim_user_id TEXT NOT NULL REFERENCES scim_users (id) ON DELETE CASCADE,
    PRIMARY KEY (group_id, scim_user_id)
) STRICT;
CREATE INDEX scim_members_user_idx ON scim_members (scim_user_id);
CREATE TABLE scim_applied_roles (
    value TEXT NOT NULL,
    gives TEXT NOT NULL,
    PRIMARY KEY (value, gives)
) STRICT;
CREATE INDEX identities_subject_idx ON identities (subject);
CREATE TABLE search_pages (
    area_id TEXT NOT NULL REFERENCES areas (id),
    text_id TEXT NOT NULL,
    page INTEGER NOT NULL,
    body TEXT NOT NULL, notes TEXT,
    PRIMARY KEY (area_id, text_id, page)
) STRICT;
CREATE TABLE search_entries (
    entry INTEGER PRIMARY KEY,
    area_id TEXT NOT NULL REFERENCES areas (id),
    subject TEXT NOT NULL,
    UNIQUE (area_id, subject)
) STRICT;
CREATE VIRTUAL TABLE search_tokens USING fts5 (
    tokens, content = '', contentless_delete = 1, detail = none, tokenize = 'ascii'
);
CREATE TABLE "uploads" (
    "area_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "author_id" TEXT NOT NULL,
    "file_name" TEXT NOT NULL,
    "file" TEXT,
    "size" INTEGER,
    "sha256" TEXT,
    "claimed" INTEGER NOT NULL, "sent_with_id" TEXT,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY ("author_id") REFERENCES "users" (id)
) STRICT;
CREATE INDEX uploads_unfiled_idx ON "uploads" (area_id, "author_id", "claimed", id);
CREATE INDEX uploads_sent_with_id_idx ON "uploads" (area_id, "sent_with_id", id);
CREATE TABLE "workflows" (
    "area_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "name_fold" TEXT NOT NULL,
    "description" TEXT,
    "approval_tiers" TEXT, "approval_exempt" INTEGER NOT NULL DEFAULT 0, "reminder_days" TEXT, "custom_fields" TEXT,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id)
) STRICT;
CREATE UNIQUE INDEX workflows_name_key ON "workflows" (area_id, "name_fold");
CREATE TABLE "stages" (
    "area_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "workflow_id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "name_fold" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "next" TEXT,
    "requires" TEXT NOT NULL,
    "closed" INTEGER NOT NULL, "exit" INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "workflow_id") REFERENCES "workflows" (area_id, id)
) STRICT;
CREATE INDEX stages_workflow_id_idx ON "stages" (area_id, "workflow_id", id);
CREATE TABLE "comments" (
    "area_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "card_id" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "text_fold" TEXT NOT NULL,
    "author_id" TEXT NOT NULL,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "card_id") REFERENCES "cards" (area_id, id),
    FOREIGN KEY ("author_id") REFERENCES "users" (id)
) STRICT;
CREATE INDEX comments_card_id_idx ON "comments" (area_id, "card_id", id);
CREATE TABLE "card_participants" (
    "area_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "card_id" TEXT NOT NULL,
    "user_id" TEXT NOT NULL,
    "sight" TEXT NOT NULL,
    "request_id" TEXT,
    "member_id" TEXT,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "card_id") REFERENCES "cards" (area_id, id),
    FOREIGN KEY ("user_id") REFERENCES "users" (id),
    FOREIGN KEY (area_id, "member_id") REFERENCES "members" (area_id, id) ON DELETE CASCADE
) STRICT;
CREATE INDEX card_participants_card_id_idx ON "card_participants" (area_id, "card_id", id);
CREATE INDEX card_participants_user_id_idx ON "card_participants" (area_id, "user_id", "card_id");
CREATE INDEX card_participants_request_id_idx ON "card_participants" (area_id, "request_id", id);
CREATE INDEX card_participants_member_id_idx ON "card_participants" (area_id, "member_id");
CREATE TABLE "cards" (
    "area_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "title" TEXT NOT NULL,
    "title_fold" TEXT NOT NULL,
    "workflow_id" TEXT NOT NULL,
    "stage_id" TEXT NOT NULL,
    "stage_entered_at" INTEGER NOT NULL,
    "description" TEXT,
    "description_fold" TEXT,
    "counterparty_id" TEXT,
    "assignee_id" TEXT,
    "author_id" TEXT NOT NULL,
    "value" INTEGER,
    "currency" TEXT,
    "currency_fold" TEXT,
    "due_date" TEXT,
    "effective_date" TEXT,
    "end_date" TEXT,
    "notice_date" TEXT,
    "notice_period" TEXT,
    "notice_period_fold" TEXT,
    "term" TEXT,
    "term_fold" TEXT,
    "auto_renewal" INTEGER,
    "jurisdiction" TEXT,
    "jurisdiction_fold" TEXT,
    "answers" TEXT,
    "confidential" INTEGER NOT NULL,
    "unmet_requirements" TEXT,
    "signed_at" INTEGER,
    "end_date_derived" INTEGER,
    "notice_date_derived" INTEGER,
    "parent_id" TEXT,
    "relationship" TEXT,
    "renewal_term" TEXT,
    "renewal_term_fold" TEXT,
    "notice_given_on" TEXT,
    "renews_on" TEXT,
    "date_problem" TEXT,
    "date_problem_fold" TEXT,
    "agreed_end_date" TEXT,
    "agreed_notice_date" TEXT,
    "notice_term_end" TEXT, "custom" TEXT, "custom_index" TEXT,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "workflow_id") REFERENCES "workflows" (area_id, id),
    FOREIGN KEY (area_id, "stage_id") REFERENCES "stages" (area_id, id),
    FOREIGN KEY (area_id, "counterparty_id") REFERENCES "contacts" (area_id, id),
    FOREIGN KEY (area_id, "parent_id") REFERENCES "cards" (area_id, id),
    FOREIGN KEY ("assignee_id") REFERENCES "users" (id),
    FOREIGN KEY ("author_id") REFERENCES "users" (id)
) STRICT;
CREATE INDEX cards_title_idx ON "cards" (area_id, "title_fold", id);
CREATE INDEX cards_workflow_id_idx ON "cards" (area_id, "workflow_id", id);
CREATE INDEX cards_stage_id_idx ON "cards" (area_id, "stage_id", id);
CREATE INDEX cards_counterparty_id_idx ON "cards" (area_id, "counterparty_id", id);
CREATE INDEX cards_assignee_id_idx ON "cards" (area_id, "assignee_id", id);
CREATE INDEX cards_due_date_idx ON "cards" (area_id, "due_date", id);
CREATE INDEX cards_end_date_idx ON "cards" (area_id, "end_date", id);
CREATE INDEX cards_notice_date_idx ON "cards" (area_id, "notice_date", id);
CREATE INDEX cards_inbox_idx ON "cards" (area_id, "assignee_id", "stage_entered_at", id);
CREATE INDEX cards_parent_id_idx ON "cards" (area_id, "parent_id", id);
CREATE INDEX cards_renews_on_idx ON "cards" (area_id, "renews_on", id);
CREATE TABLE "renewals" (
    "area_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "card_id" TEXT NOT NULL,
    "renewed_on" TEXT NOT NULL,
    "end_date" TEXT NOT NULL,
    "notice_date" TEXT,
    "withdrawn" INTEGER,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "card_id") REFERENCES "cards" (area_id, id)
) STRICT;
CREATE INDEX renewals_card_id_idx ON "renewals" (area_id, "card_id", id);
CREATE TABLE "card_reminders" (
    "area_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "card_id" TEXT NOT NULL,
    "notice_date" TEXT NOT NULL,
    "days" INTEGER NOT NULL,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "card_id") REFERENCES "cards" (area_id, id)
) STRICT;
CREATE INDEX card_reminders_card_id_idx ON "card_reminders" (area_id, "card_id", id);
CREATE INDEX card_reminders_notice_date_idx ON "card_reminders" (area_id, "notice_date", id);
CREATE TABLE "card_visits" (
    "area_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "card_id" TEXT NOT NULL,
    "stage_id" TEXT NOT NULL,
    "entered_at" INTEGER NOT NULL,
    "left_at" INTEGER NOT NULL,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "card_id") REFERENCES "cards" (area_id, id)
) STRICT;
CREATE INDEX card_visits_card_id_idx ON "card_visits" (area_id, "card_id", id);
CREATE TABLE "documents" (
    "area_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "title" TEXT NOT NULL,
    "title_fold" TEXT NOT NULL,
    "folder_id" TEXT,
    "card_id" TEXT,
    "latest_version" INTEGER NOT NULL, "attachment" INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "folder_id") REFERENCES "folders" (area_id, id),
    FOREIGN KEY (area_id, "card_id") REFERENCES "cards" (area_id, id)
) STRICT;
CREATE INDEX documents_title_idx ON "documents" (area_id, "title_fold", id);
CREATE INDEX documents_folder_id_idx ON "documents" (area_id, "folder_id", id);
CREATE INDEX documents_card_id_idx ON "documents" (area_id, "card_id", id);
CREATE TABLE "document_versions" (
    "area_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "document_id" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "file_name" TEXT NOT NULL,
    "file_name_fold" TEXT NOT NULL,
    "format" TEXT NOT NULL,
    "size" INTEGER NOT NULL,
    "sha256" TEXT NOT NULL,
    "sha256_fold" TEXT NOT NULL,
    "page_count" INTEGER NOT NULL,
    "warning" TEXT,
    "signed_copy" INTEGER NOT NULL,
    "added_by_id" TEXT,
    "comment" TEXT,
    "comment_fold" TEXT,
    "file" TEXT, "findings" TEXT, "awaits_recognition" INTEGER,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "document_id") REFERENCES "documents" (area_id, id),
    FOREIGN KEY ("added_by_id") REFERENCES "users" (id)
) STRICT;
CREATE INDEX document_versions_document_id_idx ON "document_versions" (area_id, "document_id", id);
CREATE UNIQUE INDEX document_versions_number_key ON "document_versions" (area_id, "number", "document_id");
CREATE TABLE "kept_files" (
    "area_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "version_id" TEXT NOT NULL,
    "file" TEXT NOT NULL, "document_id" TEXT, "file_name" TEXT,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id)
) STRICT;
CREATE UNIQUE INDEX kept_files_version_id_key ON "kept_files" (area_id, "version_id");
CREATE INDEX kept_files_document_id_idx ON "kept_files" (area_id, "document_id", id);
CREATE TABLE "approvals" (
    "area_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "card_id" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "requester_id" TEXT NOT NULL,
    "note" TEXT,
    "value" INTEGER,
    "currency" TEXT,
    "counterparty_name" TEXT,
    "versions" TEXT NOT NULL,
    "ended_at" INTEGER,
    "reason" TEXT, "terms" TEXT, "granted_at" INTEGER, "signed_at" INTEGER, "skipped_tiers" TEXT, "custom" TEXT,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "card_id") REFERENCES "cards" (area_id, id),
    FOREIGN KEY ("requester_id") REFERENCES "users" (id)
) STRICT;
CREATE INDEX approvals_card_id_idx ON "approvals" (area_id, "card_id", id);
CREATE INDEX approvals_status_idx ON "approvals" (area_id, "status", id);
CREATE TABLE "approval_steps" (
    "area_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "approval_id" TEXT NOT NULL,
    "tier" INTEGER NOT NULL,
    "approver_id" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "asked_at" INTEGER,
    "decided_at" INTEGER,
    "comment" TEXT, "stand_in_id" TEXT REFERENCES "users" (id), "decided_by_id" TEXT REFERENCES "users" (id),
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "approval_id") REFERENCES "approvals" (area_id, id),
    FOREIGN KEY ("approver_id") REFERENCES "users" (id)
) STRICT;
CREATE INDEX approval_steps_approval_id_idx ON "approval_steps" (area_id, "approval_id", id);
CREATE INDEX approval_steps_approver_id_idx ON "approval_steps" (area_id, "approver_id", id);
CREATE INDEX approval_steps_open_idx ON "approval_steps" (area_id, "approver_id", "status", "asked_at", id);
CREATE INDEX approval_steps_stand_in_id_idx ON "approval_steps" (area_id, "stand_in_id", id);
CREATE TABLE "stand_ins" (
    "area_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "user_id" TEXT NOT NULL,
    "stand_in_id" TEXT NOT NULL,
    "first_day" TEXT NOT NULL,
    "last_day" TEXT NOT NULL,
    "ended_at" INTEGER,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY ("user_id") REFERENCES "users" (id),
    FOREIGN KEY ("stand_in_id") REFERENCES "users" (id)
) STRICT;
CREATE INDEX stand_ins_user_id_idx ON "stand_ins" (area_id, "user_id", id);
CREATE INDEX stand_ins_stand_in_id_idx ON "stand_ins" (area_id, "stand_in_id", id);
CREATE TABLE "extractions" (
    "area_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "version_id" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "terms" TEXT,
    "error" TEXT,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "version_id") REFERENCES "document_versions" (area_id, id)
) STRICT;
CREATE UNIQUE INDEX extractions_version_id_key ON "extractions" (area_id, "version_id");
CREATE TABLE "forms" (
    "area_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "name_fold" TEXT NOT NULL,
    "description" TEXT,
    "description_fold" TEXT,
    "workflow_id" TEXT NOT NULL,
    "assignee_id" TEXT,
    "questions" TEXT NOT NULL,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "workflow_id") REFERENCES "workflows" (area_id, id),
    FOREIGN KEY ("assignee_id") REFERENCES "users" (id)
) STRICT;
CREATE UNIQUE INDEX forms_name_key ON "forms" (area_id, "name_fold");
CREATE INDEX forms_workflow_id_idx ON "forms" (area_id, "workflow_id", id);
CREATE TABLE "submissions" (
    "area_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "form_id" TEXT,
    "form_name" TEXT NOT NULL,
    "form_name_fold" TEXT NOT NULL,
    "card_id" TEXT NOT NULL,
    "submitter_id" TEXT NOT NULL,
    "answers" TEXT NOT NULL,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "form_id") REFERENCES "forms" (area_id, id),
    FOREIGN KEY (area_id, "card_id") REFERENCES "cards" (area_id, id),
    FOREIGN KEY ("submitter_id") REFERENCES "users" (id)
) STRICT;
CREATE INDEX submissions_form_id_idx ON "submissions" (area_id, "form_id", id);
CREATE INDEX submissions_card_id_idx ON "submissions" (area_id, "card_id", id);
CREATE INDEX submissions_submitter_id_idx ON "submissions" (area_id, "submitter_id", id);
CREATE TABLE "reviews" (
    "area_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "document_id" TEXT NOT NULL,
    "version_id" TEXT NOT NULL,
    "reviewer_id" TEXT NOT NULL,
    "requester_id" TEXT NOT NULL,
    "note" TEXT,
    "status" TEXT NOT NULL,
    "comment" TEXT,
    "ended_at" INTEGER,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "document_id") REFERENCES "documents" (area_id, id),
    FOREIGN KEY (area_id, "version_id") REFERENCES "document_versions" (area_id, id),
    FOREIGN KEY ("reviewer_id") REFERENCES "users" (id),
    FOREIGN KEY ("requester_id") REFERENCES "users" (id)
) STRICT;
CREATE INDEX reviews_document_id_idx ON "reviews" (area_id, "document_id", id);
CREATE INDEX reviews_version_id_idx ON "reviews" (area_id, "version_id", id);
CREATE INDEX reviews_reviewer_id_idx ON "reviews" (area_id, "reviewer_id", id);
CREATE TABLE "review_comments" (
    "area_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "review_id" TEXT NOT NULL,
    "author_id" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "text_fold" TEXT NOT NULL,
    "quote" TEXT,
    "page" INTEGER,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "review_id") REFERENCES "reviews" (area_id, id),
    FOREIGN KEY ("author_id") REFERENCES "users" (id)
) STRICT;
CREATE INDEX review_comments_review_id_idx ON "review_comments" (area_id, "review_id", id);
CREATE INDEX reviews_open_idx ON "reviews" (area_id, "reviewer_id", "status", id);
CREATE TABLE "envelopes" (
    "area_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "document_id" TEXT NOT NULL,
    "card_id" TEXT,
    "version_id" TEXT NOT NULL,
    "signed_version_id" TEXT,
    "status" TEXT NOT NULL,
    "order" TEXT,
    "sender_id" TEXT NOT NULL,
    "message" TEXT,
    "last_activity_at" INTEGER NOT NULL,
    "expires_at" INTEGER,
    "signed_on" TEXT,
    "void_reason" TEXT, "document_title" TEXT, "document_title_fold" TEXT, "pdf_sha256" TEXT, "pdf_size" INTEGER, "pdf_file" TEXT,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "document_id") REFERENCES "documents" (area_id, id),
    FOREIGN KEY (area_id, "card_id") REFERENCES "cards" (area_id, id),
    FOREIGN KEY (area_id, "version_id") REFERENCES "document_versions" (area_id, id),
    FOREIGN KEY (area_id, "signed_version_id") REFERENCES "document_versions" (area_id, id),
    FOREIGN KEY ("sender_id") REFERENCES "users" (id)
) STRICT;
CREATE INDEX envelopes_document_id_idx ON "envelopes" (area_id, "document_id", id);
CREATE INDEX envelopes_card_id_idx ON "envelopes" (area_id, "card_id", id);
CREATE INDEX envelopes_version_id_idx ON "envelopes" (area_id, "version_id", id);
CREATE INDEX envelopes_signed_version_id_idx ON "envelopes" (area_id, "signed_version_id", id);
CREATE INDEX envelopes_status_idx ON "envelopes" (area_id, "status", id);
CREATE INDEX envelopes_idle_idx ON "envelopes" (area_id, "status", "last_activity_at", id);
CREATE TABLE "signers" (
    "area_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "envelope_id" TEXT NOT NULL,
    "contact_id" TEXT,
    "position" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "name_fold" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "email_fold" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "sent_at" INTEGER,
    "undeliverable" INTEGER,
    "reminded_at" INTEGER,
    "answered_at" INTEGER,
    "signed_name" TEXT,
    "decline_reason" TEXT,
    "ip_address" TEXT,
    "reminder_sent_at" INTEGER,
    "by_outbox" INTEGER,
    "user_id" TEXT,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "envelope_id") REFERENCES "envelopes" (area_id, id),
    FOREIGN KEY (area_id, "contact_id") REFERENCES "contacts" (area_id, id),
    FOREIGN KEY ("user_id") REFERENCES "users" (id)
) STRICT;
CREATE INDEX signers_envelope_id_idx ON "signers" (area_id, "envelope_id", id);
CREATE INDEX signers_contact_id_idx ON "signers" (area_id, "contact_id", id);
CREATE INDEX signers_user_id_idx ON "signers" (area_id, "user_id", id);
CREATE TABLE "imports" (
    "area_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "author_id" TEXT NOT NULL,
    "row_count" INTEGER NOT NULL,
    "layout" TEXT NOT NULL,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY ("author_id") REFERENCES "users" (id)
) STRICT;
CREATE TABLE "import_parts" (
    "area_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "import_id" TEXT NOT NULL,
    "outcomes" TEXT NOT NULL,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "import_id") REFERENCES "imports" (area_id, id)
) STRICT;
CREATE INDEX import_parts_import_id_idx ON "import_parts" (area_id, "import_id", id);
CREATE TABLE "import_origins" (
    "area_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "card_id" TEXT NOT NULL,
    "reference_key" TEXT,
    "name_key" TEXT,
    "file_key" TEXT,
    "effective_date" TEXT,
    "written" TEXT NOT NULL,
    "files" TEXT NOT NULL,
    "signed" INTEGER NOT NULL,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "card_id") REFERENCES "cards" (area_id, id)
) STRICT;
CREATE UNIQUE INDEX import_origins_card_id_key ON "import_origins" (area_id, "card_id");
CREATE INDEX import_origins_reference_key_idx ON "import_origins" (area_id, "reference_key", id);
CREATE INDEX import_origins_name_key_idx ON "import_origins" (area_id, "name_key", id);
CREATE INDEX import_origins_file_key_idx ON "import_origins" (area_id, "file_key", id);
INSERT INTO schema_migrations VALUES ('cli', '0001_installation', '889306d641952cdf5423a870713024345ed4d90d6ddbd0897d84ef936d497b07');
INSERT INTO schema_migrations VALUES ('core', '0001_core', 'ebd9942ff7e2705db0218ba7fa524706d13ad8393d0d0b2b67e58801f5bf8629');
INSERT INTO schema_migrations VALUES ('core', '0002_ending_access', '018670557f173bc616ca6ce0f20c9ffea664c47256affcbf84c06bdc7f3b9ee0');
INSERT INTO schema_migrations VALUES ('core', '0003_limits', 'b488b896572f5b7a1e4f3e21ac2661f7910b35e93b116a44f69fddf622570258');
INSERT INTO schema_migrations VALUES ('core', '0004_job_lanes', '0893e47815e8d55d7d728bfd3a53678da4352d5ee5342bf3d9efc2d7618b9d56');
INSERT INTO schema_migrations VALUES ('core', '0005_schedules', 'a986cc497eabd6352927ccce0ff35b61b7aa0dd4e16f0c83c42ce9f3b30f28db');
INSERT INTO schema_migrations VALUES ('core', '0006_confirmations', 'be601cb07c8b535da4d8676ebbd7a3733eafa63fbce11aa2f27164a30e48c5f8');
INSERT INTO schema_migrations VALUES ('core', '0007_operators', '98e62d0db1f5b84483c5e9c5a16caabd64db349ca58d679c451fe17d0e8c85c3');
INSERT INTO schema_migrations VALUES ('core', '0008_service_users', '37961a013eb3a0c98b350eda47a14810893d87872bed1d95973e0be2ff692ba5');
INSERT INTO schema_migrations VALUES ('core', '0009_audit_chain', '77b105b9372c5faa8e7d6980aeaaf2f1da525e41686bae21c599a0f1a0b56f2d');
INSERT INTO schema_migrations VALUES ('core', '0010_sealed_keys', '0c71275d832ba9ac508fbaf5f8af55e6fee386764e837913b011db47c4c9fa72');
INSERT INTO schema_migrations VALUES ('core', '0011_access_epoch', 'd9d683c9fa5c4ea36f29e396b73fcf6ea30b9b695029503d311a8fe06dcdb7ae');
INSERT INTO schema_migrations VALUES ('core', '0012_stop_older_servers', 'b15a83565306abddb736549fad1315169c4dcd0f1590b643a04890646908cdf2');
INSERT INTO schema_migrations VALUES ('contacts', '0001_contacts', 'ee3448bba80e7a449e090e0e5ea14dfde107c3635959db9535a75f4e2113f81d');
INSERT INTO schema_migrations VALUES ('contacts', '0002_plain_names', 'b6d2f0b2d06a8efec6fee9f1e2bfee6772372d11c46931c69e2ffed7cfa3b41a');
INSERT INTO schema_migrations VALUES ('contacts', '0003_column_contents', 'f0aa81ee58414217254a827bd7302a356bc4a56134db10912520f2fa13497c68');
INSERT INTO schema_migrations VALUES ('federation', '0001_servers', '713b5e9e4879941d75744ca728532a2b7a369e00fcc8500113c0ca1fabf2db51');
INSERT INTO schema_migrations VALUES ('folders', '0001_folders', 'a0f30d4ce38565c5b9f1cef0ab86db95425088eec3d5cf984194b99c5d95abb4');
INSERT INTO schema_migrations VALUES ('folders', '0002_column_contents', 'f0aa81ee58414217254a827bd7302a356bc4a56134db10912520f2fa13497c68');
INSERT INTO schema_migrations VALUES ('oauth', '0001_sign_in', '073bbc1e925768fd238efafb084abb730afb99a95041cf22e6e9d656c99de232');
INSERT INTO schema_migrations VALUES ('oauth', '0002_named_tokens', '727c9ee3ac2881acfe61c4cce0943afdff97f781689845648502c8f4f7493715');
INSERT INTO schema_migrations VALUES ('oauth', '0003_page_sign_in', '5163659ea8a546fd231d829a2eee5137ba165b902decb1d9a55b719fe4bd6416');
INSERT INTO schema_migrations VALUES ('oauth', '0004_rotating_secret', 'b9f7d0d3e06a8efc70f4124c54ef77a0628ac675d4375f79d04436c7d6fa89a9');
INSERT INTO schema_migrations VALUES ('oauth', '0005_access_epoch', 'a69fd42722eae46d89ccf7ad3c6f87377216750dba894a0d19a359d6acf71270');
INSERT INTO schema_migrations VALUES ('scim', '0001_scim', 'c2af3b8a5210dae0c2d0df5d73ba297b6e4e2b3919838e476c2bd7687a9a2788');
INSERT INTO schema_migrations VALUES ('search', '0001_search', '05e830a946b04de04203ac522768ec32b733b3e9241929fdbcdf00aa463c8298');
INSERT INTO schema_migrations VALUES ('search', '0002_notes', '543ebf2fea782939eb653d0d302526b7917a27b50fd49731628dac21519ae78e');
INSERT INTO schema_migrations VALUES ('uploads', '0001_uploads', '6e1c7cf7c514277b940e2c5a6d63de50d38a43f01861549a8430d1c713599d14');
INSERT INTO schema_migrations VALUES ('uploads', '0002_unfiled', '7f8f2e7202f9775af5f90a62b470a05138e239976a7eeb87dc961753acf3d2a6');
INSERT INTO schema_migrations VALUES ('uploads', '0003_several_files', 'ca06a9c37374dafa0a2f9582d6650743c09c24129236c23b1e5196148ef6859d');
INSERT INTO schema_migrations VALUES ('uploads', '0004_column_contents', 'f0aa81ee58414217254a827bd7302a356bc4a56134db10912520f2fa13497c68');
INSERT INTO schema_migrations VALUES ('workflows', '0001_workflows', '2d282285f7ebcf2d5d2bcca78855ddf8501d8d417b2c366bf11f4db29b8b947f');
INSERT INTO schema_migrations VALUES ('workflows', '0002_exits_and_exemptions', '22ee9c64191739b77676d61d87fa8e647234451b5c85b8c3a35fc08ca3c095a6');
INSERT INTO schema_migrations VALUES ('workflows', '0003_column_contents', 'f0aa81ee58414217254a827bd7302a356bc4a56134db10912520f2fa13497c68');
INSERT INTO schema_migrations VALUES ('workflows', '0004_reminder_days', '9fda991753efdb752032b70f9d2bb5f1705f4f0ce90475d318fc54cdee265a5f');
INSERT INTO schema_migrations VALUES ('workflows', '0005_custom_fields', '7a6aa3e57ab0917a6559f7653c9cafd5fcf43724102f551ea75ba0dd8bfb4a49');
INSERT INTO schema_migrations VALUES ('cards', '0001_cards', '30ea4dc2cbf26c994062f4a419239a48e994e447fdbff494ec03742cd00ab05a');
INSERT INTO schema_migrations VALUES ('cards', '0002_signed_and_derived', '68be9bb4a81f2432afd15cbfa56658d886141314c90ac1c85536b4789b26222b');
INSERT INTO schema_migrations VALUES ('cards', '0003_column_contents', 'f0aa81ee58414217254a827bd7302a356bc4a56134db10912520f2fa13497c68');
INSERT INTO schema_migrations VALUES ('cards', '0004_renewals_and_families', '597095acb934762f5c26ca1fe4e804c5ffc50287f94a910b186b6fa6500c6f3b');
INSERT INTO schema_migrations VALUES ('cards', '0005_visits', 'f43d8b64ca5a4fc0f15040c07b3b41ef920c7f33e98cd70b4d3fce1641557cec');
INSERT INTO schema_migrations VALUES ('cards', '0006_custom_fields', '08c66d75ee6a25503d412ea9a42a4945a36254c776f323530655118c74d09acc');
INSERT INTO schema_migrations VALUES ('documents', '0001_documents', 'affa4075a0072b9f9b5f99bb6017987bb9df80dc6cd846bb82b16d937b1a683a');
INSERT INTO schema_migrations VALUES ('documents', '0002_reading', 'a7cd6f971e46bbba008b5b7e009cfa2b2acfe7e73d0374c6a06c81dce8ed105e');
INSERT INTO schema_migrations VALUES ('documents', '0003_attachments', '598f30018d290c9a3dd49e93ca1ec3c23884e7d4be397fc065bbd8205465a5f6');
INSERT INTO schema_migrations VALUES ('documents', '0004_sizes', 'cebbbcda70fd8482a8e1277ed4a46d3ba0df375424fd0cbab783690c08aa3bbd');
INSERT INTO schema_migrations VALUES ('documents', '0005_column_contents', 'f0aa81ee58414217254a827bd7302a356bc4a56134db10912520f2fa13497c68');
INSERT INTO schema_migrations VALUES ('documents', '0006_recognition', '2da5ffc472e09afc62a1f5213d0532ecbcc4eae4aa16db5807288ec8dffd26d1');
INSERT INTO schema_migrations VALUES ('approvals', '0001_approvals', '4fd2ee0fad8410b283243d397976af0caf9668c5eed8afc71d4073c38f24e52a');
INSERT INTO schema_migrations VALUES ('approvals', '0002_history', 'c2edd4ca809035b25b438f52a29b380cd67e46aba2ef97a4fb8dd584a7559a31');
INSERT INTO schema_migrations VALUES ('approvals', '0003_column_contents', 'f0aa81ee58414217254a827bd7302a356bc4a56134db10912520f2fa13497c68');
INSERT INTO schema_migrations VALUES ('approvals', '0004_conditions_and_stand_ins', '1834f0a7830a37694ca8b60b8bd1403749e1411e408c7af52e17854b0c6edd05');
INSERT INTO schema_migrations VALUES ('extraction', '0001_extraction', '5339c6cd04cc2c8cb58f14961f215205d7de60a76550bad6b9a274f714ed2bd7');
INSERT INTO schema_migrations VALUES ('extraction', '0002_column_contents', 'f0aa81ee58414217254a827bd7302a356bc4a56134db10912520f2fa13497c68');
INSERT INTO schema_migrations VALUES ('forms', '0001_forms', '70a616f8de090eff6ff3323d7fa0e8ec4b0fd9403c28795933cef03ab2077b7c');
INSERT INTO schema_migrations VALUES ('forms', '0002_column_contents', 'f0aa81ee58414217254a827bd7302a356bc4a56134db10912520f2fa13497c68');
INSERT INTO schema_migrations VALUES ('forms', '0003_answers_to_custom_fields', 'b3a666bfe9fd9fe32fb1e5de32b25ac4c75d40b1aa587b09a7a2bd48314a19ea');
INSERT INTO schema_migrations VALUES ('reviews', '0001_reviews', '036787848df37b1aab9c2ec6cbfdcaf5bf4e0b477324667aee065da9a95a733d');
INSERT INTO schema_migrations VALUES ('reviews', '0002_sight', 'aeac0838e0f26c31c3cc0be02fb23a3a0fbdcc3dbffb8237a5aa3a0ffa0340ae');
INSERT INTO schema_migrations VALUES ('reviews', '0003_column_contents', 'f0aa81ee58414217254a827bd7302a356bc4a56134db10912520f2fa13497c68');
INSERT INTO schema_migrations VALUES ('signatures', '0001_signatures', '0c79b7e08d99cfe2e03507ca943c294fbf9b8df294a912041306fb15876ff215');
INSERT INTO schema_migrations VALUES ('signatures', '0002_signed_cards', '6d0137b9acf2ae4fec74a69a9fdf06cd0bfa6c240a74008e8d9d3c8f5c120685');
INSERT INTO schema_migrations VALUES ('signatures', '0003_member_signers', 'd3e8d051fd3999f7aaf2bd56605974534d3dda03395fa430cbf92f54295f4f7f');
INSERT INTO schema_migrations VALUES ('signatures', '0004_column_contents', 'f0aa81ee58414217254a827bd7302a356bc4a56134db10912520f2fa13497c68');
INSERT INTO schema_migrations VALUES ('signatures', '0005_converted_pdfs', '8399bec27c320bdd4a9961e0cfb0d061b994d14f4f5fe7d52d73e5c30753297a');
INSERT INTO schema_migrations VALUES ('imports', '0001_imports', 'e25155c2f95ec152437a07e9f499bf6ec5f30c75ff8d704db63f8522eb6aa7be');
INSERT INTO installation VALUES ('address', '{"listen":"127.0.0.1:0","public_url":"https://throwaway.example","base_path":"/api/mcp","issuer":null}');
INSERT INTO users VALUES ('53490590-0d07-431b-b022-f4c34c265f0e', 'ada@throwaway.example', 'Ada Okafor', 0, 1798716392275500, NULL, NULL, NULL, NULL, NULL);
INSERT INTO areas VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', 'Throwaway');
INSERT INTO members VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0400-77d7-9e42-77a68bfc1e7d', 1798716392448656, 1798716392448656, '53490590-0d07-431b-b022-f4c34c265f0e', 'Ada Okafor', 'ada okafor', 'ada@throwaway.example', 'ada@throwaway.example', NULL, NULL, 'admin', 'active', NULL, NULL);
INSERT INTO audit_events VALUES ('00000000-0000-0000-0000-000000000000', '01a2cbda-03b3-740e-9836-7595b6eb4daf', 1798716392371802, 1798716392371802, 'operator.user_password', 'operator.user_password', NULL, 'The operator', 'the operator', 'user password ada@throwaway.example', 'user password ada@throwaway.example', 'done', '01a2cbda-03b3-740e-9836-75946024d11f', '[]', NULL, NULL);
INSERT INTO audit_events VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0400-77d7-9e42-77a734037f68', 1798716392448656, 1798716392448656, 'operator.member', 'operator.member', NULL, 'The operator', 'the operator', NULL, NULL, 'done', '01a2cbda-0400-77d7-9e42-77a8d5319e75', '[{"table":"members","revision":0,"id":"01a2cbda-0400-77d7-9e42-77a68bfc1e7d","cause":"unrestricted","before":null,"after":{"created_at":{"timestamp":"2026-12-31T11:26:32.448656Z"},"email":{"text":"ada@throwaway.example"},"id":{"uuid":"01a2cbda-0400-77d7-9e42-77a68bfc1e7d"},"name":{"text":"Ada Okafor"},"role":{"text":"admin"},"status":{"text":"active"},"updated_at":{"timestamp":"2026-12-31T11:26:32.448656Z"},"user_id":{"uuid":"53490590-0d07-431b-b022-f4c34c265f0e"}}}]', NULL, NULL);
INSERT INTO audit_events VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-04c1-764b-a24e-b57e8b10f72f', 1798716392641943, 1798716392641943, 'operator.token', 'operator.token', NULL, 'The operator', 'the operator', 'token --user ada@throwaway.example --name "Unnamed token" --unattended', 'token --user ada@throwaway.example --name "unnamed token" --unattended', 'done', '01a2cbda-04c1-764b-a24e-b57d9c7803fa', '[]', NULL, NULL);
INSERT INTO audit_events VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-062d-728c-be71-818bf6610873', 1798716393002818, 1798716393002818, 'upload_inline', 'upload_inline', '53490590-0d07-431b-b022-f4c34c265f0e', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cbda-0622-707a-b670-1e052cf5ebd9', '[{"table":"uploads","revision":4,"id":"01a2cbda-062b-7072-af46-01059df7a3e3","cause":"caller","before":null,"after":{"author_id":{"uuid":"53490590-0d07-431b-b022-f4c34c265f0e"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T11:26:33.002818Z"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cbda-062b-7072-af46-01059df7a3e3"},"updated_at":{"timestamp":"2026-12-31T11:26:33.002818Z"}}},{"table":"uploads","revision":4,"id":"01a2cbda-062b-7072-af46-01059df7a3e3","cause":"caller","before":{"author_id":{"uuid":"53490590-0d07-431b-b022-f4c34c265f0e"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T11:26:33.002818Z"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cbda-062b-7072-af46-01059df7a3e3"},"updated_at":{"timestamp":"2026-12-31T11:26:33.002818Z"}},"after":{"author_id":{"uuid":"53490590-0d07-431b-b022-f4c34c265f0e"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T11:26:33.002818Z"},"file":{"uuid":"01a2cbda-0628-76ac-9938-9ccd7d8e01e8"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cbda-062b-7072-af46-01059df7a3e3"},"sha256":{"text":"4e33fbdc8fca91c4114d13a997161a39a9967afe3945517965bb074bb9f5191c"},"size":{"int":605},"updated_at":{"timestamp":"2026-12-31T11:26:33.002818Z"}}}]', NULL, 'unattended');
INSERT INTO audit_events VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-064c-719d-9040-abad9e4cb414', 1798716393028641, 1798716393028641, 'document_create', 'document_create', '53490590-0d07-431b-b022-f4c34c265f0e', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cbda-0635-7184-a65f-33af3cdd1288', '[{"table":"documents","revision":6,"id":"01a2cbda-0645-77be-a4f8-5744691bd017","cause":"caller","before":null,"after":{"attachment":{"bool":false},"created_at":{"timestamp":"2026-12-31T11:26:33.028641Z"},"id":{"uuid":"01a2cbda-0645-77be-a4f8-5744691bd017"},"latest_version":{"int":1},"title":{"text":"Mailed lease"},"updated_at":{"timestamp":"2026-12-31T11:26:33.028641Z"}}},{"table":"uploads","revision":4,"id":"01a2cbda-062b-7072-af46-01059df7a3e3","cause":"caller","before":{"author_id":{"uuid":"53490590-0d07-431b-b022-f4c34c265f0e"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T11:26:33.002818Z"},"file":{"uuid":"01a2cbda-0628-76ac-9938-9ccd7d8e01e8"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cbda-062b-7072-af46-01059df7a3e3"},"sha256":{"text":"4e33fbdc8fca91c4114d13a997161a39a9967afe3945517965bb074bb9f5191c"},"size":{"int":605},"updated_at":{"timestamp":"2026-12-31T11:26:33.002818Z"}},"after":{"author_id":{"uuid":"53490590-0d07-431b-b022-f4c34c265f0e"},"claimed":{"bool":true},"created_at":{"timestamp":"2026-12-31T11:26:33.002818Z"},"file":{"uuid":"01a2cbda-0628-76ac-9938-9ccd7d8e01e8"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cbda-062b-7072-af46-01059df7a3e3"},"sha256":{"text":"4e33fbdc8fca91c4114d13a997161a39a9967afe3945517965bb074bb9f5191c"},"size":{"int":605},"updated_at":{"timestamp":"2026-12-31T11:26:33.028641Z"}}},{"table":"document_versions","revision":6,"id":"01a2cbda-0648-7231-b176-e109570bd439","cause":"unrestricted","before":null,"after":{"added_by_id":{"uuid":"53490590-0d07-431b-b022-f4c34c265f0e"},"created_at":{"timestamp":"2026-12-31T11:26:33.028641Z"},"document_id":{"uuid":"01a2cbda-0645-77be-a4f8-5744691bd017"},"file":{"uuid":"01a2cbda-0628-76ac-9938-9ccd7d8e01e8"},"file_name":{"text":"contract.pdf"},"findings":{"json":{"warnings":[],"hasGaps":false,"recognised":[],"awaitsRecognition":false}},"format":{"text":"pdf"},"id":{"uuid":"01a2cbda-0648-7231-b176-e109570bd439"},"number":{"int":1},"page_count":{"int":1},"sha256":{"text":"4e33fbdc8fca91c4114d13a997161a39a9967afe3945517965bb074bb9f5191c"},"signed_copy":{"bool":false},"size":{"int":605},"updated_at":{"timestamp":"2026-12-31T11:26:33.028641Z"}}}]', NULL, 'unattended');
INSERT INTO audit_events VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0655-77e7-b850-dd6473e844c8', 1798716393043564, 1798716393043564, 'list_contact_create', 'list_contact_create', '53490590-0d07-431b-b022-f4c34c265f0e', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cbda-0653-7113-91e9-bab39a026471', '[{"table":"contacts","revision":3,"id":"01a2cbda-0654-756f-982a-13da1a7763a9","cause":"caller","before":null,"after":{"created_at":{"timestamp":"2026-12-31T11:26:33.043564Z"},"email":{"text":"dana@throwaway.example"},"id":{"uuid":"01a2cbda-0654-756f-982a-13da1a7763a9"},"kind":{"text":"person"},"name":{"text":"Dana Reyes"},"updated_at":{"timestamp":"2026-12-31T11:26:33.043564Z"}}}]', NULL, 'unattended');
INSERT INTO audit_events VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-06e3-77fd-bc39-2c983b768c1d', 1798716393173840, 1798716393173840, 'signature_send', 'signature_send', '53490590-0d07-431b-b022-f4c34c265f0e', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cbda-065c-73e3-8527-0c261c01354e', '[{"table":"envelopes","revision":5,"id":"01a2cbda-06db-714b-8264-77c7bd0eb44c","cause":"unrestricted","before":null,"after":{"created_at":{"timestamp":"2026-12-31T11:26:33.17384Z"},"document_id":{"uuid":"01a2cbda-0645-77be-a4f8-5744691bd017"},"document_title":{"text":"Mailed lease"},"expires_at":{"timestamp":"2027-01-30T11:26:33.17384Z"},"id":{"uuid":"01a2cbda-06db-714b-8264-77c7bd0eb44c"},"last_activity_at":{"timestamp":"2026-12-31T11:26:33.17384Z"},"order":{"text":"sequential"},"sender_id":{"uuid":"53490590-0d07-431b-b022-f4c34c265f0e"},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T11:26:33.17384Z"},"version_id":{"uuid":"01a2cbda-0648-7231-b176-e109570bd439"}}},{"table":"signers","revision":5,"id":"01a2cbda-06dd-70df-bb9f-df2b123689db","cause":"unrestricted","before":null,"after":{"contact_id":{"uuid":"01a2cbda-0654-756f-982a-13da1a7763a9"},"created_at":{"timestamp":"2026-12-31T11:26:33.17384Z"},"email":{"text":"dana@throwaway.example"},"envelope_id":{"uuid":"01a2cbda-06db-714b-8264-77c7bd0eb44c"},"id":{"uuid":"01a2cbda-06dd-70df-bb9f-df2b123689db"},"name":{"text":"Dana Reyes"},"position":{"int":1},"status":{"text":"waiting"},"updated_at":{"timestamp":"2026-12-31T11:26:33.17384Z"}}},{"table":"signers","revision":5,"id":"01a2cbda-06dd-70df-bb9f-df2b123689db","cause":"unrestricted","before":{"contact_id":{"uuid":"01a2cbda-0654-756f-982a-13da1a7763a9"},"created_at":{"timestamp":"2026-12-31T11:26:33.17384Z"},"email":{"text":"dana@throwaway.example"},"envelope_id":{"uuid":"01a2cbda-06db-714b-8264-77c7bd0eb44c"},"id":{"uuid":"01a2cbda-06dd-70df-bb9f-df2b123689db"},"name":{"text":"Dana Reyes"},"position":{"int":1},"status":{"text":"waiting"},"updated_at":{"timestamp":"2026-12-31T11:26:33.17384Z"}},"after":{"contact_id":{"uuid":"01a2cbda-0654-756f-982a-13da1a7763a9"},"created_at":{"timestamp":"2026-12-31T11:26:33.17384Z"},"email":{"text":"dana@throwaway.example"},"envelope_id":{"uuid":"01a2cbda-06db-714b-8264-77c7bd0eb44c"},"id":{"uuid":"01a2cbda-06dd-70df-bb9f-df2b123689db"},"name":{"text":"Dana Reyes"},"position":{"int":1},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T11:26:33.17384Z"}}}]', NULL, 'unattended');
INSERT INTO audit_events VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-06f2-72d7-8f86-4ac2b7d716ee', 1798716393199577, 1798716393199577, 'signature_invite', 'signature_invite', '53490590-0d07-431b-b022-f4c34c265f0e', 'Ada Okafor', 'ada okafor', NULL, NULL, 'done', '01a2cbda-06eb-7759-9ccf-f835fee84810', '[{"table":"signers","revision":5,"id":"01a2cbda-06dd-70df-bb9f-df2b123689db","cause":"unrestricted","before":{"contact_id":{"uuid":"01a2cbda-0654-756f-982a-13da1a7763a9"},"created_at":{"timestamp":"2026-12-31T11:26:33.17384Z"},"email":{"text":"dana@throwaway.example"},"envelope_id":{"uuid":"01a2cbda-06db-714b-8264-77c7bd0eb44c"},"id":{"uuid":"01a2cbda-06dd-70df-bb9f-df2b123689db"},"name":{"text":"Dana Reyes"},"position":{"int":1},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T11:26:33.17384Z"}},"after":{"by_outbox":{"bool":true},"contact_id":{"uuid":"01a2cbda-0654-756f-982a-13da1a7763a9"},"created_at":{"timestamp":"2026-12-31T11:26:33.17384Z"},"email":{"text":"dana@throwaway.example"},"envelope_id":{"uuid":"01a2cbda-06db-714b-8264-77c7bd0eb44c"},"id":{"uuid":"01a2cbda-06dd-70df-bb9f-df2b123689db"},"name":{"text":"Dana Reyes"},"position":{"int":1},"sent_at":{"timestamp":"2026-12-31T11:26:33.199577Z"},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T11:26:33.199577Z"}}}]', NULL, NULL);
INSERT INTO audit_events VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0758-7790-a0e2-a7b08aed8d79', 1798716393302189, 1798716393302189, 'upload_inline', 'upload_inline', '53490590-0d07-431b-b022-f4c34c265f0e', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cbda-0752-7269-8702-e92701be58eb', '[{"table":"uploads","revision":4,"id":"01a2cbda-0756-77aa-87d0-d70e4c45f6fc","cause":"caller","before":null,"after":{"author_id":{"uuid":"53490590-0d07-431b-b022-f4c34c265f0e"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T11:26:33.302189Z"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cbda-0756-77aa-87d0-d70e4c45f6fc"},"updated_at":{"timestamp":"2026-12-31T11:26:33.302189Z"}}},{"table":"uploads","revision":4,"id":"01a2cbda-0756-77aa-87d0-d70e4c45f6fc","cause":"caller","before":{"author_id":{"uuid":"53490590-0d07-431b-b022-f4c34c265f0e"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T11:26:33.302189Z"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cbda-0756-77aa-87d0-d70e4c45f6fc"},"updated_at":{"timestamp":"2026-12-31T11:26:33.302189Z"}},"after":{"author_id":{"uuid":"53490590-0d07-431b-b022-f4c34c265f0e"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T11:26:33.302189Z"},"file":{"uuid":"01a2cbda-0753-7324-a54f-c3f83013775d"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cbda-0756-77aa-87d0-d70e4c45f6fc"},"sha256":{"text":"915ef35e288ba7632cc8782e08ba5d3b16c69323f492c1b5a711ae0ef99a7dc8"},"size":{"int":605},"updated_at":{"timestamp":"2026-12-31T11:26:33.302189Z"}}}]', NULL, 'unattended');
INSERT INTO audit_events VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0773-7634-931a-b916966744ca', 1798716393325202, 1798716393325202, 'document_create', 'document_create', '53490590-0d07-431b-b022-f4c34c265f0e', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cbda-075e-707e-ab62-32c42619c1b1', '[{"table":"documents","revision":6,"id":"01a2cbda-076d-710b-ba80-8e8e4ac252dd","cause":"caller","before":null,"after":{"attachment":{"bool":false},"created_at":{"timestamp":"2026-12-31T11:26:33.325202Z"},"id":{"uuid":"01a2cbda-076d-710b-ba80-8e8e4ac252dd"},"latest_version":{"int":1},"title":{"text":"Voided lease"},"updated_at":{"timestamp":"2026-12-31T11:26:33.325202Z"}}},{"table":"uploads","revision":4,"id":"01a2cbda-0756-77aa-87d0-d70e4c45f6fc","cause":"caller","before":{"author_id":{"uuid":"53490590-0d07-431b-b022-f4c34c265f0e"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T11:26:33.302189Z"},"file":{"uuid":"01a2cbda-0753-7324-a54f-c3f83013775d"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cbda-0756-77aa-87d0-d70e4c45f6fc"},"sha256":{"text":"915ef35e288ba7632cc8782e08ba5d3b16c69323f492c1b5a711ae0ef99a7dc8"},"size":{"int":605},"updated_at":{"timestamp":"2026-12-31T11:26:33.302189Z"}},"after":{"author_id":{"uuid":"53490590-0d07-431b-b022-f4c34c265f0e"},"claimed":{"bool":true},"created_at":{"timestamp":"2026-12-31T11:26:33.302189Z"},"file":{"uuid":"01a2cbda-0753-7324-a54f-c3f83013775d"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cbda-0756-77aa-87d0-d70e4c45f6fc"},"sha256":{"text":"915ef35e288ba7632cc8782e08ba5d3b16c69323f492c1b5a711ae0ef99a7dc8"},"size":{"int":605},"updated_at":{"timestamp":"2026-12-31T11:26:33.325202Z"}}},{"table":"document_versions","revision":6,"id":"01a2cbda-0770-76f0-bf01-3a313efe1e64","cause":"unrestricted","before":null,"after":{"added_by_id":{"uuid":"53490590-0d07-431b-b022-f4c34c265f0e"},"created_at":{"timestamp":"2026-12-31T11:26:33.325202Z"},"document_id":{"uuid":"01a2cbda-076d-710b-ba80-8e8e4ac252dd"},"file":{"uuid":"01a2cbda-0753-7324-a54f-c3f83013775d"},"file_name":{"text":"contract.pdf"},"findings":{"json":{"warnings":[],"hasGaps":false,"recognised":[],"awaitsRecognition":false}},"format":{"text":"pdf"},"id":{"uuid":"01a2cbda-0770-76f0-bf01-3a313efe1e64"},"number":{"int":1},"page_count":{"int":1},"sha256":{"text":"915ef35e288ba7632cc8782e08ba5d3b16c69323f492c1b5a711ae0ef99a7dc8"},"signed_copy":{"bool":false},"size":{"int":605},"updated_at":{"timestamp":"2026-12-31T11:26:33.325202Z"}}}]', NULL, 'unattended');
INSERT INTO audit_events VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-077c-77bb-a4f3-2f68dedc1128', 1798716393338669, 1798716393338669, 'list_contact_create', 'list_contact_create', '53490590-0d07-431b-b022-f4c34c265f0e', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cbda-077a-7158-972b-59ffb73f1f6b', '[{"table":"contacts","revision":3,"id":"01a2cbda-077b-70b6-9801-0e9ba73edf29","cause":"caller","before":null,"after":{"created_at":{"timestamp":"2026-12-31T11:26:33.338669Z"},"email":{"text":"farah@throwaway.example"},"id":{"uuid":"01a2cbda-077b-70b6-9801-0e9ba73edf29"},"kind":{"text":"person"},"name":{"text":"Farah Aziz"},"updated_at":{"timestamp":"2026-12-31T11:26:33.338669Z"}}}]', NULL, 'unattended');
INSERT INTO audit_events VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0809-7769-a9b4-daa3fedfc3a8', 1798716393466535, 1798716393466535, 'signature_send', 'signature_send', '53490590-0d07-431b-b022-f4c34c265f0e', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cbda-0782-74af-baa9-130814d01298', '[{"table":"envelopes","revision":5,"id":"01a2cbda-0804-761a-adf2-dec6eaffab00","cause":"unrestricted","before":null,"after":{"created_at":{"timestamp":"2026-12-31T11:26:33.466535Z"},"document_id":{"uuid":"01a2cbda-076d-710b-ba80-8e8e4ac252dd"},"document_title":{"text":"Voided lease"},"expires_at":{"timestamp":"2027-01-30T11:26:33.466535Z"},"id":{"uuid":"01a2cbda-0804-761a-adf2-dec6eaffab00"},"last_activity_at":{"timestamp":"2026-12-31T11:26:33.466535Z"},"order":{"text":"sequential"},"sender_id":{"uuid":"53490590-0d07-431b-b022-f4c34c265f0e"},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T11:26:33.466535Z"},"version_id":{"uuid":"01a2cbda-0770-76f0-bf01-3a313efe1e64"}}},{"table":"signers","revision":5,"id":"01a2cbda-0806-71c2-a6fd-483cfdd58e3d","cause":"unrestricted","before":null,"after":{"contact_id":{"uuid":"01a2cbda-077b-70b6-9801-0e9ba73edf29"},"created_at":{"timestamp":"2026-12-31T11:26:33.466535Z"},"email":{"text":"farah@throwaway.example"},"envelope_id":{"uuid":"01a2cbda-0804-761a-adf2-dec6eaffab00"},"id":{"uuid":"01a2cbda-0806-71c2-a6fd-483cfdd58e3d"},"name":{"text":"Farah Aziz"},"position":{"int":1},"status":{"text":"waiting"},"updated_at":{"timestamp":"2026-12-31T11:26:33.466535Z"}}},{"table":"signers","revision":5,"id":"01a2cbda-0806-71c2-a6fd-483cfdd58e3d","cause":"unrestricted","before":{"contact_id":{"uuid":"01a2cbda-077b-70b6-9801-0e9ba73edf29"},"created_at":{"timestamp":"2026-12-31T11:26:33.466535Z"},"email":{"text":"farah@throwaway.example"},"envelope_id":{"uuid":"01a2cbda-0804-761a-adf2-dec6eaffab00"},"id":{"uuid":"01a2cbda-0806-71c2-a6fd-483cfdd58e3d"},"name":{"text":"Farah Aziz"},"position":{"int":1},"status":{"text":"waiting"},"updated_at":{"timestamp":"2026-12-31T11:26:33.466535Z"}},"after":{"contact_id":{"uuid":"01a2cbda-077b-70b6-9801-0e9ba73edf29"},"created_at":{"timestamp":"2026-12-31T11:26:33.466535Z"},"email":{"text":"farah@throwaway.example"},"envelope_id":{"uuid":"01a2cbda-0804-761a-adf2-dec6eaffab00"},"id":{"uuid":"01a2cbda-0806-71c2-a6fd-483cfdd58e3d"},"name":{"text":"Farah Aziz"},"position":{"int":1},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T11:26:33.466535Z"}}}]', NULL, 'unattended');
INSERT INTO audit_events VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0814-771e-813c-ddb5695a5912', 1798716393490123, 1798716393490123, 'signature_invite', 'signature_invite', '53490590-0d07-431b-b022-f4c34c265f0e', 'Ada Okafor', 'ada okafor', NULL, NULL, 'done', '01a2cbda-080e-72d3-a0cb-1787f72838ec', '[{"table":"signers","revision":5,"id":"01a2cbda-0806-71c2-a6fd-483cfdd58e3d","cause":"unrestricted","before":{"contact_id":{"uuid":"01a2cbda-077b-70b6-9801-0e9ba73edf29"},"created_at":{"timestamp":"2026-12-31T11:26:33.466535Z"},"email":{"text":"farah@throwaway.example"},"envelope_id":{"uuid":"01a2cbda-0804-761a-adf2-dec6eaffab00"},"id":{"uuid":"01a2cbda-0806-71c2-a6fd-483cfdd58e3d"},"name":{"text":"Farah Aziz"},"position":{"int":1},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T11:26:33.466535Z"}},"after":{"by_outbox":{"bool":true},"contact_id":{"uuid":"01a2cbda-077b-70b6-9801-0e9ba73edf29"},"created_at":{"timestamp":"2026-12-31T11:26:33.466535Z"},"email":{"text":"farah@throwaway.example"},"envelope_id":{"uuid":"01a2cbda-0804-761a-adf2-dec6eaffab00"},"id":{"uuid":"01a2cbda-0806-71c2-a6fd-483cfdd58e3d"},"name":{"text":"Farah Aziz"},"position":{"int":1},"sent_at":{"timestamp":"2026-12-31T11:26:33.490123Z"},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T11:26:33.490123Z"}}}]', NULL, NULL);
INSERT INTO audit_events VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-087c-73ea-94bc-f6087d94d763', 1798716393594366, 1798716393594366, 'upload_inline', 'upload_inline', '53490590-0d07-431b-b022-f4c34c265f0e', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cbda-0876-755d-8176-acdeb518a246', '[{"table":"uploads","revision":4,"id":"01a2cbda-087b-744d-a74a-a7ad68c51d3a","cause":"caller","before":null,"after":{"author_id":{"uuid":"53490590-0d07-431b-b022-f4c34c265f0e"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T11:26:33.594366Z"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cbda-087b-744d-a74a-a7ad68c51d3a"},"updated_at":{"timestamp":"2026-12-31T11:26:33.594366Z"}}},{"table":"uploads","revision":4,"id":"01a2cbda-087b-744d-a74a-a7ad68c51d3a","cause":"caller","before":{"author_id":{"uuid":"53490590-0d07-431b-b022-f4c34c265f0e"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T11:26:33.594366Z"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cbda-087b-744d-a74a-a7ad68c51d3a"},"updated_at":{"timestamp":"2026-12-31T11:26:33.594366Z"}},"after":{"author_id":{"uuid":"53490590-0d07-431b-b022-f4c34c265f0e"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T11:26:33.594366Z"},"file":{"uuid":"01a2cbda-0878-7060-9041-3e50786725ce"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cbda-087b-744d-a74a-a7ad68c51d3a"},"sha256":{"text":"4c7cb18a5e0ec39c71d824c669e6742ff782e37c280710d74d9b296bdf62e5d3"},"size":{"int":605},"updated_at":{"timestamp":"2026-12-31T11:26:33.594366Z"}}}]', NULL, 'unattended');
INSERT INTO audit_events VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0896-7199-be81-48eae425b51f', 1798716393616482, 1798716393616482, 'document_create', 'document_create', '53490590-0d07-431b-b022-f4c34c265f0e', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cbda-0882-7612-9406-cb43b476523a', '[{"table":"documents","revision":6,"id":"01a2cbda-0891-763f-97d9-734d1eaf30a7","cause":"caller","before":null,"after":{"attachment":{"bool":false},"created_at":{"timestamp":"2026-12-31T11:26:33.616482Z"},"id":{"uuid":"01a2cbda-0891-763f-97d9-734d1eaf30a7"},"latest_version":{"int":1},"title":{"text":"Queued lease"},"updated_at":{"timestamp":"2026-12-31T11:26:33.616482Z"}}},{"table":"uploads","revision":4,"id":"01a2cbda-087b-744d-a74a-a7ad68c51d3a","cause":"caller","before":{"author_id":{"uuid":"53490590-0d07-431b-b022-f4c34c265f0e"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T11:26:33.594366Z"},"file":{"uuid":"01a2cbda-0878-7060-9041-3e50786725ce"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cbda-087b-744d-a74a-a7ad68c51d3a"},"sha256":{"text":"4c7cb18a5e0ec39c71d824c669e6742ff782e37c280710d74d9b296bdf62e5d3"},"size":{"int":605},"updated_at":{"timestamp":"2026-12-31T11:26:33.594366Z"}},"after":{"author_id":{"uuid":"53490590-0d07-431b-b022-f4c34c265f0e"},"claimed":{"bool":true},"created_at":{"timestamp":"2026-12-31T11:26:33.594366Z"},"file":{"uuid":"01a2cbda-0878-7060-9041-3e50786725ce"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cbda-087b-744d-a74a-a7ad68c51d3a"},"sha256":{"text":"4c7cb18a5e0ec39c71d824c669e6742ff782e37c280710d74d9b296bdf62e5d3"},"size":{"int":605},"updated_at":{"timestamp":"2026-12-31T11:26:33.616482Z"}}},{"table":"document_versions","revision":6,"id":"01a2cbda-0893-70af-8c23-9226e679bd3f","cause":"unrestricted","before":null,"after":{"added_by_id":{"uuid":"53490590-0d07-431b-b022-f4c34c265f0e"},"created_at":{"timestamp":"2026-12-31T11:26:33.616482Z"},"document_id":{"uuid":"01a2cbda-0891-763f-97d9-734d1eaf30a7"},"file":{"uuid":"01a2cbda-0878-7060-9041-3e50786725ce"},"file_name":{"text":"contract.pdf"},"findings":{"json":{"warnings":[],"hasGaps":false,"recognised":[],"awaitsRecognition":false}},"format":{"text":"pdf"},"id":{"uuid":"01a2cbda-0893-70af-8c23-9226e679bd3f"},"number":{"int":1},"page_count":{"int":1},"sha256":{"text":"4c7cb18a5e0ec39c71d824c669e6742ff782e37c280710d74d9b296bdf62e5d3"},"signed_copy":{"bool":false},"size":{"int":605},"updated_at":{"timestamp":"2026-12-31T11:26:33.616482Z"}}}]', NULL, 'unattended');
INSERT INTO audit_events VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-089e-7729-b7ee-bbef7f104ff8', 1798716393629329, 1798716393629329, 'list_contact_create', 'list_contact_create', '53490590-0d07-431b-b022-f4c34c265f0e', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cbda-089d-7196-8e73-24a816199eda', '[{"table":"contacts","revision":3,"id":"01a2cbda-089d-7196-8e73-24a9dccaa625","cause":"caller","before":null,"after":{"created_at":{"timestamp":"2026-12-31T11:26:33.629329Z"},"email":{"text":"emil@throwaway.example"},"id":{"uuid":"01a2cbda-089d-7196-8e73-24a9dccaa625"},"kind":{"text":"person"},"name":{"text":"Emil Novak"},"updated_at":{"timestamp":"2026-12-31T11:26:33.629329Z"}}}]', NULL, 'unattended');
INSERT INTO audit_events VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0928-70ae-9a9c-c1e059ad640d', 1798716393755152, 1798716393755152, 'signature_send', 'signature_send', '53490590-0d07-431b-b022-f4c34c265f0e', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cbda-08a3-733b-ad6d-f46ea8412d6c', '[{"table":"envelopes","revision":5,"id":"01a2cbda-0923-7289-b988-fdae12ec5dd8","cause":"unrestricted","before":null,"after":{"created_at":{"timestamp":"2026-12-31T11:26:33.755152Z"},"document_id":{"uuid":"01a2cbda-0891-763f-97d9-734d1eaf30a7"},"document_title":{"text":"Queued lease"},"expires_at":{"timestamp":"2027-01-30T11:26:33.755152Z"},"id":{"uuid":"01a2cbda-0923-7289-b988-fdae12ec5dd8"},"last_activity_at":{"timestamp":"2026-12-31T11:26:33.755152Z"},"order":{"text":"sequential"},"sender_id":{"uuid":"53490590-0d07-431b-b022-f4c34c265f0e"},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T11:26:33.755152Z"},"version_id":{"uuid":"01a2cbda-0893-70af-8c23-9226e679bd3f"}}},{"table":"signers","revision":5,"id":"01a2cbda-0925-7139-8cb0-2f7709e188ba","cause":"unrestricted","before":null,"after":{"contact_id":{"uuid":"01a2cbda-089d-7196-8e73-24a9dccaa625"},"created_at":{"timestamp":"2026-12-31T11:26:33.755152Z"},"email":{"text":"emil@throwaway.example"},"envelope_id":{"uuid":"01a2cbda-0923-7289-b988-fdae12ec5dd8"},"id":{"uuid":"01a2cbda-0925-7139-8cb0-2f7709e188ba"},"name":{"text":"Emil Novak"},"position":{"int":1},"status":{"text":"waiting"},"updated_at":{"timestamp":"2026-12-31T11:26:33.755152Z"}}},{"table":"signers","revision":5,"id":"01a2cbda-0925-7139-8cb0-2f7709e188ba","cause":"unrestricted","before":{"contact_id":{"uuid":"01a2cbda-089d-7196-8e73-24a9dccaa625"},"created_at":{"timestamp":"2026-12-31T11:26:33.755152Z"},"email":{"text":"emil@throwaway.example"},"envelope_id":{"uuid":"01a2cbda-0923-7289-b988-fdae12ec5dd8"},"id":{"uuid":"01a2cbda-0925-7139-8cb0-2f7709e188ba"},"name":{"text":"Emil Novak"},"position":{"int":1},"status":{"text":"waiting"},"updated_at":{"timestamp":"2026-12-31T11:26:33.755152Z"}},"after":{"contact_id":{"uuid":"01a2cbda-089d-7196-8e73-24a9dccaa625"},"created_at":{"timestamp":"2026-12-31T11:26:33.755152Z"},"email":{"text":"emil@throwaway.example"},"envelope_id":{"uuid":"01a2cbda-0923-7289-b988-fdae12ec5dd8"},"id":{"uuid":"01a2cbda-0925-7139-8cb0-2f7709e188ba"},"name":{"text":"Emil Novak"},"position":{"int":1},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T11:26:33.755152Z"}}}]', NULL, 'unattended');
INSERT INTO audit_events VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-093b-7010-9c52-773a954f6211', 1798716393781766, 1798716393781766, 'signature_void', 'signature_void', '53490590-0d07-431b-b022-f4c34c265f0e', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cbda-0935-76b1-92a7-7bccfefdc191', '[{"table":"envelopes","revision":5,"id":"01a2cbda-0804-761a-adf2-dec6eaffab00","cause":"unrestricted","before":{"created_at":{"timestamp":"2026-12-31T11:26:33.466535Z"},"document_id":{"uuid":"01a2cbda-076d-710b-ba80-8e8e4ac252dd"},"document_title":{"text":"Voided lease"},"expires_at":{"timestamp":"2027-01-30T11:26:33.466535Z"},"id":{"uuid":"01a2cbda-0804-761a-adf2-dec6eaffab00"},"last_activity_at":{"timestamp":"2026-12-31T11:26:33.466535Z"},"order":{"text":"sequential"},"sender_id":{"uuid":"53490590-0d07-431b-b022-f4c34c265f0e"},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T11:26:33.466535Z"},"version_id":{"uuid":"01a2cbda-0770-76f0-bf01-3a313efe1e64"}},"after":{"created_at":{"timestamp":"2026-12-31T11:26:33.466535Z"},"document_id":{"uuid":"01a2cbda-076d-710b-ba80-8e8e4ac252dd"},"document_title":{"text":"Voided lease"},"expires_at":{"timestamp":"2027-01-30T11:26:33.466535Z"},"id":{"uuid":"01a2cbda-0804-761a-adf2-dec6eaffab00"},"last_activity_at":{"timestamp":"2026-12-31T11:26:33.466535Z"},"order":{"text":"sequential"},"sender_id":{"uuid":"53490590-0d07-431b-b022-f4c34c265f0e"},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T11:26:33.781766Z"},"version_id":{"uuid":"01a2cbda-0770-76f0-bf01-3a313efe1e64"},"void_reason":{"text":"Sent by mistake."}}},{"table":"signers","revision":5,"id":"01a2cbda-0806-71c2-a6fd-483cfdd58e3d","cause":"unrestricted","before":{"by_outbox":{"bool":true},"contact_id":{"uuid":"01a2cbda-077b-70b6-9801-0e9ba73edf29"},"created_at":{"timestamp":"2026-12-31T11:26:33.466535Z"},"email":{"text":"farah@throwaway.example"},"envelope_id":{"uuid":"01a2cbda-0804-761a-adf2-dec6eaffab00"},"id":{"uuid":"01a2cbda-0806-71c2-a6fd-483cfdd58e3d"},"name":{"text":"Farah Aziz"},"position":{"int":1},"sent_at":{"timestamp":"2026-12-31T11:26:33.490123Z"},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T11:26:33.490123Z"}},"after":{"by_outbox":{"bool":true},"contact_id":{"uuid":"01a2cbda-077b-70b6-9801-0e9ba73edf29"},"created_at":{"timestamp":"2026-12-31T11:26:33.466535Z"},"email":{"text":"farah@throwaway.example"},"envelope_id":{"uuid":"01a2cbda-0804-761a-adf2-dec6eaffab00"},"id":{"uuid":"01a2cbda-0806-71c2-a6fd-483cfdd58e3d"},"name":{"text":"Farah Aziz"},"position":{"int":1},"sent_at":{"timestamp":"2026-12-31T11:26:33.490123Z"},"status":{"text":"skipped"},"updated_at":{"timestamp":"2026-12-31T11:26:33.781766Z"}}},{"table":"envelopes","revision":5,"id":"01a2cbda-0804-761a-adf2-dec6eaffab00","cause":"unrestricted","before":{"created_at":{"timestamp":"2026-12-31T11:26:33.466535Z"},"document_id":{"uuid":"01a2cbda-076d-710b-ba80-8e8e4ac252dd"},"document_title":{"text":"Voided lease"},"expires_at":{"timestamp":"2027-01-30T11:26:33.466535Z"},"id":{"uuid":"01a2cbda-0804-761a-adf2-dec6eaffab00"},"last_activity_at":{"timestamp":"2026-12-31T11:26:33.466535Z"},"order":{"text":"sequential"},"sender_id":{"uuid":"53490590-0d07-431b-b022-f4c34c265f0e"},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T11:26:33.781766Z"},"version_id":{"uuid":"01a2cbda-0770-76f0-bf01-3a313efe1e64"},"void_reason":{"text":"Sent by mistake."}},"after":{"created_at":{"timestamp":"2026-12-31T11:26:33.466535Z"},"document_id":{"uuid":"01a2cbda-076d-710b-ba80-8e8e4ac252dd"},"document_title":{"text":"Voided lease"},"expires_at":{"timestamp":"2027-01-30T11:26:33.466535Z"},"id":{"uuid":"01a2cbda-0804-761a-adf2-dec6eaffab00"},"last_activity_at":{"timestamp":"2026-12-31T11:26:33.781766Z"},"order":{"text":"sequential"},"sender_id":{"uuid":"53490590-0d07-431b-b022-f4c34c265f0e"},"status":{"text":"voided"},"updated_at":{"timestamp":"2026-12-31T11:26:33.781766Z"},"version_id":{"uuid":"01a2cbda-0770-76f0-bf01-3a313efe1e64"},"void_reason":{"text":"Sent by mistake."}}}]', NULL, 'unattended');
INSERT INTO audit_events VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0946-705d-8193-0f62ae59f29c', 1798716393795987, 1798716393795987, 'upload_create', 'upload_create', '53490590-0d07-431b-b022-f4c34c265f0e', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cbda-0943-77fd-a70a-28326cc3d241', '[{"table":"uploads","revision":4,"id":"01a2cbda-0945-755f-9c09-80510e1fd205","cause":"caller","before":null,"after":{"author_id":{"uuid":"53490590-0d07-431b-b022-f4c34c265f0e"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T11:26:33.795987Z"},"file_name":{"text":"late.txt"},"id":{"uuid":"01a2cbda-0945-755f-9c09-80510e1fd205"},"updated_at":{"timestamp":"2026-12-31T11:26:33.795987Z"}}}]', NULL, 'unattended');
INSERT INTO audit_events VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0953-7424-85ce-9fea94bd1ec8', 1798716393809115, 1798716393809115, 'upload_inline', 'upload_inline', '53490590-0d07-431b-b022-f4c34c265f0e', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cbda-094b-771d-99d9-eb47af07bf45', '[{"table":"uploads","revision":4,"id":"01a2cbda-0951-7219-94a9-d569dd2efcab","cause":"caller","before":null,"after":{"author_id":{"uuid":"53490590-0d07-431b-b022-f4c34c265f0e"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T11:26:33.809115Z"},"file_name":{"text":"early.txt"},"id":{"uuid":"01a2cbda-0951-7219-94a9-d569dd2efcab"},"updated_at":{"timestamp":"2026-12-31T11:26:33.809115Z"}}},{"table":"uploads","revision":4,"id":"01a2cbda-0951-7219-94a9-d569dd2efcab","cause":"caller","before":{"author_id":{"uuid":"53490590-0d07-431b-b022-f4c34c265f0e"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T11:26:33.809115Z"},"file_name":{"text":"early.txt"},"id":{"uuid":"01a2cbda-0951-7219-94a9-d569dd2efcab"},"updated_at":{"timestamp":"2026-12-31T11:26:33.809115Z"}},"after":{"author_id":{"uuid":"53490590-0d07-431b-b022-f4c34c265f0e"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T11:26:33.809115Z"},"file":{"uuid":"01a2cbda-094f-7687-936a-9de6f2e93b3c"},"file_name":{"text":"early.txt"},"id":{"uuid":"01a2cbda-0951-7219-94a9-d569dd2efcab"},"sha256":{"text":"de2b53fdcfad1ef83ce7d8a7dab36b5f516b014ac749ca9c91652cc02db233d8"},"size":{"int":14},"updated_at":{"timestamp":"2026-12-31T11:26:33.809115Z"}}}]', NULL, 'unattended');
INSERT INTO audit_events VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-095a-7703-8de7-f250d1fc6a74', 1798716393816638, 1798716393816638, 'document_download', 'document_download', '53490590-0d07-431b-b022-f4c34c265f0e', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cbda-0958-7667-9c3f-08380c79b554', '[]', NULL, 'unattended');
INSERT INTO audit_events VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0966-7419-8c46-055d50feaced', 1798716393828549, 1798716393828549, 'list_contact_create', 'list_contact_create', '53490590-0d07-431b-b022-f4c34c265f0e', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cbda-095f-7025-bfa1-3f4ff1fbf835', '[{"table":"contacts","revision":3,"id":"01a2cbda-0965-70ea-994b-e016fb450b51","cause":"caller","before":null,"after":{"created_at":{"timestamp":"2026-12-31T11:26:33.828549Z"},"id":{"uuid":"01a2cbda-0965-70ea-994b-e016fb450b51"},"kind":{"text":"person"},"name":{"text":"Written once"},"updated_at":{"timestamp":"2026-12-31T11:26:33.828549Z"}}}]', NULL, 'unattended');
INSERT INTO audit_records VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0428-762f-b4ea-1d5d13a3080f', 1798716392448656, 1798716392448656, '01a2cbda-0400-77d7-9e42-77a734037f68', '01a2cbda-0400-77d7-9e42-77a68bfc1e7d', 0);
INSERT INTO audit_records VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-062e-76d9-94b2-e5514d2c495e', 1798716393002818, 1798716393002818, '01a2cbda-062d-728c-be71-818bf6610873', '01a2cbda-062b-7072-af46-01059df7a3e3', 0);
INSERT INTO audit_records VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-064c-719d-9040-abae0ea783e6', 1798716393028641, 1798716393028641, '01a2cbda-064c-719d-9040-abad9e4cb414', '01a2cbda-062b-7072-af46-01059df7a3e3', 0);
INSERT INTO audit_records VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-064c-719d-9040-abafed4d5db0', 1798716393028641, 1798716393028641, '01a2cbda-064c-719d-9040-abad9e4cb414', '01a2cbda-0645-77be-a4f8-5744691bd017', 0);
INSERT INTO audit_records VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-064c-719d-9040-abb099b0f3b6', 1798716393028641, 1798716393028641, '01a2cbda-064c-719d-9040-abad9e4cb414', '01a2cbda-0648-7231-b176-e109570bd439', 0);
INSERT INTO audit_records VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0655-77e7-b850-dd65f17c0295', 1798716393043564, 1798716393043564, '01a2cbda-0655-77e7-b850-dd6473e844c8', '01a2cbda-0654-756f-982a-13da1a7763a9', 0);
INSERT INTO audit_records VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-06e3-77fd-bc39-2c99f73ac620', 1798716393173840, 1798716393173840, '01a2cbda-06e3-77fd-bc39-2c983b768c1d', '01a2cbda-06db-714b-8264-77c7bd0eb44c', 0);
INSERT INTO audit_records VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-06e3-77fd-bc39-2c9a8b912732', 1798716393173840, 1798716393173840, '01a2cbda-06e3-77fd-bc39-2c983b768c1d', '01a2cbda-06dd-70df-bb9f-df2b123689db', 0);
INSERT INTO audit_records VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-06f2-72d7-8f86-4ac333300748', 1798716393199577, 1798716393199577, '01a2cbda-06f2-72d7-8f86-4ac2b7d716ee', '01a2cbda-06dd-70df-bb9f-df2b123689db', 0);
INSERT INTO audit_records VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0759-7523-bf5f-bfce83506967', 1798716393302189, 1798716393302189, '01a2cbda-0758-7790-a0e2-a7b08aed8d79', '01a2cbda-0756-77aa-87d0-d70e4c45f6fc', 0);
INSERT INTO audit_records VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0774-7317-b910-48c9f1b61436', 1798716393325202, 1798716393325202, '01a2cbda-0773-7634-931a-b916966744ca', '01a2cbda-0756-77aa-87d0-d70e4c45f6fc', 0);
INSERT INTO audit_records VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0774-7317-b910-48caca22ea99', 1798716393325202, 1798716393325202, '01a2cbda-0773-7634-931a-b916966744ca', '01a2cbda-076d-710b-ba80-8e8e4ac252dd', 0);
INSERT INTO audit_records VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0774-7317-b910-48cbeed0827e', 1798716393325202, 1798716393325202, '01a2cbda-0773-7634-931a-b916966744ca', '01a2cbda-0770-76f0-bf01-3a313efe1e64', 0);
INSERT INTO audit_records VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-077c-77bb-a4f3-2f69e8730c6a', 1798716393338669, 1798716393338669, '01a2cbda-077c-77bb-a4f3-2f68dedc1128', '01a2cbda-077b-70b6-9801-0e9ba73edf29', 0);
INSERT INTO audit_records VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0809-7769-a9b4-daa48926c1f8', 1798716393466535, 1798716393466535, '01a2cbda-0809-7769-a9b4-daa3fedfc3a8', '01a2cbda-0804-761a-adf2-dec6eaffab00', 0);
INSERT INTO audit_records VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0809-7769-a9b4-daa50e6a3c2a', 1798716393466535, 1798716393466535, '01a2cbda-0809-7769-a9b4-daa3fedfc3a8', '01a2cbda-0806-71c2-a6fd-483cfdd58e3d', 0);
INSERT INTO audit_records VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0815-74c0-9785-947bf03af700', 1798716393490123, 1798716393490123, '01a2cbda-0814-771e-813c-ddb5695a5912', '01a2cbda-0806-71c2-a6fd-483cfdd58e3d', 0);
INSERT INTO audit_records VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-087d-7587-bcef-3091f06fc61a', 1798716393594366, 1798716393594366, '01a2cbda-087c-73ea-94bc-f6087d94d763', '01a2cbda-087b-744d-a74a-a7ad68c51d3a', 0);
INSERT INTO audit_records VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0897-75da-b90d-9d7d78019a89', 1798716393616482, 1798716393616482, '01a2cbda-0896-7199-be81-48eae425b51f', '01a2cbda-087b-744d-a74a-a7ad68c51d3a', 0);
INSERT INTO audit_records VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0897-75da-b90d-9d7ee2fca2d6', 1798716393616482, 1798716393616482, '01a2cbda-0896-7199-be81-48eae425b51f', '01a2cbda-0891-763f-97d9-734d1eaf30a7', 0);
INSERT INTO audit_records VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0897-75da-b90d-9d7fd6e12332', 1798716393616482, 1798716393616482, '01a2cbda-0896-7199-be81-48eae425b51f', '01a2cbda-0893-70af-8c23-9226e679bd3f', 0);
INSERT INTO audit_records VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-089e-7729-b7ee-bbf0ae5e2ca5', 1798716393629329, 1798716393629329, '01a2cbda-089e-7729-b7ee-bbef7f104ff8', '01a2cbda-089d-7196-8e73-24a9dccaa625', 0);
INSERT INTO audit_records VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0929-716e-bb2e-b77120d6301b', 1798716393755152, 1798716393755152, '01a2cbda-0928-70ae-9a9c-c1e059ad640d', '01a2cbda-0923-7289-b988-fdae12ec5dd8', 0);
INSERT INTO audit_records VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0929-716e-bb2e-b77292bc5875', 1798716393755152, 1798716393755152, '01a2cbda-0928-70ae-9a9c-c1e059ad640d', '01a2cbda-0925-7139-8cb0-2f7709e188ba', 0);
INSERT INTO audit_records VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-093c-7039-8411-4fa9d833c2c1', 1798716393781766, 1798716393781766, '01a2cbda-093b-7010-9c52-773a954f6211', '01a2cbda-0804-761a-adf2-dec6eaffab00', 0);
INSERT INTO audit_records VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-093c-7039-8411-4faad9b0f47b', 1798716393781766, 1798716393781766, '01a2cbda-093b-7010-9c52-773a954f6211', '01a2cbda-0806-71c2-a6fd-483cfdd58e3d', 0);
INSERT INTO audit_records VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0946-705d-8193-0f63b4cdca42', 1798716393795987, 1798716393795987, '01a2cbda-0946-705d-8193-0f62ae59f29c', '01a2cbda-0945-755f-9c09-80510e1fd205', 0);
INSERT INTO audit_records VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0953-7424-85ce-9feb2c1db168', 1798716393809115, 1798716393809115, '01a2cbda-0953-7424-85ce-9fea94bd1ec8', '01a2cbda-0951-7219-94a9-d569dd2efcab', 0);
INSERT INTO audit_records VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0966-7419-8c46-055ecd6ec53f', 1798716393828549, 1798716393828549, '01a2cbda-0966-7419-8c46-055d50feaced', '01a2cbda-0965-70ea-994b-e016fb450b51', 0);
INSERT INTO idempotency_records VALUES ('iWbmPOdgiWxTss0bIS5ANcij4E0OCoQ-Wkgygilxn6o', 'UaEE_aIVbpsO2YZOP14JnjQ_QWg3dk8resaiv5CNedE', '9QmeFuKCJbg1Y5GxLlAoDKqxOkvjRi-wsMXwzbWTqMBRG_sjJqQsRA5mWmJtlWJ8JXwphPekZ-PVMc7aARizUhAhN60aCNCWaVpZtdaixrkD3SWtTNUC7zuQhtiFR0zVvb-RI0Jp7NG2nJGsuYpGNux2RYEwlfdkGFzGboMWKhUt7qwHxnvfFOzTt8UzZKKvKuWL_-YV4F8Jjj1_cAVM5LxrNC13nOJUK_x2msh9wQM_BXbYj4Eb2xdveLWFsJz0rjMXnV0kKGvmwBDpeLmdlZqMCwKvGB3NhrqFFuCHpNRd5nSRjMobC8EUALbW4frsjxdX_V8whUHnGtFpLIp5krZyqrn1Ztx7gejvhA-k0e-f19XLqlMR', 1798802793828549);
INSERT INTO server_secrets VALUES ('seal', 'encrypted:01a2cbda035d73489fb6e1fc76ebd633:CDuluTpTNxkdgFgU-t8xSUBRnEp2vl1pQpB93ETzMt7pgKlU11YyLw6DRDHJcSATR-5XwK42cyFmbc-xaiHA1PGFOBt0kLU');
INSERT INTO server_secrets VALUES ('audit', 'encrypted:01a2cbda035d73489fb6e1fc76ebd633:EGfgz4Z4FohW0L1Vw4JtSR2Gp70YNbGIII-doKoo3P6x7GG0PaN1XT_ssTSj19OYykyhTNfNrOP1AbkJg2erdcskrorLYGo');
INSERT INTO jobs VALUES ('01a2cbda-062c-72b7-8e90-5a3063a9d082', '01a2cbda-0400-77d7-9e42-77a5cbf97833', '53490590-0d07-431b-b022-f4c34c265f0e', 'upload_clear', '{"upload":"01a2cbda-062b-7072-af46-01059df7a3e3"}', 0, 1798802793002818, 0, NULL, NULL);
INSERT INTO jobs VALUES ('01a2cbda-06dd-70df-bb9f-df2a719877ff', '01a2cbda-0400-77d7-9e42-77a5cbf97833', '53490590-0d07-431b-b022-f4c34c265f0e', 'signature_expire', '{"envelope":"01a2cbda-06db-714b-8264-77c7bd0eb44c"}', 1, 1801308393173840, 0, NULL, NULL);
INSERT INTO jobs VALUES ('01a2cbda-0757-7386-9b4d-544879dae3ad', '01a2cbda-0400-77d7-9e42-77a5cbf97833', '53490590-0d07-431b-b022-f4c34c265f0e', 'upload_clear', '{"upload":"01a2cbda-0756-77aa-87d0-d70e4c45f6fc"}', 0, 1798802793302189, 0, NULL, NULL);
INSERT INTO jobs VALUES ('01a2cbda-0806-71c2-a6fd-483b6c2beb79', '01a2cbda-0400-77d7-9e42-77a5cbf97833', '53490590-0d07-431b-b022-f4c34c265f0e', 'signature_expire', '{"envelope":"01a2cbda-0804-761a-adf2-dec6eaffab00"}', 1, 1801308393466535, 0, NULL, NULL);
INSERT INTO jobs VALUES ('01a2cbda-087b-744d-a74a-a7aea00ef6e2', '01a2cbda-0400-77d7-9e42-77a5cbf97833', '53490590-0d07-431b-b022-f4c34c265f0e', 'upload_clear', '{"upload":"01a2cbda-087b-744d-a74a-a7ad68c51d3a"}', 0, 1798802793594366, 0, NULL, NULL);
INSERT INTO jobs VALUES ('01a2cbda-0925-7139-8cb0-2f76b8c2925d', '01a2cbda-0400-77d7-9e42-77a5cbf97833', '53490590-0d07-431b-b022-f4c34c265f0e', 'signature_expire', '{"envelope":"01a2cbda-0923-7289-b988-fdae12ec5dd8"}', 1, 1801308393755152, 0, NULL, NULL);
INSERT INTO jobs VALUES ('01a2cbda-0927-7291-a7ab-e1e8d0b22224', '01a2cbda-0400-77d7-9e42-77a5cbf97833', '53490590-0d07-431b-b022-f4c34c265f0e', 'signature_invite', '{"signer":"01a2cbda-0925-7139-8cb0-2f7709e188ba"}', 1, 1798716398778102, 1, 'File exists (os error 17)', NULL);
INSERT INTO jobs VALUES ('01a2cbda-0939-74c4-8858-54aa4b92585e', '01a2cbda-0400-77d7-9e42-77a5cbf97833', '53490590-0d07-431b-b022-f4c34c265f0e', 'mail_letter', '{"to":{"name":"Farah Aziz","email":"farah@throwaway.example"},"mail":{"subject":"No longer to be signed: Voided lease","blocks":[{"paragraph":"The request from Ada Okafor of Throwaway to sign \"Voided lease\" has ended before everyone had signed. Your link no longer works, and there is nothing that you need to do."}],"reply_to":{"name":"Ada Okafor","email":"ada@throwaway.example"}}}', 1, 1798716398799623, 1, 'File exists (os error 17)', NULL);
INSERT INTO jobs VALUES ('01a2cbda-0945-755f-9c09-805288e0264b', '01a2cbda-0400-77d7-9e42-77a5cbf97833', '53490590-0d07-431b-b022-f4c34c265f0e', 'upload_clear', '{"upload":"01a2cbda-0945-755f-9c09-80510e1fd205"}', 0, 1798802793795987, 0, NULL, NULL);
INSERT INTO jobs VALUES ('01a2cbda-0952-7396-b729-cb71016afc87', '01a2cbda-0400-77d7-9e42-77a5cbf97833', '53490590-0d07-431b-b022-f4c34c265f0e', 'upload_clear', '{"upload":"01a2cbda-0951-7219-94a9-d569dd2efcab"}', 0, 1798802793809115, 0, NULL, NULL);
INSERT INTO links VALUES ('buE03r1IMs6gBCKLZoSrIkkww9I6PNyydErUjFIJioE', '01a2cbda-0400-77d7-9e42-77a5cbf97833', '53490590-0d07-431b-b022-f4c34c265f0e', 'signature_answer', '01a2cbda-06dd-70df-bb9f-df2b123689db', '{"signer":"01a2cbda-06dd-70df-bb9f-df2b123689db","holder":"Dana Reyes <dana@throwaway.example>"}', 1, 1801308393173840, NULL);
INSERT INTO links VALUES ('MlIK0cqKwrfuKdP-Rt8hvKCZwNNM0mPYr6CJ4XjgSZw', '01a2cbda-0400-77d7-9e42-77a5cbf97833', '53490590-0d07-431b-b022-f4c34c265f0e', 'signature_answer', '01a2cbda-0806-71c2-a6fd-483cfdd58e3d', '{"signer":"01a2cbda-0806-71c2-a6fd-483cfdd58e3d","holder":"Farah Aziz <farah@throwaway.example>"}', 1, 1801308393466535, NULL);
INSERT INTO links VALUES ('btFqP1a1Gaa2YTSxPdZqRIPD2NlFp95eXAVSgKhHQnw', '01a2cbda-0400-77d7-9e42-77a5cbf97833', '53490590-0d07-431b-b022-f4c34c265f0e', 'upload_receive', '01a2cbda-0945-755f-9c09-80510e1fd205', '{"upload":"01a2cbda-0945-755f-9c09-80510e1fd205"}', 0, 1798719993795987, 'areaway-cli');
INSERT INTO links VALUES ('QX28o6g_-ZX0Wu9PDEG1CHJD346RKl8K0EGQn_sV6dU', '01a2cbda-0400-77d7-9e42-77a5cbf97833', '53490590-0d07-431b-b022-f4c34c265f0e', 'document_download', '01a2cbda-0648-7231-b176-e109570bd439', '{"version":"01a2cbda-0648-7231-b176-e109570bd439","as_sent":false}', 0, 1798716993816638, 'areaway-cli');
INSERT INTO stored_sizes VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0648-7231-b176-e109570bd439', 605, 30);
INSERT INTO stored_sizes VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0770-76f0-bf01-3a313efe1e64', 605, 30);
INSERT INTO stored_sizes VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0893-70af-8c23-9226e679bd3f', 605, 30);
INSERT INTO area_sizes VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', 1815, 90);
INSERT INTO outside_mails VALUES ('53490590-0d07-431b-b022-f4c34c265f0e', '2026-12-31', 3);
INSERT INTO job_schedules VALUES ('card_renewals', 1798716392809265);
INSERT INTO job_schedules VALUES ('document_find_scans', 1798716392812526);
INSERT INTO call_counts VALUES (499643, 'tool', 'area_list', 1, 0, 0, 777, 777);
INSERT INTO call_counts VALUES (499643, 'tool', 'document_create', 3, 0, 0, 71423, 25555);
INSERT INTO call_counts VALUES (499643, 'tool', 'document_download', 1, 0, 0, 3103, 3103);
INSERT INTO call_counts VALUES (499643, 'tool', 'list_contact_create', 4, 0, 0, 17246, 8086);
INSERT INTO call_counts VALUES (499643, 'tool', 'list_envelope_query', 1, 0, 0, 1412, 1412);
INSERT INTO call_counts VALUES (499643, 'tool', 'signature_send', 3, 0, 0, 409524, 137170);
INSERT INTO call_counts VALUES (499643, 'tool', 'signature_void', 1, 0, 0, 8816, 8816);
INSERT INTO call_counts VALUES (499643, 'tool', 'upload_create', 1, 0, 0, 4728, 4728);
INSERT INTO call_counts VALUES (499643, 'tool', 'upload_inline', 4, 0, 0, 38430, 13204);
INSERT INTO call_counts VALUES (499643, 'client', 'areaway-cli', 19, 0, 0, 555459, 137170);
INSERT INTO audit_chain VALUES (1, 'event', '00000000-0000-0000-0000-000000000000', '01a2cbda-03b3-740e-9836-7595b6eb4daf', 1798716392371802, 'U657PDGdvhZHlzeZ6hOmUAiNzFnDoGqSvRmGB0uqxrw', 'jV0XPGfC98GiA27JLkfoE76CX4hzSdMnK48ifaGIWtw', 1798716392815972, '', 'S8cCjwNowhkKG25TCxEPeqOENB4IEEOmyLBZXPFUJY8');
INSERT INTO audit_chain VALUES (2, 'event', '01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0400-77d7-9e42-77a734037f68', 1798716392448656, 'LBIdOMWZDcJ4NRuLNBbBymwPmYg5quOUBbuBNpHja38', 'xJAwDXx1pBOE-UBbjAsewDd2JsVbNFQ5uXz-eLg-XoA', 1798716392816042, 'S8cCjwNowhkKG25TCxEPeqOENB4IEEOmyLBZXPFUJY8', 'WQZ2ClV1qHRT3DD7oBEeixvfnlXdbxcNRm_Dh0KkqDw');
INSERT INTO audit_chain VALUES (3, 'event', '01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-04c1-764b-a24e-b57e8b10f72f', 1798716392641943, '5KaulOFf5TtKWI9UhGemjPDSi4_BkO8mnu5HIuqgFq8', 'PXY2sl6YcRI08qVqhk8oADfmN_o-9SElU1gsNm_AUlY', 1798716392816054, 'WQZ2ClV1qHRT3DD7oBEeixvfnlXdbxcNRm_Dh0KkqDw', 'JgDt2oTRxibadK2iaMBmqZdEKm8AxNUzzj0Rx-JjuFI');
INSERT INTO audit_chain VALUES (4, 'event', '01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-062d-728c-be71-818bf6610873', 1798716393002818, 'xDRovGnBnhLCV1UseM37xZVmdKSkuz_KxZFQELbD1rA', 'S7ePGBROVaMKWcv0pVeyBmFs66IwyjYulWpi14biyHc', 1798716393823148, 'JgDt2oTRxibadK2iaMBmqZdEKm8AxNUzzj0Rx-JjuFI', 'Ra7qxT8JkVBqxNDaVKzjUlDRqW0wz4P1N5DutSZGbC8');
INSERT INTO audit_chain VALUES (5, 'event', '01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-064c-719d-9040-abad9e4cb414', 1798716393028641, 'kZ4dXC-Kg_Y8LMCXdpBvGiGKX_vB2S_t460N8flRZsM', 'karT-nlOp7Di19AeKhraoDna0XXDDTEmL492E9wXUuE', 1798716393823198, 'Ra7qxT8JkVBqxNDaVKzjUlDRqW0wz4P1N5DutSZGbC8', 'Qxx-lY8XWcR_I1zzS2JNvrh5EGoM5OslX9s9v20suEo');
INSERT INTO audit_chain VALUES (6, 'event', '01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0655-77e7-b850-dd6473e844c8', 1798716393043564, 'S-6ESgiXdNVjzLYnQ8C9i7tQEaA6lGPuG2ELcd7TSS0', 'Gvg4PnP6mzi6JeFXeUiW5Pu_2qxQ1yy4xoARjwHekM0', 1798716393823210, 'Qxx-lY8XWcR_I1zzS2JNvrh5EGoM5OslX9s9v20suEo', 'UJSOxhll-SbJ5UPhX3qsXnYNTVrWQA4OxPBLx3o002E');
INSERT INTO audit_chain VALUES (7, 'event', '01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-06e3-77fd-bc39-2c983b768c1d', 1798716393173840, '_qLHLG_3BCSGMWwWdT_Z9ACI7W4uyvq_GMtH9dY7Dj0', '2muU425N5eQVIMmMfocg68BkpULF1Lrt8JlP-ytIQAE', 1798716393823221, 'UJSOxhll-SbJ5UPhX3qsXnYNTVrWQA4OxPBLx3o002E', 'x4BRENDAHlcOhqlcOEZyac44KSj-UVnoQyXu6XZ-IsE');
INSERT INTO audit_chain VALUES (8, 'event', '01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-06f2-72d7-8f86-4ac2b7d716ee', 1798716393199577, 'C83t5rQsJO30wrRr0A_Zr_qY4bijlJr0TwS3ZDcMI6c', 'MQd6LnzuJuv2eDqJ9yV0T46ZG0lIauHE15LncG-89Hs', 1798716393823244, 'x4BRENDAHlcOhqlcOEZyac44KSj-UVnoQyXu6XZ-IsE', 'j6yYQ0uKQ0MRCD56DyZM3YmG5dXUFrrQbPewDANgIow');
INSERT INTO audit_chain VALUES (9, 'event', '01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0758-7790-a0e2-a7b08aed8d79', 1798716393302189, '2TCKpzXzbeI99WKD9L5byDTpUaILeb7mlzJWs_xAGDw', 'do7G7Yafh44HQiZiN3SE57IFhSFqx0Z6jSKWGZ5VhFc', 1798716393823258, 'j6yYQ0uKQ0MRCD56DyZM3YmG5dXUFrrQbPewDANgIow', 'b0LdKQS6wlE4IcyXhR3g-XDT0tGn_Vu5DIQGPoIQC0I');
INSERT INTO audit_chain VALUES (10, 'event', '01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0773-7634-931a-b916966744ca', 1798716393325202, 'l5Cby_qq-Trmu1HS3EZXq5D6htCK6wjx4rDy-bcEJos', '9dx3GzeogrFcPEuLVkSDnG65OzO-yDin9fVW_9j2zKA', 1798716393823269, 'b0LdKQS6wlE4IcyXhR3g-XDT0tGn_Vu5DIQGPoIQC0I', 'UTh84tRn5KERZ5DCVF0D56GEtzT93Nd6lFRGEXjUyyU');
INSERT INTO audit_chain VALUES (11, 'event', '01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-077c-77bb-a4f3-2f68dedc1128', 1798716393338669, 'SE6JOwdWLY6hNDmkbiwXtOqxx6lPnsogmouAV9cZAMI', 'VSwS3EqemLUFhUaQMK7Rc4K3wDJK04vg-emgAzpOZDk', 1798716393823280, 'UTh84tRn5KERZ5DCVF0D56GEtzT93Nd6lFRGEXjUyyU', 'h-dfwbPbvWS5SL_4yYZzzlrQ5nWLDzWMxsCg-pENneM');
INSERT INTO audit_chain VALUES (12, 'event', '01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0809-7769-a9b4-daa3fedfc3a8', 1798716393466535, 'gu7BOF-K1fifBmOZdTLQn691_O_E4tkRjmPqHO4wvwc', '0Q1htIJkGk_Ho9EmyF0Usq5hqDDStJ9sNSkNYRGnaf8', 1798716393823291, 'h-dfwbPbvWS5SL_4yYZzzlrQ5nWLDzWMxsCg-pENneM', 'pPJCiMpzk21eeLM2sZbRJ2JBD3CMQind0_d5od7Nx-8');
INSERT INTO audit_chain VALUES (13, 'event', '01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0814-771e-813c-ddb5695a5912', 1798716393490123, 'OsE03C0hY2mV3RSV6Y6mtwqxWVZ2ViFTtBbv6cfyKm0', 'sQCz8to8pZvq2b-5ZornMIaObspBQNs3BNdVgdbuqxY', 1798716393823303, 'pPJCiMpzk21eeLM2sZbRJ2JBD3CMQind0_d5od7Nx-8', 'HQYcK5jooXLQhhcHeIkqtGi5Xs1ebkVBKGb7Ivj07DM');
INSERT INTO audit_chain VALUES (14, 'event', '01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-087c-73ea-94bc-f6087d94d763', 1798716393594366, '5ZeIt6TSL7Uu_eKV2Dtvj5ApKux3LXHfyMJ8Kcd2K5Q', 'E6dTNB0L3CYc23iNct7_WZUoVJB8ahjRe9U-puComNk', 1798716393823313, 'HQYcK5jooXLQhhcHeIkqtGi5Xs1ebkVBKGb7Ivj07DM', '38k1Vi6oye7h2vkDyx9c7wlaTyPkqxCBLFl_eZCwTTA');
INSERT INTO audit_chain VALUES (15, 'event', '01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0896-7199-be81-48eae425b51f', 1798716393616482, 'ZEV_hvbGbSVPOGBn1Jga0YHc8qaP_sSp4hFRZewxg1M', 'DCXbpo5c7Gqj3n2y9LgRvbjJA2UVnLauRbKHWZmoXN8', 1798716393823324, '38k1Vi6oye7h2vkDyx9c7wlaTyPkqxCBLFl_eZCwTTA', 'R8x-DlmJY9Nkyk0_CEATBbJ-4egPCQ2kSJCDRNMXTDQ');
INSERT INTO audit_chain VALUES (16, 'event', '01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-089e-7729-b7ee-bbef7f104ff8', 1798716393629329, 'vW0qGN60cIqw017f8VXsx5EJ9WtfR2LjXspCGdon3Fk', 'uYXXQt78q8brA-j7nWPfinhozeQSDI00Xnsyu8MMQDk', 1798716393823335, 'R8x-DlmJY9Nkyk0_CEATBbJ-4egPCQ2kSJCDRNMXTDQ', 'tUWduM_gpB3HvmMph7U9se6Knm9OFWZtRFwURTpqKm0');
INSERT INTO audit_chain VALUES (17, 'event', '01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0928-70ae-9a9c-c1e059ad640d', 1798716393755152, 'ZXUVkEnIjx4GND6_G2yw9sZur132j0EObxa9e9tX7V0', 'xhiYkmgB0IngtOmhIfUl20HCCFSlWn95VDweowArS2Y', 1798716393823345, 'tUWduM_gpB3HvmMph7U9se6Knm9OFWZtRFwURTpqKm0', 'CJwlIU-t-R0Rg8mcI5zkXtLxBhZOTnfFXnFp1w-xbeQ');
INSERT INTO audit_chain VALUES (18, 'event', '01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-093b-7010-9c52-773a954f6211', 1798716393781766, 'hARCoo5-4_sD_Q-AHubmVet3qwnz7kyytkP53fqSKAo', 'gT3B1tzo5vcSPy5I7ln7Kl1XRNloIU8SOtldX3I1wsM', 1798716393823356, 'CJwlIU-t-R0Rg8mcI5zkXtLxBhZOTnfFXnFp1w-xbeQ', 'zFBc2CWz3l8_g3-Ivdnjxbr5otUMORTHUfkvLDCAQ6k');
INSERT INTO audit_chain VALUES (19, 'event', '01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0946-705d-8193-0f62ae59f29c', 1798716393795987, 'UMc_0pvzulGtRDxcUGMqIXQkQ9WJYGD7McRSbIFCIng', 'jHxXGD1_RjGXFaIkjChqT9V_F2LwiIqtOiG-Sd4Dc4o', 1798716393823367, 'zFBc2CWz3l8_g3-Ivdnjxbr5otUMORTHUfkvLDCAQ6k', 'qvi2JNmcpff40emvDm2ZWhxEKTQnMOvwPGPpDyL2d_Q');
INSERT INTO audit_chain VALUES (20, 'event', '01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0953-7424-85ce-9fea94bd1ec8', 1798716393809115, 'JC9Hwh0wbEHnZlADtsjACOL_UWnuLK2Do2dABoUg0AQ', 'a6ZL4k9kFjbfawR93kka2f52jkkOWVYuxVmfsvLtkAY', 1798716393823377, 'qvi2JNmcpff40emvDm2ZWhxEKTQnMOvwPGPpDyL2d_Q', 'F-pVpHXImn92gWPdWo2sAdrcWCnSltIfQhCDp03irmY');
INSERT INTO audit_chain VALUES (21, 'event', '01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-095a-7703-8de7-f250d1fc6a74', 1798716393816638, 'xsv2WLbhK0-vFDOtQnG1M_RvX5r36OH88qYAyEprT7A', 'Idti79bzAx1MBZYHoab-12Ug7g2-LCLzlELLwfP3IBc', 1798716393823388, 'F-pVpHXImn92gWPdWo2sAdrcWCnSltIfQhCDp03irmY', 'W3s_RD9sC2rl8-H9MgifEViC0Xj-rFktHR6297-2Bgs');
INSERT INTO audit_chain VALUES (22, 'event', '01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0966-7419-8c46-055d50feaced', 1798716393828549, 'jS4DC1FLTZkRj8wZHyJ-QUC4NWgTawh4_RmaayJXW7Q', 'g6aOy66eOBrkKfSRl4C07HOPyXupRUz6wcIkRN6n_J0', 1798716393840573, 'W3s_RD9sC2rl8-H9MgifEViC0Xj-rFktHR6297-2Bgs', 'VlXeHCywrMHpZHfNcXWZ5fhSoyIcWhTP_O7hwmGpr9k');
INSERT INTO audit_head VALUES (1, '{"position":22,"hash":"VlXeHCywrMHpZHfNcXWZ5fhSoyIcWhTP_O7hwmGpr9k","eventId":"01a2cbda-0966-7419-8c46-055d50feaced","signedAt":"2026-12-31T11:26:33.840634Z","publicKey":"hgFrFL5HaGq2BBQNMioDBaAoTOBD8n0S8bjf78RfoRc","signature":"uM4_MMY8XkCvMACzAMC2eW2T8CDN97iFOdB3grYu9cCobs3dfZ8xLHWPOeZ0aWlPeU8aPIH2dgVCIIjry-srCg"}');
INSERT INTO audit_reads VALUES ('00000000-0000-0000-0000-000000000000', 1, '01a2cbda-061c-74c0-a204-51ade35e158d', 1798716392989161, 'area_list', '53490590-0d07-431b-b022-f4c34c265f0e', NULL, 'areaway-cli', '{}', '{}');
INSERT INTO audit_reads VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', 2, '01a2cbda-092f-7095-8770-c69c0b5f2a19', 1798716393776054, 'list_envelope_query', '53490590-0d07-431b-b022-f4c34c265f0e', NULL, 'areaway-cli', '{"where":{"documentId":"01a2cbda-076d-710b-ba80-8e8e4ac252dd"}}', '{"envelope":["01a2cbda-0804-761a-adf2-dec6eaffab00"]}');
INSERT INTO audit_read_count VALUES (1, 2);
INSERT INTO data_keys VALUES ('01a2cbda035d73489fb6e1fc76ebd633', 'K-RweW8CmRavVgKgWzEtGGpNMEdgtcsGdzkh6U8E7vqQ_RLdVN3hNFgk41E6yrX4spjOxVXhfUAl5AXpV7RkPlnRXL-9-MM', 0);
INSERT INTO secret_versions VALUES ('sign-in', 'sign-in', 'encrypted:01a2cbda035d73489fb6e1fc76ebd633:gpqSnqYS3cUneBIvP9GJtT0XW2SKMRciKj49bhh2LiqTDDXKENvfeigBmIpVKXI-9O3Uadg5LAsPI8lyH5uaNymHwtBFLvM', NULL, NULL);
INSERT INTO secret_versions VALUES ('server', 'server', 'encrypted:01a2cbda035d73489fb6e1fc76ebd633:YUm5jViU3gIEhCrLV2OVDkViqpOPm-LpK7AzapVzYhmwhZxVeamHowxT25xFRIFlv3eUUUJJul6EhwrDi4BGdC9mpZhZLo8', NULL, NULL);
INSERT INTO secret_versions VALUES ('upstreams', 'upstreams', 'encrypted:01a2cbda035d73489fb6e1fc76ebd633:C9nmoHx2Ge_s90cNdfQhJeAViTL79v2rvnvDMUSQdzFmaRpsBi9hezvQR2VRZTL8GiprVBK-3eGSZ8BdTf1NyUglP3CoGgE', NULL, NULL);
INSERT INTO access_stamps VALUES (0, 7051417373203233060);
INSERT INTO contacts VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0654-756f-982a-13da1a7763a9', 1798716393043564, 1798716393043564, 'Dana Reyes', 'dana reyes', 'dana@throwaway.example', 'dana@throwaway.example', 'person', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO contacts VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-077b-70b6-9801-0e9ba73edf29', 1798716393338669, 1798716393338669, 'Farah Aziz', 'farah aziz', 'farah@throwaway.example', 'farah@throwaway.example', 'person', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO contacts VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-089d-7196-8e73-24a9dccaa625', 1798716393629329, 1798716393629329, 'Emil Novak', 'emil novak', 'emil@throwaway.example', 'emil@throwaway.example', 'person', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO contacts VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0965-70ea-994b-e016fb450b51', 1798716393828549, 1798716393828549, 'Written once', 'written once', NULL, NULL, 'person', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO oauth_keys VALUES ('f0add5c365504d5c97c027f367529ded', 'encrypted:01a2cbda035d73489fb6e1fc76ebd633:sQKclcn4lPlCACNDAVebnM_ugGX2JR55ZEJChahDh83qAMbVIqexT6tbUYNLyliQSXn10WorJmngpBDn0T-r8Mj3yCW-8w35mF309FTNgD5k4tdTTLuoDgBvTMyE8K8j6T61110QzYju4gapHrHrTV5FNZPCGFfStzuTak1dD3HWXiskz_JjwwY5eKoce0f9DvSBWH-4fguKG0bLu0JW7Q5-ivcGSySFqBiS8Rrr1ek8r9nUJQsgKqcKZ3AQzZCTtra9nevRxJMToxTXvEc6Kn2yp_o', 1798716272331574, 1798802972639274);
INSERT INTO oauth_clients VALUES ('', 'acd04b86-52c5-4b6f-9297-52e0679aeb23', 'Throwaway assistant', '["http://127.0.0.1:7/callback"]', 'nFj_WS_3WiUwMf33-30n2pfqdSHrny_u18HvUtzQ5ps', NULL);
INSERT INTO oauth_passwords VALUES ('53490590-0d07-431b-b022-f4c34c265f0e', '$argon2id$v=19$m=19456,t=2,p=1$M6Zs2s+oE2WmkksUDjhGZw$vIIYGIELfH3kGwDYwtT8DmJCN1drgh9igXKcC0LxT38');
INSERT INTO oauth_sessions VALUES ('n2yrfDS0n07HAnb3KmwPgE5hI0Pa5D91V2NvToVAmXc', '53490590-0d07-431b-b022-f4c34c265f0e', NULL, 1798745192944514);
INSERT INTO oauth_grants VALUES ('554b1169-6a86-495c-9159-a1091ee7c287', '53490590-0d07-431b-b022-f4c34c265f0e', 'acd04b86-52c5-4b6f-9297-52e0679aeb23', 'Throwaway assistant', 'http://127.0.0.1:7/callback', 'mcp:read mcp:write approvals:decide areas:admin audit:read signatures:send', 'qBtVmEXd6sVlaECeU-EGLwBSpG3aflzmzVM6wIoZ7Wk', 'wYeTkzk6VN3OOIW55xUJ3EWrMWbEjuYEUQaD7zf5qIw', 'EkPrvlgu0AOE993Yn_81MhAtz9ghqlh3B5Df_0qGXG8', NULL, 1798716392963248, 1798716392973868, 1801308392973868);
INSERT INTO oauth_throttles VALUES ('UkUX9ZaYPwavrnazCSvor3WvWoO5s0FhOZ-4SiDyzVI', 1, 1798716452855833);
INSERT INTO oauth_tokens VALUES ('01a2cbda-04bf-70bd-8730-7450a91672fd', '53490590-0d07-431b-b022-f4c34c265f0e', 'Unnamed token', 'approvals:decide areas:admin audit:read mcp:read mcp:write signatures:send', 1, 1798802792639274);
INSERT INTO oauth_turns VALUES ('UyotzLa2Lx_Wa0UdOAHww_NjPetOABd4RMyosFnBVc8', 1798716383, 1798716422903910);
INSERT INTO search_pages VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0648-7231-b176-e109570bd439', 1, 'Mailed lease lasts for a year.', NULL);
INSERT INTO search_pages VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0770-76f0-bf01-3a313efe1e64', 1, 'Voided lease lasts for a year.', NULL);
INSERT INTO search_pages VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0893-70af-8c23-9226e679bd3f', 1, 'Queued lease lasts for a year.', NULL);
INSERT INTO search_entries VALUES (1, '01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0645-77be-a4f8-5744691bd017');
INSERT INTO search_entries VALUES (2, '01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-076d-710b-ba80-8e8e4ac252dd');
INSERT INTO search_entries VALUES (3, '01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0891-763f-97d9-734d1eaf30a7');
REPLACE INTO search_tokens_data VALUES (1, X'032D');
REPLACE INTO search_tokens_data VALUES (10, X'00000000FF0000010103030003010101010100000102010102020000010301010303000001');
REPLACE INTO search_tokens_data VALUES (137438953473, X'0000009512306278626D6669756F703135353831303035010A083437333334383839010A083835303337626533010A086135383532666138010A086332643634333039010A086530396534396435010B0734333836653531010906746C65617365010A066D61696C65640109027761010A03666F72010A056C61737473010B0465617365010A066D61696C6564010A04796561720104140B0B0B0B0B0A09090506080709');
REPLACE INTO search_tokens_data VALUES (274877906945, X'0000009512306278626D6669756F703033633436643938020A083633613238643363020A083834363835323538020B0735303337626533020A086135383532666138020A086332643634333039020A086530396534396435020906746C65617365020A06766F696465640209027761020A03666F72020A056C61737473020B0465617365020A06766F69646564020A04796561720204140B0B0A0B0B0B09090506080709');
REPLACE INTO search_tokens_data VALUES (412316860417, X'0000009512306278626D6669756F703139356366656436030B0763373563356261030A083835303337626533030A086135383532666138030A086332643634333039030A086530396534396435030A086633306563613461030906746C65617365030A067175657565640309027761030A03666F72030A056C61737473030B0465617365030A06717565756564030A04796561720304140A0B0B0B0B0B09090506080709');
REPLACE INTO search_tokens_idx VALUES (1, X'', 2);
REPLACE INTO search_tokens_idx VALUES (2, X'', 2);
REPLACE INTO search_tokens_idx VALUES (3, X'', 2);
REPLACE INTO search_tokens_docsize VALUES (1, X'0F', 1);
REPLACE INTO search_tokens_docsize VALUES (2, X'0F', 2);
REPLACE INTO search_tokens_docsize VALUES (3, X'0F', 3);
REPLACE INTO search_tokens_config VALUES ('version', 4);
INSERT INTO uploads VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-062b-7072-af46-01059df7a3e3', 1798716393002818, 1798716393028641, '53490590-0d07-431b-b022-f4c34c265f0e', 'contract.pdf', '01a2cbda-0628-76ac-9938-9ccd7d8e01e8', 605, '4e33fbdc8fca91c4114d13a997161a39a9967afe3945517965bb074bb9f5191c', 1, NULL);
INSERT INTO uploads VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0756-77aa-87d0-d70e4c45f6fc', 1798716393302189, 1798716393325202, '53490590-0d07-431b-b022-f4c34c265f0e', 'contract.pdf', '01a2cbda-0753-7324-a54f-c3f83013775d', 605, '915ef35e288ba7632cc8782e08ba5d3b16c69323f492c1b5a711ae0ef99a7dc8', 1, NULL);
INSERT INTO uploads VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-087b-744d-a74a-a7ad68c51d3a', 1798716393594366, 1798716393616482, '53490590-0d07-431b-b022-f4c34c265f0e', 'contract.pdf', '01a2cbda-0878-7060-9041-3e50786725ce', 605, '4c7cb18a5e0ec39c71d824c669e6742ff782e37c280710d74d9b296bdf62e5d3', 1, NULL);
INSERT INTO uploads VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0945-755f-9c09-80510e1fd205', 1798716393795987, 1798716393795987, '53490590-0d07-431b-b022-f4c34c265f0e', 'late.txt', NULL, NULL, NULL, 0, NULL);
INSERT INTO uploads VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0951-7219-94a9-d569dd2efcab', 1798716393809115, 1798716393809115, '53490590-0d07-431b-b022-f4c34c265f0e', 'early.txt', '01a2cbda-094f-7687-936a-9de6f2e93b3c', 14, 'de2b53fdcfad1ef83ce7d8a7dab36b5f516b014ac749ca9c91652cc02db233d8', 0, NULL);
INSERT INTO documents VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0645-77be-a4f8-5744691bd017', 1798716393028641, 1798716393028641, 'Mailed lease', 'mailed lease', NULL, NULL, 1, 0);
INSERT INTO documents VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-076d-710b-ba80-8e8e4ac252dd', 1798716393325202, 1798716393325202, 'Voided lease', 'voided lease', NULL, NULL, 1, 0);
INSERT INTO documents VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0891-763f-97d9-734d1eaf30a7', 1798716393616482, 1798716393616482, 'Queued lease', 'queued lease', NULL, NULL, 1, 0);
INSERT INTO document_versions VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0648-7231-b176-e109570bd439', 1798716393028641, 1798716393028641, '01a2cbda-0645-77be-a4f8-5744691bd017', 1, 'contract.pdf', 'contract.pdf', 'pdf', 605, '4e33fbdc8fca91c4114d13a997161a39a9967afe3945517965bb074bb9f5191c', '4e33fbdc8fca91c4114d13a997161a39a9967afe3945517965bb074bb9f5191c', 1, NULL, 0, '53490590-0d07-431b-b022-f4c34c265f0e', NULL, NULL, '01a2cbda-0628-76ac-9938-9ccd7d8e01e8', '{"warnings":[],"hasGaps":false,"recognised":[],"awaitsRecognition":false}', NULL);
INSERT INTO document_versions VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0770-76f0-bf01-3a313efe1e64', 1798716393325202, 1798716393325202, '01a2cbda-076d-710b-ba80-8e8e4ac252dd', 1, 'contract.pdf', 'contract.pdf', 'pdf', 605, '915ef35e288ba7632cc8782e08ba5d3b16c69323f492c1b5a711ae0ef99a7dc8', '915ef35e288ba7632cc8782e08ba5d3b16c69323f492c1b5a711ae0ef99a7dc8', 1, NULL, 0, '53490590-0d07-431b-b022-f4c34c265f0e', NULL, NULL, '01a2cbda-0753-7324-a54f-c3f83013775d', '{"warnings":[],"hasGaps":false,"recognised":[],"awaitsRecognition":false}', NULL);
INSERT INTO document_versions VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0893-70af-8c23-9226e679bd3f', 1798716393616482, 1798716393616482, '01a2cbda-0891-763f-97d9-734d1eaf30a7', 1, 'contract.pdf', 'contract.pdf', 'pdf', 605, '4c7cb18a5e0ec39c71d824c669e6742ff782e37c280710d74d9b296bdf62e5d3', '4c7cb18a5e0ec39c71d824c669e6742ff782e37c280710d74d9b296bdf62e5d3', 1, NULL, 0, '53490590-0d07-431b-b022-f4c34c265f0e', NULL, NULL, '01a2cbda-0878-7060-9041-3e50786725ce', '{"warnings":[],"hasGaps":false,"recognised":[],"awaitsRecognition":false}', NULL);
INSERT INTO envelopes VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-06db-714b-8264-77c7bd0eb44c', 1798716393173840, 1798716393173840, '01a2cbda-0645-77be-a4f8-5744691bd017', NULL, '01a2cbda-0648-7231-b176-e109570bd439', NULL, 'pending', 'sequential', '53490590-0d07-431b-b022-f4c34c265f0e', NULL, 1798716393173840, 1801308393173840, NULL, NULL, 'Mailed lease', 'mailed lease', NULL, NULL, NULL);
INSERT INTO envelopes VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0804-761a-adf2-dec6eaffab00', 1798716393466535, 1798716393781766, '01a2cbda-076d-710b-ba80-8e8e4ac252dd', NULL, '01a2cbda-0770-76f0-bf01-3a313efe1e64', NULL, 'voided', 'sequential', '53490590-0d07-431b-b022-f4c34c265f0e', NULL, 1798716393781766, 1801308393466535, NULL, 'Sent by mistake.', 'Voided lease', 'voided lease', NULL, NULL, NULL);
INSERT INTO envelopes VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0923-7289-b988-fdae12ec5dd8', 1798716393755152, 1798716393755152, '01a2cbda-0891-763f-97d9-734d1eaf30a7', NULL, '01a2cbda-0893-70af-8c23-9226e679bd3f', NULL, 'pending', 'sequential', '53490590-0d07-431b-b022-f4c34c265f0e', NULL, 1798716393755152, 1801308393755152, NULL, NULL, 'Queued lease', 'queued lease', NULL, NULL, NULL);
INSERT INTO signers VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-06dd-70df-bb9f-df2b123689db', 1798716393173840, 1798716393199577, '01a2cbda-06db-714b-8264-77c7bd0eb44c', '01a2cbda-0654-756f-982a-13da1a7763a9', 1, 'Dana Reyes', 'dana reyes', 'dana@throwaway.example', 'dana@throwaway.example', 'pending', 1798716393199577, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL);
INSERT INTO signers VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0806-71c2-a6fd-483cfdd58e3d', 1798716393466535, 1798716393781766, '01a2cbda-0804-761a-adf2-dec6eaffab00', '01a2cbda-077b-70b6-9801-0e9ba73edf29', 1, 'Farah Aziz', 'farah aziz', 'farah@throwaway.example', 'farah@throwaway.example', 'skipped', 1798716393490123, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, NULL);
INSERT INTO signers VALUES ('01a2cbda-0400-77d7-9e42-77a5cbf97833', '01a2cbda-0925-7139-8cb0-2f7709e188ba', 1798716393755152, 1798716393755152, '01a2cbda-0923-7289-b988-fdae12ec5dd8', '01a2cbda-089d-7196-8e73-24a9dccaa625', 1, 'Emil Novak', 'emil novak', 'emil@throwaway.example', 'emil@throwaway.example', 'pending', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
CREATE TRIGGER users_access_delete AFTER DELETE ON users
BEGIN UPDATE access_stamps SET stamp = random(); END;
CREATE TRIGGER users_access_update AFTER UPDATE ON users
WHEN OLD.id IS NOT NEW.id
    OR OLD.email IS NOT NEW.email
    OR OLD.name IS NOT NEW.name
    OR OLD.disabled IS NOT NEW.disabled
    OR OLD.tokens_from IS NOT NEW.tokens_from
    OR OLD.attributes IS NOT NEW.attributes
    OR OLD.operator_role IS NOT NEW.operator_role
    OR OLD.operator_groups IS NOT NEW.operator_groups
BEGIN UPDATE access_stamps SET stamp = random(); END;
CREATE TRIGGER identities_access_delete AFTER DELETE ON identities
BEGIN UPDATE access_stamps SET stamp = random(); END;
CREATE TRIGGER identities_access_update AFTER UPDATE ON identities
WHEN OLD.issuer IS NOT NEW.issuer
    OR OLD.subject IS NOT NEW.subject
    OR OLD.user_id IS NOT NEW.user_id
    OR OLD.claims_digest IS NOT NEW.claims_digest
    OR OLD.issued_at IS NOT NEW.issued_at
BEGIN UPDATE access_stamps SET stamp = random(); END;
CREATE TRIGGER members_access_insert AFTER INSERT ON members
BEGIN UPDATE access_stamps SET stamp = random(); END;
CREATE TRIGGER members_access_delete AFTER DELETE ON members
BEGIN UPDATE access_stamps SET stamp = random(); END;
CREATE TRIGGER members_access_update AFTER UPDATE ON members
WHEN OLD.area_id IS NOT NEW.area_id
    OR OLD.user_id IS NOT NEW.user_id
    OR OLD.role IS NOT NEW.role
    OR OLD.status IS NOT NEW.status
    OR OLD.expires_at IS NOT NEW.expires_at
BEGIN UPDATE access_stamps SET stamp = random(); END;
CREATE TRIGGER blocked_clients_access_insert AFTER INSERT ON blocked_clients
BEGIN UPDATE access_stamps SET stamp = random(); END;
CREATE TRIGGER blocked_clients_access_delete AFTER DELETE ON blocked_clients
BEGIN UPDATE access_stamps SET stamp = random(); END;
CREATE TRIGGER blocked_clients_access_update AFTER UPDATE ON blocked_clients
WHEN OLD.client_id IS NOT NEW.client_id
BEGIN UPDATE access_stamps SET stamp = random(); END;
CREATE TRIGGER tool_switch_stamps_access_insert AFTER INSERT ON tool_switch_stamps
BEGIN UPDATE access_stamps SET stamp = random(); END;
CREATE TRIGGER tool_switch_stamps_access_delete AFTER DELETE ON tool_switch_stamps
BEGIN UPDATE access_stamps SET stamp = random(); END;
CREATE TRIGGER tool_switch_stamps_access_update AFTER UPDATE ON tool_switch_stamps
WHEN OLD.id IS NOT NEW.id
    OR OLD.stamp IS NOT NEW.stamp
BEGIN UPDATE access_stamps SET stamp = random(); END;
CREATE TRIGGER users_access_replace BEFORE INSERT ON users
WHEN EXISTS (SELECT 1 FROM users WHERE id = NEW.id OR email = NEW.email)
BEGIN UPDATE access_stamps SET stamp = random(); END;
CREATE TRIGGER identities_access_replace BEFORE INSERT ON identities
WHEN EXISTS (SELECT 1 FROM identities WHERE issuer = NEW.issuer AND subject = NEW.subject)
BEGIN UPDATE access_stamps SET stamp = random(); END;
CREATE TRIGGER oauth_keys_access_delete AFTER DELETE ON oauth_keys
BEGIN UPDATE access_stamps SET stamp = random(); END;
CREATE TRIGGER oauth_keys_access_update AFTER UPDATE ON oauth_keys
WHEN OLD.id IS NOT NEW.id
BEGIN UPDATE access_stamps SET stamp = random(); END;
CREATE TRIGGER oauth_grants_access_delete AFTER DELETE ON oauth_grants
BEGIN UPDATE access_stamps SET stamp = random(); END;
CREATE TRIGGER oauth_grants_access_update AFTER UPDATE ON oauth_grants
WHEN OLD.id IS NOT NEW.id
    OR OLD.user_id IS NOT NEW.user_id
    OR OLD.client_id IS NOT NEW.client_id
BEGIN UPDATE access_stamps SET stamp = random(); END;
CREATE TRIGGER oauth_tokens_access_delete AFTER DELETE ON oauth_tokens
BEGIN UPDATE access_stamps SET stamp = random(); END;
CREATE TRIGGER oauth_tokens_access_update AFTER UPDATE ON oauth_tokens
WHEN OLD.id IS NOT NEW.id
BEGIN UPDATE access_stamps SET stamp = random(); END;

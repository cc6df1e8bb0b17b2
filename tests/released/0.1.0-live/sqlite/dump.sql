-- An installation in mid-work. Its keys and passwords are throwaway, and protect nothing.
PRAGMA defer_foreign_keys = ON;
CREATE TABLE schema_migrations (
            owner TEXT NOT NULL, name TEXT NOT NULL, checksum TEXT NOT NULL,
            PRIMARY KEY (owner, name));
CREATE TABLE installation (name TEXT PRIMARY KEY, value TEXT NOT NULL);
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
) STRICT;
CREATE INDEX links_subject_idx ON links (area_id, subject);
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
    "internal_notes_fold" TEXT,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "company_id") REFERENCES "contacts" (area_id, id)
) STRICT;
CREATE INDEX contacts_name_idx ON "contacts" (area_id, "name_fold", id);
CREATE UNIQUE INDEX contacts_email_key ON "contacts" (area_id, "email_fold");
CREATE INDEX contacts_company_id_idx ON "contacts" (area_id, "company_id", id);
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
CREATE TABLE search_pages (
    area_id TEXT NOT NULL REFERENCES areas (id),
    text_id TEXT NOT NULL,
    page INTEGER NOT NULL,
    body TEXT NOT NULL,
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
    "claimed" INTEGER NOT NULL,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY ("author_id") REFERENCES "users" (id)
) STRICT;
CREATE TABLE "workflows" (
    "area_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "name_fold" TEXT NOT NULL,
    "description" TEXT,
    "approval_tiers" TEXT,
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
    "closed" INTEGER NOT NULL,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "workflow_id") REFERENCES "workflows" (area_id, id)
) STRICT;
CREATE INDEX stages_workflow_id_idx ON "stages" (area_id, "workflow_id", id);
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
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "workflow_id") REFERENCES "workflows" (area_id, id),
    FOREIGN KEY (area_id, "stage_id") REFERENCES "stages" (area_id, id),
    FOREIGN KEY (area_id, "counterparty_id") REFERENCES "contacts" (area_id, id),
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
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "card_id") REFERENCES "cards" (area_id, id),
    FOREIGN KEY ("user_id") REFERENCES "users" (id)
) STRICT;
CREATE INDEX card_participants_card_id_idx ON "card_participants" (area_id, "card_id", id);
CREATE INDEX cards_inbox_idx ON "cards" (area_id, "assignee_id", "stage_entered_at", id);
CREATE UNIQUE INDEX card_participants_key ON "card_participants" (area_id, "user_id", "card_id");
CREATE TABLE "documents" (
    "area_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "title" TEXT NOT NULL,
    "title_fold" TEXT NOT NULL,
    "folder_id" TEXT,
    "card_id" TEXT,
    "latest_version" INTEGER NOT NULL,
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
    "file" TEXT,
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
    "file" TEXT NOT NULL,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id)
) STRICT;
CREATE UNIQUE INDEX kept_files_version_id_key ON "kept_files" (area_id, "version_id");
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
    "reason" TEXT,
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
    "comment" TEXT,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "approval_id") REFERENCES "approvals" (area_id, id),
    FOREIGN KEY ("approver_id") REFERENCES "users" (id)
) STRICT;
CREATE INDEX approval_steps_approval_id_idx ON "approval_steps" (area_id, "approval_id", id);
CREATE INDEX approval_steps_approver_id_idx ON "approval_steps" (area_id, "approver_id", id);
CREATE INDEX approval_steps_open_idx ON "approval_steps" (area_id, "approver_id", "status", "asked_at", id);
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
    "void_reason" TEXT,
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
CREATE TABLE "signers" (
    "area_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "envelope_id" TEXT NOT NULL,
    "contact_id" TEXT NOT NULL,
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
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "envelope_id") REFERENCES "envelopes" (area_id, id),
    FOREIGN KEY (area_id, "contact_id") REFERENCES "contacts" (area_id, id)
) STRICT;
CREATE INDEX signers_envelope_id_idx ON "signers" (area_id, "envelope_id", id);
CREATE INDEX signers_contact_id_idx ON "signers" (area_id, "contact_id", id);
CREATE INDEX envelopes_idle_idx ON "envelopes" (area_id, "status", "last_activity_at", id);
INSERT INTO schema_migrations VALUES ('cli', '0001_installation', '889306d641952cdf5423a870713024345ed4d90d6ddbd0897d84ef936d497b07');
INSERT INTO schema_migrations VALUES ('core', '0001_core', 'ebd9942ff7e2705db0218ba7fa524706d13ad8393d0d0b2b67e58801f5bf8629');
INSERT INTO schema_migrations VALUES ('contacts', '0001_contacts', 'ee3448bba80e7a449e090e0e5ea14dfde107c3635959db9535a75f4e2113f81d');
INSERT INTO schema_migrations VALUES ('folders', '0001_folders', 'a0f30d4ce38565c5b9f1cef0ab86db95425088eec3d5cf984194b99c5d95abb4');
INSERT INTO schema_migrations VALUES ('oauth', '0001_sign_in', '073bbc1e925768fd238efafb084abb730afb99a95041cf22e6e9d656c99de232');
INSERT INTO schema_migrations VALUES ('search', '0001_search', '05e830a946b04de04203ac522768ec32b733b3e9241929fdbcdf00aa463c8298');
INSERT INTO schema_migrations VALUES ('uploads', '0001_uploads', '6e1c7cf7c514277b940e2c5a6d63de50d38a43f01861549a8430d1c713599d14');
INSERT INTO schema_migrations VALUES ('workflows', '0001_workflows', '2d282285f7ebcf2d5d2bcca78855ddf8501d8d417b2c366bf11f4db29b8b947f');
INSERT INTO schema_migrations VALUES ('cards', '0001_cards', '30ea4dc2cbf26c994062f4a419239a48e994e447fdbff494ec03742cd00ab05a');
INSERT INTO schema_migrations VALUES ('documents', '0001_documents', 'affa4075a0072b9f9b5f99bb6017987bb9df80dc6cd846bb82b16d937b1a683a');
INSERT INTO schema_migrations VALUES ('approvals', '0001_approvals', '4fd2ee0fad8410b283243d397976af0caf9668c5eed8afc71d4073c38f24e52a');
INSERT INTO schema_migrations VALUES ('extraction', '0001_extraction', '5339c6cd04cc2c8cb58f14961f215205d7de60a76550bad6b9a274f714ed2bd7');
INSERT INTO schema_migrations VALUES ('forms', '0001_forms', '70a616f8de090eff6ff3323d7fa0e8ec4b0fd9403c28795933cef03ab2077b7c');
INSERT INTO schema_migrations VALUES ('reviews', '0001_reviews', '036787848df37b1aab9c2ec6cbfdcaf5bf4e0b477324667aee065da9a95a733d');
INSERT INTO schema_migrations VALUES ('signatures', '0001_signatures', '0c79b7e08d99cfe2e03507ca943c294fbf9b8df294a912041306fb15876ff215');
INSERT INTO installation VALUES ('address', '{"listen":"127.0.0.1:0","public_url":"https://throwaway.example","base_path":"/api/mcp","issuer":null}');
INSERT INTO users VALUES ('63216b80-00a0-42b2-9636-8dbfb8b35255', 'ada@throwaway.example', 'Ada Okafor', 0, 1798703587104103);
INSERT INTO areas VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', 'Throwaway');
INSERT INTO members VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a049-7788-9931-ade9e1b011f4', 1798703587401021, 1798703587401021, '63216b80-00a0-42b2-9636-8dbfb8b35255', 'Ada Okafor', 'ada okafor', 'ada@throwaway.example', 'ada@throwaway.example', NULL, NULL, 'admin', 'active', NULL, NULL);
INSERT INTO audit_events VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a049-7788-9931-adeb08760993', 1798703587401021, 1798703587401021, 'operator.member', 'operator.member', NULL, 'The operator', 'the operator', NULL, NULL, 'done', '01a2cb16-a049-7788-9931-adea4126b6ae', '[{"table":"members","id":"01a2cb16-a049-7788-9931-ade9e1b011f4","cause":"unrestricted","before":null,"after":{"created_at":{"timestamp":"2026-12-31T07:53:07.401021Z"},"email":{"text":"ada@throwaway.example"},"id":{"uuid":"01a2cb16-a049-7788-9931-ade9e1b011f4"},"name":{"text":"Ada Okafor"},"role":{"text":"admin"},"status":{"text":"active"},"updated_at":{"timestamp":"2026-12-31T07:53:07.401021Z"},"user_id":{"uuid":"63216b80-00a0-42b2-9636-8dbfb8b35255"}}}]');
INSERT INTO audit_events VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a441-73c4-a5bb-18d847c07e33', 1798703588411779, 1798703588411779, 'upload_inline', 'upload_inline', '63216b80-00a0-42b2-9636-8dbfb8b35255', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cb16-a431-7744-90c6-c9d115ae5f73', '[{"table":"uploads","id":"01a2cb16-a43c-757b-a2cd-01e92f4cc609","cause":"caller","before":null,"after":{"author_id":{"uuid":"63216b80-00a0-42b2-9636-8dbfb8b35255"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T07:53:08.411779Z"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cb16-a43c-757b-a2cd-01e92f4cc609"},"updated_at":{"timestamp":"2026-12-31T07:53:08.411779Z"}}},{"table":"uploads","id":"01a2cb16-a43c-757b-a2cd-01e92f4cc609","cause":"caller","before":{"author_id":{"uuid":"63216b80-00a0-42b2-9636-8dbfb8b35255"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T07:53:08.411779Z"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cb16-a43c-757b-a2cd-01e92f4cc609"},"updated_at":{"timestamp":"2026-12-31T07:53:08.411779Z"}},"after":{"author_id":{"uuid":"63216b80-00a0-42b2-9636-8dbfb8b35255"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T07:53:08.411779Z"},"file":{"uuid":"01a2cb16-a439-7335-b90b-b81c55727f10"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cb16-a43c-757b-a2cd-01e92f4cc609"},"sha256":{"text":"4e33fbdc8fca91c4114d13a997161a39a9967afe3945517965bb074bb9f5191c"},"size":{"int":605},"updated_at":{"timestamp":"2026-12-31T07:53:08.411779Z"}}}]');
INSERT INTO audit_events VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a484-728c-8012-8a25c5d3a72b', 1798703588478133, 1798703588478133, 'document_create', 'document_create', '63216b80-00a0-42b2-9636-8dbfb8b35255', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cb16-a45b-7255-87dc-dfd677161efa', '[{"table":"documents","id":"01a2cb16-a47e-7219-99c3-e767ad66b402","cause":"caller","before":null,"after":{"created_at":{"timestamp":"2026-12-31T07:53:08.478133Z"},"id":{"uuid":"01a2cb16-a47e-7219-99c3-e767ad66b402"},"latest_version":{"int":1},"title":{"text":"Mailed lease"},"updated_at":{"timestamp":"2026-12-31T07:53:08.478133Z"}}},{"table":"uploads","id":"01a2cb16-a43c-757b-a2cd-01e92f4cc609","cause":"caller","before":{"author_id":{"uuid":"63216b80-00a0-42b2-9636-8dbfb8b35255"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T07:53:08.411779Z"},"file":{"uuid":"01a2cb16-a439-7335-b90b-b81c55727f10"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cb16-a43c-757b-a2cd-01e92f4cc609"},"sha256":{"text":"4e33fbdc8fca91c4114d13a997161a39a9967afe3945517965bb074bb9f5191c"},"size":{"int":605},"updated_at":{"timestamp":"2026-12-31T07:53:08.411779Z"}},"after":{"author_id":{"uuid":"63216b80-00a0-42b2-9636-8dbfb8b35255"},"claimed":{"bool":true},"created_at":{"timestamp":"2026-12-31T07:53:08.411779Z"},"file":{"uuid":"01a2cb16-a439-7335-b90b-b81c55727f10"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cb16-a43c-757b-a2cd-01e92f4cc609"},"sha256":{"text":"4e33fbdc8fca91c4114d13a997161a39a9967afe3945517965bb074bb9f5191c"},"size":{"int":605},"updated_at":{"timestamp":"2026-12-31T07:53:08.478133Z"}}},{"table":"document_versions","id":"01a2cb16-a481-73ab-8264-d807c0e4ce59","cause":"unrestricted","before":null,"after":{"added_by_id":{"uuid":"63216b80-00a0-42b2-9636-8dbfb8b35255"},"created_at":{"timestamp":"2026-12-31T07:53:08.478133Z"},"document_id":{"uuid":"01a2cb16-a47e-7219-99c3-e767ad66b402"},"file":{"uuid":"01a2cb16-a439-7335-b90b-b81c55727f10"},"file_name":{"text":"contract.pdf"},"format":{"text":"pdf"},"id":{"uuid":"01a2cb16-a481-73ab-8264-d807c0e4ce59"},"number":{"int":1},"page_count":{"int":1},"sha256":{"text":"4e33fbdc8fca91c4114d13a997161a39a9967afe3945517965bb074bb9f5191c"},"signed_copy":{"bool":false},"size":{"int":605},"updated_at":{"timestamp":"2026-12-31T07:53:08.478133Z"}}}]');
INSERT INTO audit_events VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a49e-7021-96ce-a74a311223c3', 1798703588508209, 1798703588508209, 'list_contact_create', 'list_contact_create', '63216b80-00a0-42b2-9636-8dbfb8b35255', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cb16-a495-73b6-8b78-55995617f05a', '[{"table":"contacts","id":"01a2cb16-a49d-71b0-99d7-2884549956b4","cause":"caller","before":null,"after":{"created_at":{"timestamp":"2026-12-31T07:53:08.508209Z"},"email":{"text":"dana@throwaway.example"},"id":{"uuid":"01a2cb16-a49d-71b0-99d7-2884549956b4"},"kind":{"text":"person"},"name":{"text":"Dana Reyes"},"updated_at":{"timestamp":"2026-12-31T07:53:08.508209Z"}}}]');
INSERT INTO audit_events VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a508-7522-b638-8d603670daaa', 1798703588596921, 1798703588596921, 'signature_send', 'signature_send', '63216b80-00a0-42b2-9636-8dbfb8b35255', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cb16-a4af-76fa-8f80-26a0537ba697', '[{"table":"envelopes","id":"01a2cb16-a4f9-74ee-b0aa-7c63dce8ce0e","cause":"unrestricted","before":null,"after":{"created_at":{"timestamp":"2026-12-31T07:53:08.596921Z"},"document_id":{"uuid":"01a2cb16-a47e-7219-99c3-e767ad66b402"},"expires_at":{"timestamp":"2027-01-30T07:53:08.596921Z"},"id":{"uuid":"01a2cb16-a4f9-74ee-b0aa-7c63dce8ce0e"},"last_activity_at":{"timestamp":"2026-12-31T07:53:08.596921Z"},"order":{"text":"sequential"},"sender_id":{"uuid":"63216b80-00a0-42b2-9636-8dbfb8b35255"},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T07:53:08.596921Z"},"version_id":{"uuid":"01a2cb16-a481-73ab-8264-d807c0e4ce59"}}},{"table":"signers","id":"01a2cb16-a4ff-72b9-9e4b-10c38f458ea5","cause":"unrestricted","before":null,"after":{"contact_id":{"uuid":"01a2cb16-a49d-71b0-99d7-2884549956b4"},"created_at":{"timestamp":"2026-12-31T07:53:08.596921Z"},"email":{"text":"dana@throwaway.example"},"envelope_id":{"uuid":"01a2cb16-a4f9-74ee-b0aa-7c63dce8ce0e"},"id":{"uuid":"01a2cb16-a4ff-72b9-9e4b-10c38f458ea5"},"name":{"text":"Dana Reyes"},"position":{"int":1},"status":{"text":"waiting"},"updated_at":{"timestamp":"2026-12-31T07:53:08.596921Z"}}},{"table":"signers","id":"01a2cb16-a4ff-72b9-9e4b-10c38f458ea5","cause":"unrestricted","before":{"contact_id":{"uuid":"01a2cb16-a49d-71b0-99d7-2884549956b4"},"created_at":{"timestamp":"2026-12-31T07:53:08.596921Z"},"email":{"text":"dana@throwaway.example"},"envelope_id":{"uuid":"01a2cb16-a4f9-74ee-b0aa-7c63dce8ce0e"},"id":{"uuid":"01a2cb16-a4ff-72b9-9e4b-10c38f458ea5"},"name":{"text":"Dana Reyes"},"position":{"int":1},"status":{"text":"waiting"},"updated_at":{"timestamp":"2026-12-31T07:53:08.596921Z"}},"after":{"contact_id":{"uuid":"01a2cb16-a49d-71b0-99d7-2884549956b4"},"created_at":{"timestamp":"2026-12-31T07:53:08.596921Z"},"email":{"text":"dana@throwaway.example"},"envelope_id":{"uuid":"01a2cb16-a4f9-74ee-b0aa-7c63dce8ce0e"},"id":{"uuid":"01a2cb16-a4ff-72b9-9e4b-10c38f458ea5"},"name":{"text":"Dana Reyes"},"position":{"int":1},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T07:53:08.596921Z"}}}]');
INSERT INTO audit_events VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a523-70b9-abf3-d51ad1cd8e57', 1798703588635768, 1798703588635768, 'signature_invite', 'signature_invite', '63216b80-00a0-42b2-9636-8dbfb8b35255', 'Ada Okafor', 'ada okafor', NULL, NULL, 'done', '01a2cb16-a514-73c1-87cd-f4d23100cca3', '[{"table":"signers","id":"01a2cb16-a4ff-72b9-9e4b-10c38f458ea5","cause":"caller","before":{"contact_id":{"uuid":"01a2cb16-a49d-71b0-99d7-2884549956b4"},"created_at":{"timestamp":"2026-12-31T07:53:08.596921Z"},"email":{"text":"dana@throwaway.example"},"envelope_id":{"uuid":"01a2cb16-a4f9-74ee-b0aa-7c63dce8ce0e"},"id":{"uuid":"01a2cb16-a4ff-72b9-9e4b-10c38f458ea5"},"name":{"text":"Dana Reyes"},"position":{"int":1},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T07:53:08.596921Z"}},"after":{"contact_id":{"uuid":"01a2cb16-a49d-71b0-99d7-2884549956b4"},"created_at":{"timestamp":"2026-12-31T07:53:08.596921Z"},"email":{"text":"dana@throwaway.example"},"envelope_id":{"uuid":"01a2cb16-a4f9-74ee-b0aa-7c63dce8ce0e"},"id":{"uuid":"01a2cb16-a4ff-72b9-9e4b-10c38f458ea5"},"name":{"text":"Dana Reyes"},"position":{"int":1},"sent_at":{"timestamp":"2026-12-31T07:53:08.635768Z"},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T07:53:08.635768Z"}}}]');
INSERT INTO audit_events VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a597-7367-ba9f-fefaa97a276f', 1798703588745485, 1798703588745485, 'upload_inline', 'upload_inline', '63216b80-00a0-42b2-9636-8dbfb8b35255', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cb16-a582-72c9-8d2e-b7df27795b02', '[{"table":"uploads","id":"01a2cb16-a58a-7708-90da-8c86de0a90b9","cause":"caller","before":null,"after":{"author_id":{"uuid":"63216b80-00a0-42b2-9636-8dbfb8b35255"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T07:53:08.745485Z"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cb16-a58a-7708-90da-8c86de0a90b9"},"updated_at":{"timestamp":"2026-12-31T07:53:08.745485Z"}}},{"table":"uploads","id":"01a2cb16-a58a-7708-90da-8c86de0a90b9","cause":"caller","before":{"author_id":{"uuid":"63216b80-00a0-42b2-9636-8dbfb8b35255"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T07:53:08.745485Z"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cb16-a58a-7708-90da-8c86de0a90b9"},"updated_at":{"timestamp":"2026-12-31T07:53:08.745485Z"}},"after":{"author_id":{"uuid":"63216b80-00a0-42b2-9636-8dbfb8b35255"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T07:53:08.745485Z"},"file":{"uuid":"01a2cb16-a585-753a-8881-11139505fe58"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cb16-a58a-7708-90da-8c86de0a90b9"},"sha256":{"text":"915ef35e288ba7632cc8782e08ba5d3b16c69323f492c1b5a711ae0ef99a7dc8"},"size":{"int":605},"updated_at":{"timestamp":"2026-12-31T07:53:08.745485Z"}}}]');
INSERT INTO audit_events VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a5d8-750b-8e4f-50dd6256751d', 1798703588806690, 1798703588806690, 'document_create', 'document_create', '63216b80-00a0-42b2-9636-8dbfb8b35255', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cb16-a5a5-7158-afb5-c9c60bca40ba', '[{"table":"documents","id":"01a2cb16-a5c7-70b9-b2cf-4d9a735ff4ec","cause":"caller","before":null,"after":{"created_at":{"timestamp":"2026-12-31T07:53:08.80669Z"},"id":{"uuid":"01a2cb16-a5c7-70b9-b2cf-4d9a735ff4ec"},"latest_version":{"int":1},"title":{"text":"Voided lease"},"updated_at":{"timestamp":"2026-12-31T07:53:08.80669Z"}}},{"table":"uploads","id":"01a2cb16-a58a-7708-90da-8c86de0a90b9","cause":"caller","before":{"author_id":{"uuid":"63216b80-00a0-42b2-9636-8dbfb8b35255"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T07:53:08.745485Z"},"file":{"uuid":"01a2cb16-a585-753a-8881-11139505fe58"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cb16-a58a-7708-90da-8c86de0a90b9"},"sha256":{"text":"915ef35e288ba7632cc8782e08ba5d3b16c69323f492c1b5a711ae0ef99a7dc8"},"size":{"int":605},"updated_at":{"timestamp":"2026-12-31T07:53:08.745485Z"}},"after":{"author_id":{"uuid":"63216b80-00a0-42b2-9636-8dbfb8b35255"},"claimed":{"bool":true},"created_at":{"timestamp":"2026-12-31T07:53:08.745485Z"},"file":{"uuid":"01a2cb16-a585-753a-8881-11139505fe58"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cb16-a58a-7708-90da-8c86de0a90b9"},"sha256":{"text":"915ef35e288ba7632cc8782e08ba5d3b16c69323f492c1b5a711ae0ef99a7dc8"},"size":{"int":605},"updated_at":{"timestamp":"2026-12-31T07:53:08.80669Z"}}},{"table":"document_versions","id":"01a2cb16-a5d0-704a-8b2c-68f91bccc4e0","cause":"unrestricted","before":null,"after":{"added_by_id":{"uuid":"63216b80-00a0-42b2-9636-8dbfb8b35255"},"created_at":{"timestamp":"2026-12-31T07:53:08.80669Z"},"document_id":{"uuid":"01a2cb16-a5c7-70b9-b2cf-4d9a735ff4ec"},"file":{"uuid":"01a2cb16-a585-753a-8881-11139505fe58"},"file_name":{"text":"contract.pdf"},"format":{"text":"pdf"},"id":{"uuid":"01a2cb16-a5d0-704a-8b2c-68f91bccc4e0"},"number":{"int":1},"page_count":{"int":1},"sha256":{"text":"915ef35e288ba7632cc8782e08ba5d3b16c69323f492c1b5a711ae0ef99a7dc8"},"signed_copy":{"bool":false},"size":{"int":605},"updated_at":{"timestamp":"2026-12-31T07:53:08.80669Z"}}}]');
INSERT INTO audit_events VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a5f9-7072-a8d6-8b2e2e683983', 1798703588855573, 1798703588855573, 'list_contact_create', 'list_contact_create', '63216b80-00a0-42b2-9636-8dbfb8b35255', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cb16-a5f7-7500-b4f6-a55544f1c393', '[{"table":"contacts","id":"01a2cb16-a5f8-7722-9703-85a6ced31335","cause":"caller","before":null,"after":{"created_at":{"timestamp":"2026-12-31T07:53:08.855573Z"},"email":{"text":"farah@throwaway.example"},"id":{"uuid":"01a2cb16-a5f8-7722-9703-85a6ced31335"},"kind":{"text":"person"},"name":{"text":"Farah Aziz"},"updated_at":{"timestamp":"2026-12-31T07:53:08.855573Z"}}}]');
INSERT INTO audit_events VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a692-73bd-9929-ef1a77caaf30', 1798703588993071, 1798703588993071, 'signature_send', 'signature_send', '63216b80-00a0-42b2-9636-8dbfb8b35255', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cb16-a618-71e1-bf45-7d0c51a97c11', '[{"table":"envelopes","id":"01a2cb16-a689-762b-b246-6c37f85b5e4d","cause":"unrestricted","before":null,"after":{"created_at":{"timestamp":"2026-12-31T07:53:08.993071Z"},"document_id":{"uuid":"01a2cb16-a5c7-70b9-b2cf-4d9a735ff4ec"},"expires_at":{"timestamp":"2027-01-30T07:53:08.993071Z"},"id":{"uuid":"01a2cb16-a689-762b-b246-6c37f85b5e4d"},"last_activity_at":{"timestamp":"2026-12-31T07:53:08.993071Z"},"order":{"text":"sequential"},"sender_id":{"uuid":"63216b80-00a0-42b2-9636-8dbfb8b35255"},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T07:53:08.993071Z"},"version_id":{"uuid":"01a2cb16-a5d0-704a-8b2c-68f91bccc4e0"}}},{"table":"signers","id":"01a2cb16-a68b-7714-bf3b-1424d7d4c8ab","cause":"unrestricted","before":null,"after":{"contact_id":{"uuid":"01a2cb16-a5f8-7722-9703-85a6ced31335"},"created_at":{"timestamp":"2026-12-31T07:53:08.993071Z"},"email":{"text":"farah@throwaway.example"},"envelope_id":{"uuid":"01a2cb16-a689-762b-b246-6c37f85b5e4d"},"id":{"uuid":"01a2cb16-a68b-7714-bf3b-1424d7d4c8ab"},"name":{"text":"Farah Aziz"},"position":{"int":1},"status":{"text":"waiting"},"updated_at":{"timestamp":"2026-12-31T07:53:08.993071Z"}}},{"table":"signers","id":"01a2cb16-a68b-7714-bf3b-1424d7d4c8ab","cause":"unrestricted","before":{"contact_id":{"uuid":"01a2cb16-a5f8-7722-9703-85a6ced31335"},"created_at":{"timestamp":"2026-12-31T07:53:08.993071Z"},"email":{"text":"farah@throwaway.example"},"envelope_id":{"uuid":"01a2cb16-a689-762b-b246-6c37f85b5e4d"},"id":{"uuid":"01a2cb16-a68b-7714-bf3b-1424d7d4c8ab"},"name":{"text":"Farah Aziz"},"position":{"int":1},"status":{"text":"waiting"},"updated_at":{"timestamp":"2026-12-31T07:53:08.993071Z"}},"after":{"contact_id":{"uuid":"01a2cb16-a5f8-7722-9703-85a6ced31335"},"created_at":{"timestamp":"2026-12-31T07:53:08.993071Z"},"email":{"text":"farah@throwaway.example"},"envelope_id":{"uuid":"01a2cb16-a689-762b-b246-6c37f85b5e4d"},"id":{"uuid":"01a2cb16-a68b-7714-bf3b-1424d7d4c8ab"},"name":{"text":"Farah Aziz"},"position":{"int":1},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T07:53:08.993071Z"}}}]');
INSERT INTO audit_events VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a6b0-7466-a842-aa7b3eff11c5', 1798703589035498, 1798703589035498, 'signature_invite', 'signature_invite', '63216b80-00a0-42b2-9636-8dbfb8b35255', 'Ada Okafor', 'ada okafor', NULL, NULL, 'done', '01a2cb16-a6a3-75a1-b912-942e66043442', '[{"table":"signers","id":"01a2cb16-a68b-7714-bf3b-1424d7d4c8ab","cause":"caller","before":{"contact_id":{"uuid":"01a2cb16-a5f8-7722-9703-85a6ced31335"},"created_at":{"timestamp":"2026-12-31T07:53:08.993071Z"},"email":{"text":"farah@throwaway.example"},"envelope_id":{"uuid":"01a2cb16-a689-762b-b246-6c37f85b5e4d"},"id":{"uuid":"01a2cb16-a68b-7714-bf3b-1424d7d4c8ab"},"name":{"text":"Farah Aziz"},"position":{"int":1},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T07:53:08.993071Z"}},"after":{"contact_id":{"uuid":"01a2cb16-a5f8-7722-9703-85a6ced31335"},"created_at":{"timestamp":"2026-12-31T07:53:08.993071Z"},"email":{"text":"farah@throwaway.example"},"envelope_id":{"uuid":"01a2cb16-a689-762b-b246-6c37f85b5e4d"},"id":{"uuid":"01a2cb16-a68b-7714-bf3b-1424d7d4c8ab"},"name":{"text":"Farah Aziz"},"position":{"int":1},"sent_at":{"timestamp":"2026-12-31T07:53:09.035498Z"},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T07:53:09.035498Z"}}}]');
INSERT INTO audit_events VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a71d-70a7-ae76-29ff1636c736', 1798703589145747, 1798703589145747, 'upload_inline', 'upload_inline', '63216b80-00a0-42b2-9636-8dbfb8b35255', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cb16-a70d-72cd-a1f3-4cc0356d5c1b', '[{"table":"uploads","id":"01a2cb16-a71a-71a4-a240-23ff76112874","cause":"caller","before":null,"after":{"author_id":{"uuid":"63216b80-00a0-42b2-9636-8dbfb8b35255"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T07:53:09.145747Z"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cb16-a71a-71a4-a240-23ff76112874"},"updated_at":{"timestamp":"2026-12-31T07:53:09.145747Z"}}},{"table":"uploads","id":"01a2cb16-a71a-71a4-a240-23ff76112874","cause":"caller","before":{"author_id":{"uuid":"63216b80-00a0-42b2-9636-8dbfb8b35255"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T07:53:09.145747Z"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cb16-a71a-71a4-a240-23ff76112874"},"updated_at":{"timestamp":"2026-12-31T07:53:09.145747Z"}},"after":{"author_id":{"uuid":"63216b80-00a0-42b2-9636-8dbfb8b35255"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T07:53:09.145747Z"},"file":{"uuid":"01a2cb16-a70f-76cc-8191-f4ea4c0b59db"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cb16-a71a-71a4-a240-23ff76112874"},"sha256":{"text":"4c7cb18a5e0ec39c71d824c669e6742ff782e37c280710d74d9b296bdf62e5d3"},"size":{"int":605},"updated_at":{"timestamp":"2026-12-31T07:53:09.145747Z"}}}]');
INSERT INTO audit_events VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a754-71c3-a469-807a7d8f90b2', 1798703589192449, 1798703589192449, 'document_create', 'document_create', '63216b80-00a0-42b2-9636-8dbfb8b35255', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cb16-a729-738f-9a07-f3dabc44c524', '[{"table":"documents","id":"01a2cb16-a749-7731-83ad-b54ec087ebcc","cause":"caller","before":null,"after":{"created_at":{"timestamp":"2026-12-31T07:53:09.192449Z"},"id":{"uuid":"01a2cb16-a749-7731-83ad-b54ec087ebcc"},"latest_version":{"int":1},"title":{"text":"Queued lease"},"updated_at":{"timestamp":"2026-12-31T07:53:09.192449Z"}}},{"table":"uploads","id":"01a2cb16-a71a-71a4-a240-23ff76112874","cause":"caller","before":{"author_id":{"uuid":"63216b80-00a0-42b2-9636-8dbfb8b35255"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T07:53:09.145747Z"},"file":{"uuid":"01a2cb16-a70f-76cc-8191-f4ea4c0b59db"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cb16-a71a-71a4-a240-23ff76112874"},"sha256":{"text":"4c7cb18a5e0ec39c71d824c669e6742ff782e37c280710d74d9b296bdf62e5d3"},"size":{"int":605},"updated_at":{"timestamp":"2026-12-31T07:53:09.145747Z"}},"after":{"author_id":{"uuid":"63216b80-00a0-42b2-9636-8dbfb8b35255"},"claimed":{"bool":true},"created_at":{"timestamp":"2026-12-31T07:53:09.145747Z"},"file":{"uuid":"01a2cb16-a70f-76cc-8191-f4ea4c0b59db"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cb16-a71a-71a4-a240-23ff76112874"},"sha256":{"text":"4c7cb18a5e0ec39c71d824c669e6742ff782e37c280710d74d9b296bdf62e5d3"},"size":{"int":605},"updated_at":{"timestamp":"2026-12-31T07:53:09.192449Z"}}},{"table":"document_versions","id":"01a2cb16-a74f-7201-8fbe-9a0813a68ad6","cause":"unrestricted","before":null,"after":{"added_by_id":{"uuid":"63216b80-00a0-42b2-9636-8dbfb8b35255"},"created_at":{"timestamp":"2026-12-31T07:53:09.192449Z"},"document_id":{"uuid":"01a2cb16-a749-7731-83ad-b54ec087ebcc"},"file":{"uuid":"01a2cb16-a70f-76cc-8191-f4ea4c0b59db"},"file_name":{"text":"contract.pdf"},"format":{"text":"pdf"},"id":{"uuid":"01a2cb16-a74f-7201-8fbe-9a0813a68ad6"},"number":{"int":1},"page_count":{"int":1},"sha256":{"text":"4c7cb18a5e0ec39c71d824c669e6742ff782e37c280710d74d9b296bdf62e5d3"},"signed_copy":{"bool":false},"size":{"int":605},"updated_at":{"timestamp":"2026-12-31T07:53:09.192449Z"}}}]');
INSERT INTO audit_events VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a76c-7754-8ac8-b7a54813d307', 1798703589223925, 1798703589223925, 'list_contact_create', 'list_contact_create', '63216b80-00a0-42b2-9636-8dbfb8b35255', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cb16-a767-75f1-8e1d-d47b91e898cb', '[{"table":"contacts","id":"01a2cb16-a76b-77ee-adb9-a8b5cdcbd5a3","cause":"caller","before":null,"after":{"created_at":{"timestamp":"2026-12-31T07:53:09.223925Z"},"email":{"text":"emil@throwaway.example"},"id":{"uuid":"01a2cb16-a76b-77ee-adb9-a8b5cdcbd5a3"},"kind":{"text":"person"},"name":{"text":"Emil Novak"},"updated_at":{"timestamp":"2026-12-31T07:53:09.223925Z"}}}]');
INSERT INTO audit_events VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a7c9-7668-92ca-3ada93d35324', 1798703589304627, 1798703589304627, 'signature_send', 'signature_send', '63216b80-00a0-42b2-9636-8dbfb8b35255', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cb16-a779-70cb-bca3-c2b0c7eb73ef', '[{"table":"envelopes","id":"01a2cb16-a7be-7358-9c5d-7c0aeb6ce9eb","cause":"unrestricted","before":null,"after":{"created_at":{"timestamp":"2026-12-31T07:53:09.304627Z"},"document_id":{"uuid":"01a2cb16-a749-7731-83ad-b54ec087ebcc"},"expires_at":{"timestamp":"2027-01-30T07:53:09.304627Z"},"id":{"uuid":"01a2cb16-a7be-7358-9c5d-7c0aeb6ce9eb"},"last_activity_at":{"timestamp":"2026-12-31T07:53:09.304627Z"},"order":{"text":"sequential"},"sender_id":{"uuid":"63216b80-00a0-42b2-9636-8dbfb8b35255"},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T07:53:09.304627Z"},"version_id":{"uuid":"01a2cb16-a74f-7201-8fbe-9a0813a68ad6"}}},{"table":"signers","id":"01a2cb16-a7c0-758a-aa5f-81d0bd3959bd","cause":"unrestricted","before":null,"after":{"contact_id":{"uuid":"01a2cb16-a76b-77ee-adb9-a8b5cdcbd5a3"},"created_at":{"timestamp":"2026-12-31T07:53:09.304627Z"},"email":{"text":"emil@throwaway.example"},"envelope_id":{"uuid":"01a2cb16-a7be-7358-9c5d-7c0aeb6ce9eb"},"id":{"uuid":"01a2cb16-a7c0-758a-aa5f-81d0bd3959bd"},"name":{"text":"Emil Novak"},"position":{"int":1},"status":{"text":"waiting"},"updated_at":{"timestamp":"2026-12-31T07:53:09.304627Z"}}},{"table":"signers","id":"01a2cb16-a7c0-758a-aa5f-81d0bd3959bd","cause":"unrestricted","before":{"contact_id":{"uuid":"01a2cb16-a76b-77ee-adb9-a8b5cdcbd5a3"},"created_at":{"timestamp":"2026-12-31T07:53:09.304627Z"},"email":{"text":"emil@throwaway.example"},"envelope_id":{"uuid":"01a2cb16-a7be-7358-9c5d-7c0aeb6ce9eb"},"id":{"uuid":"01a2cb16-a7c0-758a-aa5f-81d0bd3959bd"},"name":{"text":"Emil Novak"},"position":{"int":1},"status":{"text":"waiting"},"updated_at":{"timestamp":"2026-12-31T07:53:09.304627Z"}},"after":{"contact_id":{"uuid":"01a2cb16-a76b-77ee-adb9-a8b5cdcbd5a3"},"created_at":{"timestamp":"2026-12-31T07:53:09.304627Z"},"email":{"text":"emil@throwaway.example"},"envelope_id":{"uuid":"01a2cb16-a7be-7358-9c5d-7c0aeb6ce9eb"},"id":{"uuid":"01a2cb16-a7c0-758a-aa5f-81d0bd3959bd"},"name":{"text":"Emil Novak"},"position":{"int":1},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T07:53:09.304627Z"}}}]');
INSERT INTO audit_events VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a7f1-70b7-84ee-27346eaed135', 1798703589348495, 1798703589348495, 'signature_void', 'signature_void', '63216b80-00a0-42b2-9636-8dbfb8b35255', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cb16-a7e4-71a9-a291-ffa25ee8600a', '[{"table":"envelopes","id":"01a2cb16-a689-762b-b246-6c37f85b5e4d","cause":"unrestricted","before":{"created_at":{"timestamp":"2026-12-31T07:53:08.993071Z"},"document_id":{"uuid":"01a2cb16-a5c7-70b9-b2cf-4d9a735ff4ec"},"expires_at":{"timestamp":"2027-01-30T07:53:08.993071Z"},"id":{"uuid":"01a2cb16-a689-762b-b246-6c37f85b5e4d"},"last_activity_at":{"timestamp":"2026-12-31T07:53:08.993071Z"},"order":{"text":"sequential"},"sender_id":{"uuid":"63216b80-00a0-42b2-9636-8dbfb8b35255"},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T07:53:08.993071Z"},"version_id":{"uuid":"01a2cb16-a5d0-704a-8b2c-68f91bccc4e0"}},"after":{"created_at":{"timestamp":"2026-12-31T07:53:08.993071Z"},"document_id":{"uuid":"01a2cb16-a5c7-70b9-b2cf-4d9a735ff4ec"},"expires_at":{"timestamp":"2027-01-30T07:53:08.993071Z"},"id":{"uuid":"01a2cb16-a689-762b-b246-6c37f85b5e4d"},"last_activity_at":{"timestamp":"2026-12-31T07:53:08.993071Z"},"order":{"text":"sequential"},"sender_id":{"uuid":"63216b80-00a0-42b2-9636-8dbfb8b35255"},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T07:53:09.348495Z"},"version_id":{"uuid":"01a2cb16-a5d0-704a-8b2c-68f91bccc4e0"},"void_reason":{"text":"Sent by mistake."}}},{"table":"signers","id":"01a2cb16-a68b-7714-bf3b-1424d7d4c8ab","cause":"unrestricted","before":{"contact_id":{"uuid":"01a2cb16-a5f8-7722-9703-85a6ced31335"},"created_at":{"timestamp":"2026-12-31T07:53:08.993071Z"},"email":{"text":"farah@throwaway.example"},"envelope_id":{"uuid":"01a2cb16-a689-762b-b246-6c37f85b5e4d"},"id":{"uuid":"01a2cb16-a68b-7714-bf3b-1424d7d4c8ab"},"name":{"text":"Farah Aziz"},"position":{"int":1},"sent_at":{"timestamp":"2026-12-31T07:53:09.035498Z"},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T07:53:09.035498Z"}},"after":{"contact_id":{"uuid":"01a2cb16-a5f8-7722-9703-85a6ced31335"},"created_at":{"timestamp":"2026-12-31T07:53:08.993071Z"},"email":{"text":"farah@throwaway.example"},"envelope_id":{"uuid":"01a2cb16-a689-762b-b246-6c37f85b5e4d"},"id":{"uuid":"01a2cb16-a68b-7714-bf3b-1424d7d4c8ab"},"name":{"text":"Farah Aziz"},"position":{"int":1},"sent_at":{"timestamp":"2026-12-31T07:53:09.035498Z"},"status":{"text":"skipped"},"updated_at":{"timestamp":"2026-12-31T07:53:09.348495Z"}}},{"table":"envelopes","id":"01a2cb16-a689-762b-b246-6c37f85b5e4d","cause":"unrestricted","before":{"created_at":{"timestamp":"2026-12-31T07:53:08.993071Z"},"document_id":{"uuid":"01a2cb16-a5c7-70b9-b2cf-4d9a735ff4ec"},"expires_at":{"timestamp":"2027-01-30T07:53:08.993071Z"},"id":{"uuid":"01a2cb16-a689-762b-b246-6c37f85b5e4d"},"last_activity_at":{"timestamp":"2026-12-31T07:53:08.993071Z"},"order":{"text":"sequential"},"sender_id":{"uuid":"63216b80-00a0-42b2-9636-8dbfb8b35255"},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T07:53:09.348495Z"},"version_id":{"uuid":"01a2cb16-a5d0-704a-8b2c-68f91bccc4e0"},"void_reason":{"text":"Sent by mistake."}},"after":{"created_at":{"timestamp":"2026-12-31T07:53:08.993071Z"},"document_id":{"uuid":"01a2cb16-a5c7-70b9-b2cf-4d9a735ff4ec"},"expires_at":{"timestamp":"2027-01-30T07:53:08.993071Z"},"id":{"uuid":"01a2cb16-a689-762b-b246-6c37f85b5e4d"},"last_activity_at":{"timestamp":"2026-12-31T07:53:09.348495Z"},"order":{"text":"sequential"},"sender_id":{"uuid":"63216b80-00a0-42b2-9636-8dbfb8b35255"},"status":{"text":"voided"},"updated_at":{"timestamp":"2026-12-31T07:53:09.348495Z"},"version_id":{"uuid":"01a2cb16-a5d0-704a-8b2c-68f91bccc4e0"},"void_reason":{"text":"Sent by mistake."}}}]');
INSERT INTO audit_events VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a7ff-7483-95f6-ac887ee75b98', 1798703589373151, 1798703589373151, 'upload_create', 'upload_create', '63216b80-00a0-42b2-9636-8dbfb8b35255', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cb16-a7fc-7792-9fcc-61791f11ddcc', '[{"table":"uploads","id":"01a2cb16-a7fd-77c5-90bf-33edf269eecc","cause":"caller","before":null,"after":{"author_id":{"uuid":"63216b80-00a0-42b2-9636-8dbfb8b35255"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T07:53:09.373151Z"},"file_name":{"text":"late.txt"},"id":{"uuid":"01a2cb16-a7fd-77c5-90bf-33edf269eecc"},"updated_at":{"timestamp":"2026-12-31T07:53:09.373151Z"}}}]');
INSERT INTO audit_events VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a819-70a8-9d5f-985b9d078944', 1798703589396492, 1798703589396492, 'upload_inline', 'upload_inline', '63216b80-00a0-42b2-9636-8dbfb8b35255', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cb16-a80c-72e8-a18e-9db72e59a86d', '[{"table":"uploads","id":"01a2cb16-a815-713a-a6db-d7ef21d7788e","cause":"caller","before":null,"after":{"author_id":{"uuid":"63216b80-00a0-42b2-9636-8dbfb8b35255"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T07:53:09.396492Z"},"file_name":{"text":"early.txt"},"id":{"uuid":"01a2cb16-a815-713a-a6db-d7ef21d7788e"},"updated_at":{"timestamp":"2026-12-31T07:53:09.396492Z"}}},{"table":"uploads","id":"01a2cb16-a815-713a-a6db-d7ef21d7788e","cause":"caller","before":{"author_id":{"uuid":"63216b80-00a0-42b2-9636-8dbfb8b35255"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T07:53:09.396492Z"},"file_name":{"text":"early.txt"},"id":{"uuid":"01a2cb16-a815-713a-a6db-d7ef21d7788e"},"updated_at":{"timestamp":"2026-12-31T07:53:09.396492Z"}},"after":{"author_id":{"uuid":"63216b80-00a0-42b2-9636-8dbfb8b35255"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T07:53:09.396492Z"},"file":{"uuid":"01a2cb16-a810-77c3-9afd-b538572ac8f2"},"file_name":{"text":"early.txt"},"id":{"uuid":"01a2cb16-a815-713a-a6db-d7ef21d7788e"},"sha256":{"text":"de2b53fdcfad1ef83ce7d8a7dab36b5f516b014ac749ca9c91652cc02db233d8"},"size":{"int":14},"updated_at":{"timestamp":"2026-12-31T07:53:09.396492Z"}}}]');
INSERT INTO audit_events VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a82b-7123-8155-a530add5944b', 1798703589414205, 1798703589414205, 'document_download', 'document_download', '63216b80-00a0-42b2-9636-8dbfb8b35255', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cb16-a826-7062-8baf-eb5646f3d54f', '[]');
INSERT INTO audit_events VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a835-7729-9640-25eba39cf94f', 1798703589426907, 1798703589426907, 'list_contact_create', 'list_contact_create', '63216b80-00a0-42b2-9636-8dbfb8b35255', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cb16-a832-75d9-9287-e10445af70ad', '[{"table":"contacts","id":"01a2cb16-a833-70b8-9fe4-5566a4fa972d","cause":"caller","before":null,"after":{"created_at":{"timestamp":"2026-12-31T07:53:09.426907Z"},"id":{"uuid":"01a2cb16-a833-70b8-9fe4-5566a4fa972d"},"kind":{"text":"person"},"name":{"text":"Written once"},"updated_at":{"timestamp":"2026-12-31T07:53:09.426907Z"}}}]');
INSERT INTO audit_records VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a04a-7625-bfcc-0db90af75a0d', 1798703587401021, 1798703587401021, '01a2cb16-a049-7788-9931-adeb08760993', '01a2cb16-a049-7788-9931-ade9e1b011f4', 0);
INSERT INTO audit_records VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a447-7564-a1db-38707269fd92', 1798703588411779, 1798703588411779, '01a2cb16-a441-73c4-a5bb-18d847c07e33', '01a2cb16-a43c-757b-a2cd-01e92f4cc609', 0);
INSERT INTO audit_records VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a485-7330-96d3-8c910a62b757', 1798703588478133, 1798703588478133, '01a2cb16-a484-728c-8012-8a25c5d3a72b', '01a2cb16-a43c-757b-a2cd-01e92f4cc609', 0);
INSERT INTO audit_records VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a485-7330-96d3-8c92a512f7d5', 1798703588478133, 1798703588478133, '01a2cb16-a484-728c-8012-8a25c5d3a72b', '01a2cb16-a47e-7219-99c3-e767ad66b402', 0);
INSERT INTO audit_records VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a485-7330-96d3-8c935f976905', 1798703588478133, 1798703588478133, '01a2cb16-a484-728c-8012-8a25c5d3a72b', '01a2cb16-a481-73ab-8264-d807c0e4ce59', 0);
INSERT INTO audit_records VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a49f-73a8-9ffd-5f2b16102222', 1798703588508209, 1798703588508209, '01a2cb16-a49e-7021-96ce-a74a311223c3', '01a2cb16-a49d-71b0-99d7-2884549956b4', 0);
INSERT INTO audit_records VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a509-7735-b936-af2bbafb883b', 1798703588596921, 1798703588596921, '01a2cb16-a508-7522-b638-8d603670daaa', '01a2cb16-a4f9-74ee-b0aa-7c63dce8ce0e', 0);
INSERT INTO audit_records VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a509-7735-b936-af2c1aea617a', 1798703588596921, 1798703588596921, '01a2cb16-a508-7522-b638-8d603670daaa', '01a2cb16-a4ff-72b9-9e4b-10c38f458ea5', 0);
INSERT INTO audit_records VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a525-7700-9a33-d9b3cd13c362', 1798703588635768, 1798703588635768, '01a2cb16-a523-70b9-abf3-d51ad1cd8e57', '01a2cb16-a4ff-72b9-9e4b-10c38f458ea5', 0);
INSERT INTO audit_records VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a599-77ab-ae8b-f056585275b0', 1798703588745485, 1798703588745485, '01a2cb16-a597-7367-ba9f-fefaa97a276f', '01a2cb16-a58a-7708-90da-8c86de0a90b9', 0);
INSERT INTO audit_records VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a5d9-701a-9cfa-7a118c4d5732', 1798703588806690, 1798703588806690, '01a2cb16-a5d8-750b-8e4f-50dd6256751d', '01a2cb16-a58a-7708-90da-8c86de0a90b9', 0);
INSERT INTO audit_records VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a5d9-701a-9cfa-7a12aff647a2', 1798703588806690, 1798703588806690, '01a2cb16-a5d8-750b-8e4f-50dd6256751d', '01a2cb16-a5c7-70b9-b2cf-4d9a735ff4ec', 0);
INSERT INTO audit_records VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a5db-70c6-8a18-ec8e2bcce974', 1798703588806690, 1798703588806690, '01a2cb16-a5d8-750b-8e4f-50dd6256751d', '01a2cb16-a5d0-704a-8b2c-68f91bccc4e0', 0);
INSERT INTO audit_records VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a5ff-7063-a202-737211dbbca1', 1798703588855573, 1798703588855573, '01a2cb16-a5f9-7072-a8d6-8b2e2e683983', '01a2cb16-a5f8-7722-9703-85a6ced31335', 0);
INSERT INTO audit_records VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a693-75b0-8d65-70310c38f467', 1798703588993071, 1798703588993071, '01a2cb16-a692-73bd-9929-ef1a77caaf30', '01a2cb16-a689-762b-b246-6c37f85b5e4d', 0);
INSERT INTO audit_records VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a694-75fc-b369-b2b16eeb1a6b', 1798703588993071, 1798703588993071, '01a2cb16-a692-73bd-9929-ef1a77caaf30', '01a2cb16-a68b-7714-bf3b-1424d7d4c8ab', 0);
INSERT INTO audit_records VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a6b1-7091-bd65-0cbb8ad7b211', 1798703589035498, 1798703589035498, '01a2cb16-a6b0-7466-a842-aa7b3eff11c5', '01a2cb16-a68b-7714-bf3b-1424d7d4c8ab', 0);
INSERT INTO audit_records VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a71e-7060-afcc-0015f51559e0', 1798703589145747, 1798703589145747, '01a2cb16-a71d-70a7-ae76-29ff1636c736', '01a2cb16-a71a-71a4-a240-23ff76112874', 0);
INSERT INTO audit_records VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a755-750c-9c15-cf02e73384a7', 1798703589192449, 1798703589192449, '01a2cb16-a754-71c3-a469-807a7d8f90b2', '01a2cb16-a71a-71a4-a240-23ff76112874', 0);
INSERT INTO audit_records VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a755-750c-9c15-cf03e2d7e851', 1798703589192449, 1798703589192449, '01a2cb16-a754-71c3-a469-807a7d8f90b2', '01a2cb16-a749-7731-83ad-b54ec087ebcc', 0);
INSERT INTO audit_records VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a756-73ae-9d1e-edc42e72d49a', 1798703589192449, 1798703589192449, '01a2cb16-a754-71c3-a469-807a7d8f90b2', '01a2cb16-a74f-7201-8fbe-9a0813a68ad6', 0);
INSERT INTO audit_records VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a76d-7250-be40-d24236b5d4d9', 1798703589223925, 1798703589223925, '01a2cb16-a76c-7754-8ac8-b7a54813d307', '01a2cb16-a76b-77ee-adb9-a8b5cdcbd5a3', 0);
INSERT INTO audit_records VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a7ca-75f9-b496-06cd1dfab7c4', 1798703589304627, 1798703589304627, '01a2cb16-a7c9-7668-92ca-3ada93d35324', '01a2cb16-a7be-7358-9c5d-7c0aeb6ce9eb', 0);
INSERT INTO audit_records VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a7ca-75f9-b496-06cef0df52ed', 1798703589304627, 1798703589304627, '01a2cb16-a7c9-7668-92ca-3ada93d35324', '01a2cb16-a7c0-758a-aa5f-81d0bd3959bd', 0);
INSERT INTO audit_records VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a7f3-72bf-9950-ee56eac7af9f', 1798703589348495, 1798703589348495, '01a2cb16-a7f1-70b7-84ee-27346eaed135', '01a2cb16-a689-762b-b246-6c37f85b5e4d', 0);
INSERT INTO audit_records VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a7f3-72bf-9950-ee578e798229', 1798703589348495, 1798703589348495, '01a2cb16-a7f1-70b7-84ee-27346eaed135', '01a2cb16-a68b-7714-bf3b-1424d7d4c8ab', 0);
INSERT INTO audit_records VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a7ff-7483-95f6-ac89a6ec8353', 1798703589373151, 1798703589373151, '01a2cb16-a7ff-7483-95f6-ac887ee75b98', '01a2cb16-a7fd-77c5-90bf-33edf269eecc', 0);
INSERT INTO audit_records VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a81b-7229-9067-e2b91699a68a', 1798703589396492, 1798703589396492, '01a2cb16-a819-70a8-9d5f-985b9d078944', '01a2cb16-a815-713a-a6db-d7ef21d7788e', 0);
INSERT INTO audit_records VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a835-7729-9640-25ece687d026', 1798703589426907, 1798703589426907, '01a2cb16-a835-7729-9640-25eba39cf94f', '01a2cb16-a833-70b8-9fe4-5566a4fa972d', 0);
INSERT INTO idempotency_records VALUES ('N7n_9i3rfACWAe8UcKCGuVDC3yxLROrMjDxcWrH_kNc', '_6QpnstoifShptagrd-vusfPOvFrwiGT8z6jkEYzbu8', '1lGLR9KXlaxURlQqhTP8wHiUo11-MMRCK4JubMann6UaOQykv3L1wlp1GIUQH9nxfF6ApTe64jzPavghNTG0aZhfr22MlS-U8K9eGE3pleY4ju0Krf6fk5LhrxsElOW9wt5RFO1TaQlNmLGHeApv1CUO0-Qs9ilptxzq88nSXRAKaWlGr51EZTLrp28ym7W6GViZu2grIv12x3ehJrCt3z7xe5Eq-dFrrbRhG-XdCEQsre0stT1JWy-hEBj1kU7Zp-6Wi15KLY740VJ6x8iLmr0nz0iC8KZRjRcEtnrAyk60EOFPfvM0_54LdLBwHGoP5886OwvdVCuHYOBBtv_vGYQEvJM0B6j4PPitGf9k0rNz_A6s1AOO', 1798789989426907);
INSERT INTO server_secrets VALUES ('seal', 'ZToO5XAk_V2UxwOf08JptzZ7x5hkqDlbRW0gk-V1o-A');
INSERT INTO jobs VALUES ('01a2cb16-a43f-771a-b701-d1552a4ce999', '01a2cb16-a048-7540-a89a-ca642e7cd858', '63216b80-00a0-42b2-9636-8dbfb8b35255', 'upload_clear', '{"upload":"01a2cb16-a43c-757b-a2cd-01e92f4cc609"}', 0, 1798789988411779, 0, NULL, NULL);
INSERT INTO jobs VALUES ('01a2cb16-a505-714a-ac18-7e0ff5b7addc', '01a2cb16-a048-7540-a89a-ca642e7cd858', '63216b80-00a0-42b2-9636-8dbfb8b35255', 'signature_expire', '{"envelope":"01a2cb16-a4f9-74ee-b0aa-7c63dce8ce0e"}', 1, 1801295588596921, 0, NULL, NULL);
INSERT INTO jobs VALUES ('01a2cb16-a592-714a-8f1d-e1c8a1a4da2b', '01a2cb16-a048-7540-a89a-ca642e7cd858', '63216b80-00a0-42b2-9636-8dbfb8b35255', 'upload_clear', '{"upload":"01a2cb16-a58a-7708-90da-8c86de0a90b9"}', 0, 1798789988745485, 0, NULL, NULL);
INSERT INTO jobs VALUES ('01a2cb16-a691-736a-91e2-85f4a377c09a', '01a2cb16-a048-7540-a89a-ca642e7cd858', '63216b80-00a0-42b2-9636-8dbfb8b35255', 'signature_expire', '{"envelope":"01a2cb16-a689-762b-b246-6c37f85b5e4d"}', 1, 1801295588993071, 0, NULL, NULL);
INSERT INTO jobs VALUES ('01a2cb16-a71b-7516-b815-8c069af8f69c', '01a2cb16-a048-7540-a89a-ca642e7cd858', '63216b80-00a0-42b2-9636-8dbfb8b35255', 'upload_clear', '{"upload":"01a2cb16-a71a-71a4-a240-23ff76112874"}', 0, 1798789989145747, 0, NULL, NULL);
INSERT INTO jobs VALUES ('01a2cb16-a7c5-7440-b27b-68cb4f14fea9', '01a2cb16-a048-7540-a89a-ca642e7cd858', '63216b80-00a0-42b2-9636-8dbfb8b35255', 'signature_invite', '{"signer":"01a2cb16-a7c0-758a-aa5f-81d0bd3959bd"}', 1, 1798703594344017, 1, 'File exists (os error 17)', NULL);
INSERT INTO jobs VALUES ('01a2cb16-a7c6-77f4-ad88-791656ce260c', '01a2cb16-a048-7540-a89a-ca642e7cd858', '63216b80-00a0-42b2-9636-8dbfb8b35255', 'signature_expire', '{"envelope":"01a2cb16-a7be-7358-9c5d-7c0aeb6ce9eb"}', 1, 1801295589304627, 0, NULL, NULL);
INSERT INTO jobs VALUES ('01a2cb16-a7ed-7132-b9a4-e08ae2522fce', '01a2cb16-a048-7540-a89a-ca642e7cd858', '63216b80-00a0-42b2-9636-8dbfb8b35255', 'mail_letter', '{"to":{"name":"Farah Aziz","email":"farah@throwaway.example"},"mail":{"subject":"No longer to be signed: Voided lease","text":"The request from Ada Okafor of Throwaway to sign \"Voided lease\" has ended before everyone had signed. Your link no longer works, and there is nothing that you need to do.\r\n","reply_to":{"name":"Ada Okafor","email":"ada@throwaway.example"}}}', 1, 1798703594382993, 1, 'File exists (os error 17)', NULL);
INSERT INTO jobs VALUES ('01a2cb16-a7fe-77d4-bbbf-523e4378d1c2', '01a2cb16-a048-7540-a89a-ca642e7cd858', '63216b80-00a0-42b2-9636-8dbfb8b35255', 'upload_clear', '{"upload":"01a2cb16-a7fd-77c5-90bf-33edf269eecc"}', 0, 1798789989373151, 0, NULL, NULL);
INSERT INTO jobs VALUES ('01a2cb16-a816-74a5-9361-d212f9114484', '01a2cb16-a048-7540-a89a-ca642e7cd858', '63216b80-00a0-42b2-9636-8dbfb8b35255', 'upload_clear', '{"upload":"01a2cb16-a815-713a-a6db-d7ef21d7788e"}', 0, 1798789989396492, 0, NULL, NULL);
INSERT INTO links VALUES ('Tiaj6HB8gsZ3EHzg-Rs8-GG6QYwAQFF4_t5BMpm-Z94', '01a2cb16-a048-7540-a89a-ca642e7cd858', '63216b80-00a0-42b2-9636-8dbfb8b35255', 'signature_answer', '01a2cb16-a4ff-72b9-9e4b-10c38f458ea5', '{"signer":"01a2cb16-a4ff-72b9-9e4b-10c38f458ea5","holder":"Dana Reyes <dana@throwaway.example>"}', 1, 1801295588596921);
INSERT INTO links VALUES ('KBv4tegClttu5lSyNYbikhWRJd87Ys7odOmt0A1LNNM', '01a2cb16-a048-7540-a89a-ca642e7cd858', '63216b80-00a0-42b2-9636-8dbfb8b35255', 'signature_answer', '01a2cb16-a68b-7714-bf3b-1424d7d4c8ab', '{"signer":"01a2cb16-a68b-7714-bf3b-1424d7d4c8ab","holder":"Farah Aziz <farah@throwaway.example>"}', 1, 1801295588993071);
INSERT INTO links VALUES ('Dh-XKlfVafYcWZ_Zxt8jiV_neQyxnQqhXdeirhI3XW8', '01a2cb16-a048-7540-a89a-ca642e7cd858', '63216b80-00a0-42b2-9636-8dbfb8b35255', 'upload_receive', '01a2cb16-a7fd-77c5-90bf-33edf269eecc', '{"upload":"01a2cb16-a7fd-77c5-90bf-33edf269eecc"}', 0, 1798707189373151);
INSERT INTO links VALUES ('sQsFqOtBN1Hil5Z38buos0el__4dPdBsA4yv80BldhU', '01a2cb16-a048-7540-a89a-ca642e7cd858', '63216b80-00a0-42b2-9636-8dbfb8b35255', 'document_download', '01a2cb16-a481-73ab-8264-d807c0e4ce59', '{"version":"01a2cb16-a481-73ab-8264-d807c0e4ce59"}', 0, 1798704189414205);
INSERT INTO contacts VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a49d-71b0-99d7-2884549956b4', 1798703588508209, 1798703588508209, 'Dana Reyes', 'dana reyes', 'dana@throwaway.example', 'dana@throwaway.example', 'person', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO contacts VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a5f8-7722-9703-85a6ced31335', 1798703588855573, 1798703588855573, 'Farah Aziz', 'farah aziz', 'farah@throwaway.example', 'farah@throwaway.example', 'person', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO contacts VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a76b-77ee-adb9-a8b5cdcbd5a3', 1798703589223925, 1798703589223925, 'Emil Novak', 'emil novak', 'emil@throwaway.example', 'emil@throwaway.example', 'person', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO contacts VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a833-70b8-9fe4-5566a4fa972d', 1798703589426907, 1798703589426907, 'Written once', 'written once', NULL, NULL, 'person', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO oauth_secrets VALUES ('seal', 'nUpHFdWryTORgdvZ2IOXeuFqID7Qt4Royh9-FozofVo');
INSERT INTO oauth_keys VALUES ('906c3aed1b1d454b9fccea489b3798a4', 'MIGHAgEAMBMGByqGSM49AgEGCCqGSM49AwEHBG0wawIBAQQgLnFvRx47V7Qr-bPljfElBSCK1CTbA-dci9MANL0Om-ChRANCAASa6GM6eOpFqnMYynQsFRHGOi247BDYI2cfzivDbx_1pq73N4sfNbBfEptumU-oknAP-get2Cixeq6C2U7Y-ccZ', 1798703467116149, 1798790167676622);
INSERT INTO oauth_clients VALUES ('', '692124b2-d2be-4aff-9dc7-3f6507b2a586', 'Throwaway assistant', '["http://127.0.0.1:7/callback"]', 'EBmhvRJyyMD9TLSywLL7r0Ud45H_xMJ-AxXObv62uBg', NULL);
INSERT INTO oauth_passwords VALUES ('63216b80-00a0-42b2-9636-8dbfb8b35255', '$argon2id$v=19$m=19456,t=2,p=1$6aaZmXtgHp9m9IofhlrrSg$BbJ6a2egaPFyB1lOgPYTkSAA2i9ROTcpDmgmGjRnM98');
INSERT INTO oauth_sessions VALUES ('s0lP5MFO0NHO8LzEoJ2IY5LUZmjmlQAkBgeqYt9wNGI', '63216b80-00a0-42b2-9636-8dbfb8b35255', NULL, 1798705388329345);
INSERT INTO oauth_grants VALUES ('cddce1e0-66ca-4b60-8278-b5c4cbd3e6b5', '63216b80-00a0-42b2-9636-8dbfb8b35255', '692124b2-d2be-4aff-9dc7-3f6507b2a586', 'Throwaway assistant', 'http://127.0.0.1:7/callback', 'mcp:read mcp:write approvals:decide areas:admin audit:read signatures:send', 'Myavp4kjSRbQKfwUQS-dN17xIcTwggQVxlUTlgrCQ0Q', 'wYeTkzk6VN3OOIW55xUJ3EWrMWbEjuYEUQaD7zf5qIw', '4v-SCyoH7XmI4H14ObkfhAGF77FJs-Z6jVRtIspRs1U', NULL, 1798703588352543, 1798703588364335, 1801295588364335);
INSERT INTO oauth_throttles VALUES ('UkUX9ZaYPwavrnazCSvor3WvWoO5s0FhOZ-4SiDyzVI', 1, 1798703648161304);
INSERT INTO search_pages VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a481-73ab-8264-d807c0e4ce59', 1, 'Mailed lease lasts for a year.');
INSERT INTO search_pages VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a5d0-704a-8b2c-68f91bccc4e0', 1, 'Voided lease lasts for a year.');
INSERT INTO search_pages VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a74f-7201-8fbe-9a0813a68ad6', 1, 'Queued lease lasts for a year.');
INSERT INTO search_entries VALUES (1, '01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a47e-7219-99c3-e767ad66b402');
INSERT INTO search_entries VALUES (2, '01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a5c7-70b9-b2cf-4d9a735ff4ec');
INSERT INTO search_entries VALUES (3, '01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a749-7731-83ad-b54ec087ebcc');
REPLACE INTO search_tokens_data VALUES (1, X'032A');
REPLACE INTO search_tokens_data VALUES (10, X'00000000FF0000010103030003010101010100000102010102020000010301010303000001');
REPLACE INTO search_tokens_data VALUES (137438953473, X'0000008A1230757565646E697964703437333334383839010A083835303337626533010A086135383532666138010A086332643634333039010A086530396534396435010B0734333836653531010906746C65617365010A066D61696C65640109027761010A03666F72010A056C61737473010B0465617365010A066D61696C6564010A04796561720104140B0B0B0B0A09090506080709');
REPLACE INTO search_tokens_data VALUES (274877906945, X'0000008A1230757565646E697964703033633436643938020A083834363835323538020B0735303337626533020A086135383532666138020A086332643634333039020A086530396534396435020906746C65617365020A06766F696465640209027761020A03666F72020A056C61737473020B0465617365020A06766F69646564020A04796561720204140B0A0B0B0B09090506080709');
REPLACE INTO search_tokens_data VALUES (412316860417, X'0000008A1230757565646E697964703139356366656436030B0763373563356261030A083835303337626533030A086135383532666138030A086332643634333039030A086530396534396435030906746C65617365030A067175657565640309027761030A03666F72030A056C61737473030B0465617365030A06717565756564030A04796561720304140A0B0B0B0B09090506080709');
REPLACE INTO search_tokens_idx VALUES (1, X'', 2);
REPLACE INTO search_tokens_idx VALUES (2, X'', 2);
REPLACE INTO search_tokens_idx VALUES (3, X'', 2);
REPLACE INTO search_tokens_docsize VALUES (1, X'0E', 1);
REPLACE INTO search_tokens_docsize VALUES (2, X'0E', 2);
REPLACE INTO search_tokens_docsize VALUES (3, X'0E', 3);
REPLACE INTO search_tokens_config VALUES ('version', 4);
INSERT INTO uploads VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a43c-757b-a2cd-01e92f4cc609', 1798703588411779, 1798703588478133, '63216b80-00a0-42b2-9636-8dbfb8b35255', 'contract.pdf', '01a2cb16-a439-7335-b90b-b81c55727f10', 605, '4e33fbdc8fca91c4114d13a997161a39a9967afe3945517965bb074bb9f5191c', 1);
INSERT INTO uploads VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a58a-7708-90da-8c86de0a90b9', 1798703588745485, 1798703588806690, '63216b80-00a0-42b2-9636-8dbfb8b35255', 'contract.pdf', '01a2cb16-a585-753a-8881-11139505fe58', 605, '915ef35e288ba7632cc8782e08ba5d3b16c69323f492c1b5a711ae0ef99a7dc8', 1);
INSERT INTO uploads VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a71a-71a4-a240-23ff76112874', 1798703589145747, 1798703589192449, '63216b80-00a0-42b2-9636-8dbfb8b35255', 'contract.pdf', '01a2cb16-a70f-76cc-8191-f4ea4c0b59db', 605, '4c7cb18a5e0ec39c71d824c669e6742ff782e37c280710d74d9b296bdf62e5d3', 1);
INSERT INTO uploads VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a7fd-77c5-90bf-33edf269eecc', 1798703589373151, 1798703589373151, '63216b80-00a0-42b2-9636-8dbfb8b35255', 'late.txt', NULL, NULL, NULL, 0);
INSERT INTO uploads VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a815-713a-a6db-d7ef21d7788e', 1798703589396492, 1798703589396492, '63216b80-00a0-42b2-9636-8dbfb8b35255', 'early.txt', '01a2cb16-a810-77c3-9afd-b538572ac8f2', 14, 'de2b53fdcfad1ef83ce7d8a7dab36b5f516b014ac749ca9c91652cc02db233d8', 0);
INSERT INTO documents VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a47e-7219-99c3-e767ad66b402', 1798703588478133, 1798703588478133, 'Mailed lease', 'mailed lease', NULL, NULL, 1);
INSERT INTO documents VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a5c7-70b9-b2cf-4d9a735ff4ec', 1798703588806690, 1798703588806690, 'Voided lease', 'voided lease', NULL, NULL, 1);
INSERT INTO documents VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a749-7731-83ad-b54ec087ebcc', 1798703589192449, 1798703589192449, 'Queued lease', 'queued lease', NULL, NULL, 1);
INSERT INTO document_versions VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a481-73ab-8264-d807c0e4ce59', 1798703588478133, 1798703588478133, '01a2cb16-a47e-7219-99c3-e767ad66b402', 1, 'contract.pdf', 'contract.pdf', 'pdf', 605, '4e33fbdc8fca91c4114d13a997161a39a9967afe3945517965bb074bb9f5191c', '4e33fbdc8fca91c4114d13a997161a39a9967afe3945517965bb074bb9f5191c', 1, NULL, 0, '63216b80-00a0-42b2-9636-8dbfb8b35255', NULL, NULL, '01a2cb16-a439-7335-b90b-b81c55727f10');
INSERT INTO document_versions VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a5d0-704a-8b2c-68f91bccc4e0', 1798703588806690, 1798703588806690, '01a2cb16-a5c7-70b9-b2cf-4d9a735ff4ec', 1, 'contract.pdf', 'contract.pdf', 'pdf', 605, '915ef35e288ba7632cc8782e08ba5d3b16c69323f492c1b5a711ae0ef99a7dc8', '915ef35e288ba7632cc8782e08ba5d3b16c69323f492c1b5a711ae0ef99a7dc8', 1, NULL, 0, '63216b80-00a0-42b2-9636-8dbfb8b35255', NULL, NULL, '01a2cb16-a585-753a-8881-11139505fe58');
INSERT INTO document_versions VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a74f-7201-8fbe-9a0813a68ad6', 1798703589192449, 1798703589192449, '01a2cb16-a749-7731-83ad-b54ec087ebcc', 1, 'contract.pdf', 'contract.pdf', 'pdf', 605, '4c7cb18a5e0ec39c71d824c669e6742ff782e37c280710d74d9b296bdf62e5d3', '4c7cb18a5e0ec39c71d824c669e6742ff782e37c280710d74d9b296bdf62e5d3', 1, NULL, 0, '63216b80-00a0-42b2-9636-8dbfb8b35255', NULL, NULL, '01a2cb16-a70f-76cc-8191-f4ea4c0b59db');
INSERT INTO envelopes VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a4f9-74ee-b0aa-7c63dce8ce0e', 1798703588596921, 1798703588596921, '01a2cb16-a47e-7219-99c3-e767ad66b402', NULL, '01a2cb16-a481-73ab-8264-d807c0e4ce59', NULL, 'pending', 'sequential', '63216b80-00a0-42b2-9636-8dbfb8b35255', NULL, 1798703588596921, 1801295588596921, NULL, NULL);
INSERT INTO envelopes VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a689-762b-b246-6c37f85b5e4d', 1798703588993071, 1798703589348495, '01a2cb16-a5c7-70b9-b2cf-4d9a735ff4ec', NULL, '01a2cb16-a5d0-704a-8b2c-68f91bccc4e0', NULL, 'voided', 'sequential', '63216b80-00a0-42b2-9636-8dbfb8b35255', NULL, 1798703589348495, 1801295588993071, NULL, 'Sent by mistake.');
INSERT INTO envelopes VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a7be-7358-9c5d-7c0aeb6ce9eb', 1798703589304627, 1798703589304627, '01a2cb16-a749-7731-83ad-b54ec087ebcc', NULL, '01a2cb16-a74f-7201-8fbe-9a0813a68ad6', NULL, 'pending', 'sequential', '63216b80-00a0-42b2-9636-8dbfb8b35255', NULL, 1798703589304627, 1801295589304627, NULL, NULL);
INSERT INTO signers VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a4ff-72b9-9e4b-10c38f458ea5', 1798703588596921, 1798703588635768, '01a2cb16-a4f9-74ee-b0aa-7c63dce8ce0e', '01a2cb16-a49d-71b0-99d7-2884549956b4', 1, 'Dana Reyes', 'dana reyes', 'dana@throwaway.example', 'dana@throwaway.example', 'pending', 1798703588635768, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO signers VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a68b-7714-bf3b-1424d7d4c8ab', 1798703588993071, 1798703589348495, '01a2cb16-a689-762b-b246-6c37f85b5e4d', '01a2cb16-a5f8-7722-9703-85a6ced31335', 1, 'Farah Aziz', 'farah aziz', 'farah@throwaway.example', 'farah@throwaway.example', 'skipped', 1798703589035498, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO signers VALUES ('01a2cb16-a048-7540-a89a-ca642e7cd858', '01a2cb16-a7c0-758a-aa5f-81d0bd3959bd', 1798703589304627, 1798703589304627, '01a2cb16-a7be-7358-9c5d-7c0aeb6ce9eb', '01a2cb16-a76b-77ee-adb9-a8b5cdcbd5a3', 1, 'Emil Novak', 'emil novak', 'emil@throwaway.example', 'emil@throwaway.example', 'pending', NULL, NULL, NULL, NULL, NULL, NULL, NULL);

-- An installation in mid-work. Its keys and passwords are throwaway, and protect nothing. `cargo xtask freeze` wrote it.
CREATE FUNCTION raise_access_epoch() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF current_setting('areaway.raised_epoch', true) IS DISTINCT FROM TG_TABLE_SCHEMA THEN
        PERFORM set_config('areaway.raised_epoch', TG_TABLE_SCHEMA, true);
        EXECUTE format(
            'INSERT INTO %I.access_stamps (writer, stamp) VALUES (pg_backend_pid(), random() * 1e15)
             ON CONFLICT (writer) DO UPDATE SET stamp = excluded.stamp',
            TG_TABLE_SCHEMA);
    END IF;
    RETURN NULL;
END
$$;
CREATE TABLE access_stamps (
    writer bigint NOT NULL,
    stamp bigint NOT NULL
);
CREATE TABLE approval_steps (
    area_id uuid NOT NULL,
    id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    approval_id uuid NOT NULL,
    tier bigint NOT NULL,
    approver_id uuid NOT NULL,
    status text NOT NULL COLLATE pg_catalog."C",
    asked_at timestamp with time zone,
    decided_at timestamp with time zone,
    comment text COLLATE pg_catalog."C",
    stand_in_id uuid,
    decided_by_id uuid
);
ALTER TABLE ONLY approval_steps ALTER COLUMN area_id SET (n_distinct=20);
ALTER TABLE ONLY approval_steps FORCE ROW LEVEL SECURITY;
COMMENT ON COLUMN approval_steps.tier IS 'integer';
COMMENT ON COLUMN approval_steps.status IS 'choice ["waiting","pending","approved","rejected","reassigned","skipped"]';
COMMENT ON COLUMN approval_steps.comment IS 'text';
CREATE TABLE approvals (
    area_id uuid NOT NULL,
    id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    card_id uuid NOT NULL,
    status text NOT NULL COLLATE pg_catalog."C",
    requester_id uuid NOT NULL,
    note text COLLATE pg_catalog."C",
    value bigint,
    currency text COLLATE pg_catalog."C",
    counterparty_name text COLLATE pg_catalog."C",
    versions json NOT NULL,
    ended_at timestamp with time zone,
    reason text COLLATE pg_catalog."C",
    terms json,
    granted_at timestamp with time zone,
    signed_at timestamp with time zone,
    skipped_tiers json,
    custom json
);
ALTER TABLE ONLY approvals ALTER COLUMN area_id SET (n_distinct=20);
ALTER TABLE ONLY approvals FORCE ROW LEVEL SECURITY;
COMMENT ON COLUMN approvals.status IS 'choice ["pending","approved","rejected","cancelled","superseded"]';
COMMENT ON COLUMN approvals.note IS 'text';
COMMENT ON COLUMN approvals.value IS 'decimal';
COMMENT ON COLUMN approvals.currency IS 'text';
COMMENT ON COLUMN approvals.counterparty_name IS 'text';
COMMENT ON COLUMN approvals.reason IS 'text';
CREATE TABLE area_sizes (
    area_id uuid NOT NULL,
    file_bytes bigint NOT NULL,
    text_bytes bigint NOT NULL
);
ALTER TABLE ONLY area_sizes ALTER COLUMN area_id SET (n_distinct=20);
ALTER TABLE ONLY area_sizes FORCE ROW LEVEL SECURITY;
CREATE TABLE areas (
    id uuid NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE audit_chain (
    "position" bigint NOT NULL,
    kind text NOT NULL COLLATE pg_catalog."C",
    area uuid NOT NULL,
    event_id uuid NOT NULL,
    happened_at timestamp with time zone NOT NULL,
    salt text NOT NULL COLLATE pg_catalog."C",
    digest text NOT NULL COLLATE pg_catalog."C",
    chained_at timestamp with time zone NOT NULL,
    previous text NOT NULL COLLATE pg_catalog."C",
    hash text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE audit_events (
    area_id uuid NOT NULL,
    id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    tool text NOT NULL COLLATE pg_catalog."C",
    tool_fold text NOT NULL COLLATE pg_catalog."C",
    actor_id uuid,
    actor_name text NOT NULL COLLATE pg_catalog."C",
    actor_name_fold text NOT NULL COLLATE pg_catalog."C",
    client text COLLATE pg_catalog."C",
    client_fold text COLLATE pg_catalog."C",
    outcome text NOT NULL COLLATE pg_catalog."C",
    request_id uuid NOT NULL,
    changes json NOT NULL,
    upstream json,
    confirmation text COLLATE pg_catalog."C"
);
ALTER TABLE ONLY audit_events ALTER COLUMN area_id SET (n_distinct=20);
ALTER TABLE ONLY audit_events FORCE ROW LEVEL SECURITY;
CREATE TABLE audit_head (
    id bigint NOT NULL,
    checkpoint text COLLATE pg_catalog."C"
);
CREATE TABLE audit_parts (
    area_id uuid NOT NULL,
    event_id uuid NOT NULL,
    part bigint NOT NULL,
    changes json NOT NULL
);
ALTER TABLE ONLY audit_parts ALTER COLUMN area_id SET (n_distinct=20);
ALTER TABLE ONLY audit_parts FORCE ROW LEVEL SECURITY;
CREATE TABLE audit_pending (
    event_id uuid NOT NULL,
    area uuid NOT NULL,
    happened_at timestamp with time zone NOT NULL,
    salt text NOT NULL COLLATE pg_catalog."C",
    digest text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE audit_read_count (
    id bigint NOT NULL,
    total bigint NOT NULL
);
CREATE TABLE audit_reads (
    area_id uuid NOT NULL,
    "position" bigint NOT NULL,
    request_id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    tool text NOT NULL COLLATE pg_catalog."C",
    actor_id uuid,
    actor_name text COLLATE pg_catalog."C",
    client text COLLATE pg_catalog."C",
    arguments json NOT NULL,
    records json NOT NULL
);
ALTER TABLE ONLY audit_reads ALTER COLUMN area_id SET (n_distinct=20);
ALTER TABLE ONLY audit_reads ALTER COLUMN records SET COMPRESSION lz4;
ALTER TABLE ONLY audit_reads FORCE ROW LEVEL SECURITY;
CREATE TABLE audit_records (
    area_id uuid NOT NULL,
    id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    event_id uuid NOT NULL,
    record_id uuid NOT NULL,
    hidden boolean NOT NULL
);
ALTER TABLE ONLY audit_records ALTER COLUMN area_id SET (n_distinct=20);
ALTER TABLE ONLY audit_records FORCE ROW LEVEL SECURITY;
CREATE TABLE blocked_clients (
    client_id text NOT NULL COLLATE pg_catalog."C",
    blocked_at timestamp with time zone NOT NULL
);
CREATE TABLE call_counts (
    hour_number bigint NOT NULL,
    kind text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL COLLATE pg_catalog."C",
    calls bigint NOT NULL,
    refused bigint NOT NULL,
    failed bigint NOT NULL,
    total_micros bigint NOT NULL,
    longest_micros bigint NOT NULL
);
CREATE TABLE card_participants (
    area_id uuid NOT NULL,
    id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    card_id uuid NOT NULL,
    user_id uuid NOT NULL,
    sight text DEFAULT 'ended'::text NOT NULL COLLATE pg_catalog."C",
    request_id uuid,
    member_id uuid
);
ALTER TABLE ONLY card_participants ALTER COLUMN area_id SET (n_distinct=20);
ALTER TABLE ONLY card_participants FORCE ROW LEVEL SECURITY;
COMMENT ON COLUMN card_participants.sight IS 'choice ["asked","decided","involved","ended"]';
CREATE TABLE card_reminders (
    area_id uuid NOT NULL,
    id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    card_id uuid NOT NULL,
    notice_date date NOT NULL,
    days bigint NOT NULL
);
ALTER TABLE ONLY card_reminders ALTER COLUMN area_id SET (n_distinct=20);
ALTER TABLE ONLY card_reminders FORCE ROW LEVEL SECURITY;
COMMENT ON COLUMN card_reminders.days IS 'integer';
CREATE TABLE card_visits (
    area_id uuid NOT NULL,
    id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    card_id uuid NOT NULL,
    stage_id uuid NOT NULL,
    entered_at timestamp with time zone NOT NULL,
    left_at timestamp with time zone NOT NULL
);
ALTER TABLE ONLY card_visits ALTER COLUMN area_id SET (n_distinct=20);
ALTER TABLE ONLY card_visits FORCE ROW LEVEL SECURITY;
CREATE TABLE cards (
    area_id uuid NOT NULL,
    id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    title text NOT NULL COLLATE pg_catalog."C",
    title_fold text NOT NULL COLLATE pg_catalog."C",
    workflow_id uuid NOT NULL,
    stage_id uuid NOT NULL,
    stage_entered_at timestamp with time zone NOT NULL,
    description text COLLATE pg_catalog."C",
    description_fold text COLLATE pg_catalog."C",
    counterparty_id uuid,
    assignee_id uuid,
    author_id uuid NOT NULL,
    value bigint,
    currency text COLLATE pg_catalog."C",
    currency_fold text COLLATE pg_catalog."C",
    due_date date,
    effective_date date,
    end_date date,
    notice_date date,
    notice_period text COLLATE pg_catalog."C",
    notice_period_fold text COLLATE pg_catalog."C",
    term text COLLATE pg_catalog."C",
    term_fold text COLLATE pg_catalog."C",
    auto_renewal boolean,
    jurisdiction text COLLATE pg_catalog."C",
    jurisdiction_fold text COLLATE pg_catalog."C",
    answers json,
    confidential boolean NOT NULL,
    unmet_requirements json,
    signed_at timestamp with time zone,
    end_date_derived boolean,
    notice_date_derived boolean,
    parent_id uuid,
    relationship text COLLATE pg_catalog."C",
    renewal_term text COLLATE pg_catalog."C",
    renewal_term_fold text COLLATE pg_catalog."C",
    notice_given_on date,
    renews_on date,
    date_problem text COLLATE pg_catalog."C",
    date_problem_fold text COLLATE pg_catalog."C",
    agreed_end_date date,
    agreed_notice_date date,
    notice_term_end date,
    custom json,
    custom_index json
);
ALTER TABLE ONLY cards ALTER COLUMN area_id SET (n_distinct=20);
ALTER TABLE ONLY cards FORCE ROW LEVEL SECURITY;
COMMENT ON COLUMN cards.title IS 'text';
COMMENT ON COLUMN cards.description IS 'text';
COMMENT ON COLUMN cards.value IS 'decimal';
COMMENT ON COLUMN cards.currency IS 'text';
COMMENT ON COLUMN cards.notice_period IS 'text';
COMMENT ON COLUMN cards.term IS 'text';
COMMENT ON COLUMN cards.jurisdiction IS 'text';
COMMENT ON COLUMN cards.relationship IS 'choice ["amendment","order","renewal"]';
COMMENT ON COLUMN cards.renewal_term IS 'text';
COMMENT ON COLUMN cards.date_problem IS 'text';
CREATE TABLE comments (
    area_id uuid NOT NULL,
    id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    card_id uuid NOT NULL,
    text text NOT NULL COLLATE pg_catalog."C",
    text_fold text NOT NULL COLLATE pg_catalog."C",
    author_id uuid NOT NULL
);
ALTER TABLE ONLY comments ALTER COLUMN area_id SET (n_distinct=20);
ALTER TABLE ONLY comments FORCE ROW LEVEL SECURITY;
COMMENT ON COLUMN comments.text IS 'text';
CREATE TABLE confirmations (
    id uuid NOT NULL,
    user_id uuid NOT NULL,
    area_id uuid,
    call_digest text NOT NULL COLLATE pg_catalog."C",
    effects_digest text NOT NULL COLLATE pg_catalog."C",
    sealed_preview text NOT NULL COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C",
    created_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE contacts (
    area_id uuid NOT NULL,
    id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    name_fold text NOT NULL COLLATE pg_catalog."C",
    email text COLLATE pg_catalog."C",
    email_fold text COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    phone text COLLATE pg_catalog."C",
    phone_fold text COLLATE pg_catalog."C",
    company_id uuid,
    notes text COLLATE pg_catalog."C",
    notes_fold text COLLATE pg_catalog."C",
    internal_notes text COLLATE pg_catalog."C",
    internal_notes_fold text COLLATE pg_catalog."C",
    plain_name text COLLATE pg_catalog."C",
    plain_name_fold text COLLATE pg_catalog."C"
);
ALTER TABLE ONLY contacts ALTER COLUMN area_id SET (n_distinct=20);
ALTER TABLE ONLY contacts FORCE ROW LEVEL SECURITY;
COMMENT ON COLUMN contacts.name IS 'text';
COMMENT ON COLUMN contacts.email IS 'email';
COMMENT ON COLUMN contacts.kind IS 'choice ["person","company"]';
COMMENT ON COLUMN contacts.phone IS 'text';
COMMENT ON COLUMN contacts.notes IS 'text';
COMMENT ON COLUMN contacts.internal_notes IS 'text';
COMMENT ON COLUMN contacts.plain_name IS 'text';
CREATE TABLE data_keys (
    id text NOT NULL COLLATE pg_catalog."C",
    wrapped text NOT NULL,
    secrets_from timestamp with time zone
);
CREATE TABLE document_versions (
    area_id uuid NOT NULL,
    id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    document_id uuid NOT NULL,
    number bigint NOT NULL,
    file_name text NOT NULL COLLATE pg_catalog."C",
    file_name_fold text NOT NULL COLLATE pg_catalog."C",
    format text NOT NULL COLLATE pg_catalog."C",
    size bigint NOT NULL,
    sha256 text NOT NULL COLLATE pg_catalog."C",
    sha256_fold text NOT NULL COLLATE pg_catalog."C",
    page_count bigint NOT NULL,
    warning text COLLATE pg_catalog."C",
    signed_copy boolean NOT NULL,
    added_by_id uuid,
    comment text COLLATE pg_catalog."C",
    comment_fold text COLLATE pg_catalog."C",
    file uuid,
    findings json,
    awaits_recognition boolean
);
ALTER TABLE ONLY document_versions ALTER COLUMN area_id SET (n_distinct=20);
ALTER TABLE ONLY document_versions FORCE ROW LEVEL SECURITY;
COMMENT ON COLUMN document_versions.number IS 'integer';
COMMENT ON COLUMN document_versions.file_name IS 'text';
COMMENT ON COLUMN document_versions.format IS 'choice ["pdf","docx","markdown","text","other"]';
COMMENT ON COLUMN document_versions.size IS 'integer';
COMMENT ON COLUMN document_versions.sha256 IS 'text';
COMMENT ON COLUMN document_versions.page_count IS 'integer';
COMMENT ON COLUMN document_versions.warning IS 'text';
COMMENT ON COLUMN document_versions.comment IS 'text';
CREATE TABLE documents (
    area_id uuid NOT NULL,
    id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    title text NOT NULL COLLATE pg_catalog."C",
    title_fold text NOT NULL COLLATE pg_catalog."C",
    folder_id uuid,
    card_id uuid,
    latest_version bigint NOT NULL,
    attachment boolean DEFAULT false NOT NULL
);
ALTER TABLE ONLY documents ALTER COLUMN area_id SET (n_distinct=20);
ALTER TABLE ONLY documents FORCE ROW LEVEL SECURITY;
COMMENT ON COLUMN documents.title IS 'text';
COMMENT ON COLUMN documents.latest_version IS 'integer';
CREATE TABLE envelopes (
    area_id uuid NOT NULL,
    id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    document_id uuid NOT NULL,
    card_id uuid,
    version_id uuid NOT NULL,
    signed_version_id uuid,
    status text NOT NULL COLLATE pg_catalog."C",
    "order" text COLLATE pg_catalog."C",
    sender_id uuid NOT NULL,
    message text COLLATE pg_catalog."C",
    last_activity_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone,
    signed_on date,
    void_reason text COLLATE pg_catalog."C",
    document_title text COLLATE pg_catalog."C",
    document_title_fold text COLLATE pg_catalog."C",
    pdf_sha256 text COLLATE pg_catalog."C",
    pdf_size bigint,
    pdf_file uuid
);
ALTER TABLE ONLY envelopes ALTER COLUMN area_id SET (n_distinct=20);
ALTER TABLE ONLY envelopes FORCE ROW LEVEL SECURITY;
COMMENT ON COLUMN envelopes.status IS 'choice ["pending","completed","declined","voided","expired"]';
COMMENT ON COLUMN envelopes."order" IS 'choice ["sequential","parallel"]';
COMMENT ON COLUMN envelopes.message IS 'text';
COMMENT ON COLUMN envelopes.void_reason IS 'text';
COMMENT ON COLUMN envelopes.document_title IS 'text';
COMMENT ON COLUMN envelopes.pdf_sha256 IS 'text';
COMMENT ON COLUMN envelopes.pdf_size IS 'integer';
CREATE TABLE extractions (
    area_id uuid NOT NULL,
    id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    version_id uuid NOT NULL,
    status text NOT NULL COLLATE pg_catalog."C",
    terms json,
    error text COLLATE pg_catalog."C"
);
ALTER TABLE ONLY extractions ALTER COLUMN area_id SET (n_distinct=20);
ALTER TABLE ONLY extractions FORCE ROW LEVEL SECURITY;
COMMENT ON COLUMN extractions.status IS 'choice ["queued","running","done","failed"]';
COMMENT ON COLUMN extractions.error IS 'text';
CREATE TABLE folders (
    area_id uuid NOT NULL,
    id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    name_fold text NOT NULL COLLATE pg_catalog."C",
    parent_id uuid
);
ALTER TABLE ONLY folders ALTER COLUMN area_id SET (n_distinct=20);
ALTER TABLE ONLY folders FORCE ROW LEVEL SECURITY;
COMMENT ON COLUMN folders.name IS 'text';
CREATE TABLE forms (
    area_id uuid NOT NULL,
    id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    name_fold text NOT NULL COLLATE pg_catalog."C",
    description text COLLATE pg_catalog."C",
    description_fold text COLLATE pg_catalog."C",
    workflow_id uuid NOT NULL,
    assignee_id uuid,
    questions json NOT NULL
);
ALTER TABLE ONLY forms ALTER COLUMN area_id SET (n_distinct=20);
ALTER TABLE ONLY forms FORCE ROW LEVEL SECURITY;
COMMENT ON COLUMN forms.name IS 'text';
COMMENT ON COLUMN forms.description IS 'text';
CREATE TABLE group_overrides (
    user_id uuid NOT NULL,
    area_id uuid NOT NULL,
    claim text NOT NULL COLLATE pg_catalog."C",
    value text NOT NULL COLLATE pg_catalog."C",
    role text COLLATE pg_catalog."C"
);
CREATE TABLE idempotency_records (
    key_digest text NOT NULL COLLATE pg_catalog."C",
    arguments_digest text NOT NULL COLLATE pg_catalog."C",
    sealed_result text COLLATE pg_catalog."C",
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE identities (
    issuer text NOT NULL COLLATE pg_catalog."C",
    subject text NOT NULL COLLATE pg_catalog."C",
    user_id uuid NOT NULL,
    email text COLLATE pg_catalog."C",
    claims_digest text NOT NULL COLLATE pg_catalog."C",
    issued_at bigint NOT NULL,
    held_groups json
);
CREATE TABLE import_origins (
    area_id uuid NOT NULL,
    id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    card_id uuid NOT NULL,
    reference_key uuid,
    name_key uuid,
    file_key uuid,
    effective_date date,
    written json NOT NULL,
    files json NOT NULL,
    signed boolean NOT NULL
);
ALTER TABLE ONLY import_origins ALTER COLUMN area_id SET (n_distinct=20);
ALTER TABLE ONLY import_origins FORCE ROW LEVEL SECURITY;
CREATE TABLE import_parts (
    area_id uuid NOT NULL,
    id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    import_id uuid NOT NULL,
    outcomes json NOT NULL
);
ALTER TABLE ONLY import_parts ALTER COLUMN area_id SET (n_distinct=20);
ALTER TABLE ONLY import_parts FORCE ROW LEVEL SECURITY;
CREATE TABLE imports (
    area_id uuid NOT NULL,
    id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    author_id uuid NOT NULL,
    row_count bigint NOT NULL,
    layout json NOT NULL
);
ALTER TABLE ONLY imports ALTER COLUMN area_id SET (n_distinct=20);
ALTER TABLE ONLY imports FORCE ROW LEVEL SECURITY;
COMMENT ON COLUMN imports.row_count IS 'integer';
CREATE TABLE installation (
    name text NOT NULL,
    value text NOT NULL
);
CREATE TABLE job_schedules (
    name text NOT NULL COLLATE pg_catalog."C",
    queued_at timestamp with time zone NOT NULL
);
CREATE TABLE jobs (
    id uuid NOT NULL,
    area_id uuid,
    user_id uuid NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    payload json NOT NULL,
    open_world boolean NOT NULL,
    run_at timestamp with time zone NOT NULL,
    attempts bigint NOT NULL,
    error text COLLATE pg_catalog."C",
    failed_at timestamp with time zone
);
CREATE TABLE kept_files (
    area_id uuid NOT NULL,
    id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    version_id uuid NOT NULL,
    file uuid NOT NULL,
    document_id uuid,
    file_name text COLLATE pg_catalog."C"
);
ALTER TABLE ONLY kept_files ALTER COLUMN area_id SET (n_distinct=20);
ALTER TABLE ONLY kept_files FORCE ROW LEVEL SECURITY;
COMMENT ON COLUMN kept_files.file_name IS 'text';
CREATE TABLE links (
    token_digest text NOT NULL COLLATE pg_catalog."C",
    area_id uuid NOT NULL,
    user_id uuid NOT NULL,
    purpose text NOT NULL COLLATE pg_catalog."C",
    subject uuid NOT NULL,
    payload json NOT NULL,
    open_world boolean NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    client_id text COLLATE pg_catalog."C"
);
CREATE TABLE members (
    area_id uuid NOT NULL,
    id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    user_id uuid NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    name_fold text NOT NULL COLLATE pg_catalog."C",
    email text COLLATE pg_catalog."C",
    email_fold text COLLATE pg_catalog."C",
    title text COLLATE pg_catalog."C",
    title_fold text COLLATE pg_catalog."C",
    role text NOT NULL COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C",
    expires_at timestamp with time zone,
    by_claim boolean
);
CREATE TABLE oauth_clients (
    issuer text NOT NULL,
    id text NOT NULL,
    name text NOT NULL,
    redirect_uris json NOT NULL,
    secret_hash text,
    expires_at timestamp with time zone
);
CREATE TABLE oauth_grants (
    id uuid NOT NULL,
    user_id uuid NOT NULL,
    client_id text NOT NULL,
    client_name text NOT NULL,
    redirect_uri text NOT NULL,
    scope text NOT NULL,
    code_hash text NOT NULL,
    code_challenge text NOT NULL,
    refresh_hash text,
    vouched_until timestamp with time zone,
    created_at timestamp with time zone NOT NULL,
    used_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE oauth_keys (
    id text NOT NULL,
    private_key text NOT NULL,
    signs_from timestamp with time zone NOT NULL,
    needed_until timestamp with time zone NOT NULL
);
CREATE TABLE oauth_page_clients (
    issuer text NOT NULL,
    redirect_uri text NOT NULL,
    scope text NOT NULL,
    client_id text,
    client_secret text,
    refusal text
);
CREATE TABLE oauth_page_sessions (
    cookie_hash text NOT NULL,
    user_id uuid NOT NULL,
    sealed text NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE oauth_passwords (
    user_id uuid NOT NULL,
    hash text NOT NULL
);
CREATE TABLE oauth_sessions (
    cookie_hash text NOT NULL,
    user_id uuid NOT NULL,
    vouched_until timestamp with time zone,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE oauth_spent_tokens (
    grant_id uuid NOT NULL,
    hash text NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE oauth_throttles (
    name text NOT NULL,
    attempts bigint NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE oauth_tokens (
    id uuid NOT NULL,
    user_id uuid NOT NULL,
    name text NOT NULL,
    scope text,
    unattended boolean DEFAULT false NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE oauth_turns (
    name text NOT NULL,
    turn bigint NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE outside_mails (
    user_id uuid NOT NULL,
    day date NOT NULL,
    mails bigint NOT NULL
);
CREATE TABLE renewals (
    area_id uuid NOT NULL,
    id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    card_id uuid NOT NULL,
    renewed_on date NOT NULL,
    end_date date NOT NULL,
    notice_date date,
    withdrawn boolean
);
ALTER TABLE ONLY renewals ALTER COLUMN area_id SET (n_distinct=20);
ALTER TABLE ONLY renewals FORCE ROW LEVEL SECURITY;
CREATE TABLE review_comments (
    area_id uuid NOT NULL,
    id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    review_id uuid NOT NULL,
    author_id uuid NOT NULL,
    text text NOT NULL COLLATE pg_catalog."C",
    text_fold text NOT NULL COLLATE pg_catalog."C",
    quote text COLLATE pg_catalog."C",
    page bigint
);
ALTER TABLE ONLY review_comments ALTER COLUMN area_id SET (n_distinct=20);
ALTER TABLE ONLY review_comments FORCE ROW LEVEL SECURITY;
COMMENT ON COLUMN review_comments.text IS 'text';
COMMENT ON COLUMN review_comments.quote IS 'text';
COMMENT ON COLUMN review_comments.page IS 'integer';
CREATE TABLE reviews (
    area_id uuid NOT NULL,
    id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    document_id uuid NOT NULL,
    version_id uuid NOT NULL,
    reviewer_id uuid NOT NULL,
    requester_id uuid NOT NULL,
    note text COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C",
    comment text COLLATE pg_catalog."C",
    ended_at timestamp with time zone
);
ALTER TABLE ONLY reviews ALTER COLUMN area_id SET (n_distinct=20);
ALTER TABLE ONLY reviews FORCE ROW LEVEL SECURITY;
COMMENT ON COLUMN reviews.note IS 'text';
COMMENT ON COLUMN reviews.status IS 'choice ["requested","accepted","changesRequested","cancelled"]';
COMMENT ON COLUMN reviews.comment IS 'text';
CREATE TABLE schema_migrations (
    owner text NOT NULL,
    name text NOT NULL,
    checksum text NOT NULL
);
CREATE TABLE scim_applied_roles (
    value text NOT NULL COLLATE pg_catalog."C",
    gives text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE scim_emails (
    scim_user_id uuid NOT NULL,
    email_fold text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE scim_groups (
    id uuid NOT NULL,
    name_fold text NOT NULL COLLATE pg_catalog."C",
    external_id text COLLATE pg_catalog."C",
    known_as text COLLATE pg_catalog."C",
    document json NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL
);
CREATE TABLE scim_members (
    group_id uuid NOT NULL,
    scim_user_id uuid NOT NULL
);
CREATE TABLE scim_tokens (
    id uuid NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    digest text NOT NULL COLLATE pg_catalog."C",
    created_at timestamp with time zone NOT NULL
);
CREATE TABLE scim_users (
    id uuid NOT NULL,
    user_id uuid NOT NULL,
    name_fold text NOT NULL COLLATE pg_catalog."C",
    external_id text COLLATE pg_catalog."C",
    document json NOT NULL,
    active boolean NOT NULL,
    disabled_user boolean NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL
);
CREATE TABLE search_entries (
    area_id uuid NOT NULL,
    subject uuid NOT NULL,
    tokens tsvector NOT NULL
);
CREATE TABLE search_pages (
    area_id uuid NOT NULL,
    text_id uuid NOT NULL,
    page bigint NOT NULL,
    body text NOT NULL COLLATE pg_catalog."C",
    notes text COLLATE pg_catalog."C"
);
ALTER TABLE ONLY search_pages ALTER COLUMN area_id SET (n_distinct=20);
ALTER TABLE ONLY search_pages FORCE ROW LEVEL SECURITY;
CREATE TABLE secret_versions (
    id text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    secret text NOT NULL COLLATE pg_catalog."C",
    used_from timestamp with time zone,
    accepted_until timestamp with time zone
);
CREATE TABLE server_accounts (
    server text NOT NULL,
    user_id uuid NOT NULL,
    id uuid NOT NULL,
    url text NOT NULL,
    sealed text NOT NULL,
    connected_at timestamp with time zone NOT NULL,
    claimed_until timestamp with time zone
);
CREATE TABLE server_approvals (
    id uuid NOT NULL,
    server text NOT NULL,
    tool text NOT NULL,
    definition text NOT NULL,
    approved_by text NOT NULL,
    approved_at timestamp with time zone NOT NULL,
    replaced boolean NOT NULL
);
CREATE TABLE server_secrets (
    name text NOT NULL COLLATE pg_catalog."C",
    secret text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE server_sign_ins (
    server text NOT NULL,
    user_id uuid NOT NULL,
    sealed text NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE service_tokens (
    id uuid NOT NULL,
    token_digest text NOT NULL COLLATE pg_catalog."C",
    user_id uuid NOT NULL,
    scope text NOT NULL COLLATE pg_catalog."C",
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE signers (
    area_id uuid NOT NULL,
    id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    envelope_id uuid NOT NULL,
    contact_id uuid,
    "position" bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    name_fold text NOT NULL COLLATE pg_catalog."C",
    email text NOT NULL COLLATE pg_catalog."C",
    email_fold text NOT NULL COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C",
    sent_at timestamp with time zone,
    undeliverable boolean,
    reminded_at timestamp with time zone,
    answered_at timestamp with time zone,
    signed_name text COLLATE pg_catalog."C",
    decline_reason text COLLATE pg_catalog."C",
    ip_address text COLLATE pg_catalog."C",
    reminder_sent_at timestamp with time zone,
    by_outbox boolean,
    user_id uuid
);
ALTER TABLE ONLY signers ALTER COLUMN area_id SET (n_distinct=20);
ALTER TABLE ONLY signers FORCE ROW LEVEL SECURITY;
COMMENT ON COLUMN signers."position" IS 'integer';
COMMENT ON COLUMN signers.name IS 'text';
COMMENT ON COLUMN signers.email IS 'email';
COMMENT ON COLUMN signers.status IS 'choice ["waiting","pending","signed","declined","skipped"]';
COMMENT ON COLUMN signers.signed_name IS 'text';
COMMENT ON COLUMN signers.decline_reason IS 'text';
COMMENT ON COLUMN signers.ip_address IS 'text';
CREATE TABLE spent_confirmations (
    nonce text NOT NULL COLLATE pg_catalog."C",
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE stages (
    area_id uuid NOT NULL,
    id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    workflow_id uuid NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    name_fold text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL,
    next json,
    requires json NOT NULL,
    closed boolean NOT NULL,
    exit boolean DEFAULT false NOT NULL
);
ALTER TABLE ONLY stages ALTER COLUMN area_id SET (n_distinct=20);
ALTER TABLE ONLY stages FORCE ROW LEVEL SECURITY;
COMMENT ON COLUMN stages.name IS 'text';
COMMENT ON COLUMN stages."position" IS 'integer';
CREATE TABLE stand_ins (
    area_id uuid NOT NULL,
    id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    user_id uuid NOT NULL,
    stand_in_id uuid NOT NULL,
    first_day date NOT NULL,
    last_day date NOT NULL,
    ended_at timestamp with time zone
);
ALTER TABLE ONLY stand_ins ALTER COLUMN area_id SET (n_distinct=20);
ALTER TABLE ONLY stand_ins FORCE ROW LEVEL SECURITY;
CREATE TABLE stored_sizes (
    area_id uuid NOT NULL,
    subject uuid NOT NULL,
    file_bytes bigint NOT NULL,
    text_bytes bigint NOT NULL
);
ALTER TABLE ONLY stored_sizes ALTER COLUMN area_id SET (n_distinct=20);
ALTER TABLE ONLY stored_sizes FORCE ROW LEVEL SECURITY;
CREATE TABLE submissions (
    area_id uuid NOT NULL,
    id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    form_id uuid,
    form_name text NOT NULL COLLATE pg_catalog."C",
    form_name_fold text NOT NULL COLLATE pg_catalog."C",
    card_id uuid NOT NULL,
    submitter_id uuid NOT NULL,
    answers json NOT NULL
);
ALTER TABLE ONLY submissions ALTER COLUMN area_id SET (n_distinct=20);
ALTER TABLE ONLY submissions FORCE ROW LEVEL SECURITY;
COMMENT ON COLUMN submissions.form_name IS 'text';
CREATE TABLE tool_switch_stamps (
    id bigint NOT NULL,
    stamp uuid NOT NULL
);
CREATE TABLE tool_switches (
    id uuid NOT NULL,
    tool text NOT NULL COLLATE pg_catalog."C",
    area_id uuid
);
CREATE TABLE uploads (
    area_id uuid NOT NULL,
    id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    author_id uuid NOT NULL,
    file_name text NOT NULL COLLATE pg_catalog."C",
    file uuid,
    size bigint,
    sha256 text COLLATE pg_catalog."C",
    claimed boolean NOT NULL,
    sent_with_id uuid
);
ALTER TABLE ONLY uploads ALTER COLUMN area_id SET (n_distinct=20);
ALTER TABLE ONLY uploads FORCE ROW LEVEL SECURITY;
COMMENT ON COLUMN uploads.file_name IS 'text';
COMMENT ON COLUMN uploads.size IS 'integer';
COMMENT ON COLUMN uploads.sha256 IS 'text';
CREATE TABLE users (
    id uuid NOT NULL,
    email text COLLATE pg_catalog."C",
    name text COLLATE pg_catalog."C",
    disabled boolean NOT NULL,
    created_at timestamp with time zone NOT NULL,
    tokens_from bigint,
    attributes json,
    operator_role text COLLATE pg_catalog."C",
    operator_groups text COLLATE pg_catalog."C",
    owner_id uuid,
    CONSTRAINT users_check CHECK (((owner_id IS NULL) OR (email IS NULL)))
);
CREATE TABLE workflows (
    area_id uuid NOT NULL,
    id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    name_fold text NOT NULL COLLATE pg_catalog."C",
    description text COLLATE pg_catalog."C",
    approval_tiers json,
    approval_exempt boolean DEFAULT false NOT NULL,
    reminder_days json,
    custom_fields json
);
ALTER TABLE ONLY workflows ALTER COLUMN area_id SET (n_distinct=20);
ALTER TABLE ONLY workflows FORCE ROW LEVEL SECURITY;
COMMENT ON COLUMN workflows.name IS 'text';
COMMENT ON COLUMN workflows.description IS 'text';
INSERT INTO access_stamps VALUES (0, 0);
INSERT INTO access_stamps VALUES (9401, 483405749178060);
INSERT INTO access_stamps VALUES (9409, 254632784983367);
INSERT INTO area_sizes VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', 1815, 90);
INSERT INTO areas VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', 'Throwaway');
INSERT INTO audit_chain VALUES (1, 'event', '00000000-0000-0000-0000-000000000000', '01a2cbda-1132-77db-a0c8-1867738d7d3f', '2026-12-31 11:26:35.826418+00', 'AigLqMYxGmxjrJgaiQoLbHmwyc_yYmx4gqXpPTF5y_U', 'VwIyn-8G1yQakye0IUo-BfS1_2ow-Qxfsvb4kDiYISM', '2026-12-31 11:26:36.878115+00', '', 'U60LrbPsho22Tmp_7DoVBPBBOCYTDa0T1xDOAy4sR6U');
INSERT INTO audit_chain VALUES (2, 'event', '01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-11f1-703d-9cdc-4607443892ec', '2026-12-31 11:26:36.017407+00', 'wNtTxGnKyYpWjkjp1QntIM4cXDKB5ZEUxR5voLVDUO8', 'Z12dk95MaBk_MvXZaBaepOoX6latsmPLrrCoyd-GcfQ', '2026-12-31 11:26:36.878179+00', 'U60LrbPsho22Tmp_7DoVBPBBOCYTDa0T1xDOAy4sR6U', '4oNFZRKZudOK2k5-MpMgX1lOby7I_v6oFc16DJYS9VM');
INSERT INTO audit_chain VALUES (3, 'event', '01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-13b8-735f-b20e-8bf262bba2ac', '2026-12-31 11:26:36.472413+00', 'e2M66BsSiMnyunKUCGOUoAGsQTg24o7d6fvhrIWcc80', 'r7asWDScvAeTe8T8ctG_cttIi9NrJkcJDUJjZzS5WvE', '2026-12-31 11:26:36.878191+00', '4oNFZRKZudOK2k5-MpMgX1lOby7I_v6oFc16DJYS9VM', 'LxNZ0i5mihyEBdX_pZE2ZLcDY4_58Pru8nG7HR7kDPw');
INSERT INTO audit_chain VALUES (4, 'event', '01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-164e-7727-97e5-e363bd7e1c2d', '2026-12-31 11:26:37.120841+00', 'p2dOB4g75wJb0pKzxZkr4Y9jvw1t1xtYNQbyibEhakQ', 'EBAnkOsvstqpRxaP9gL0ldjrnCOdvcO8QxliLswH_B8', '2026-12-31 11:26:37.890827+00', 'LxNZ0i5mihyEBdX_pZE2ZLcDY4_58Pru8nG7HR7kDPw', '2sCOF06RcDTYQ-cfzMs-JzpNarwCXrNeUxlz9n8Sb0I');
INSERT INTO audit_chain VALUES (5, 'event', '01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1693-70cc-afb9-3dda823d105b', '2026-12-31 11:26:37.169151+00', 'nxdfeRKEdR1zI1ndOxjqp0qHW6_YphhvEGLu5YO6X7w', 'Qq5g5AQivoeTllcCW4ZtFHkNx8FtOGkcBQdDHE-Gg0c', '2026-12-31 11:26:37.890887+00', '2sCOF06RcDTYQ-cfzMs-JzpNarwCXrNeUxlz9n8Sb0I', 'CtzWrqSnCgGTgRfn0lPtTh7FgEYrcB95e6LAwxcRhnE');
INSERT INTO audit_chain VALUES (6, 'event', '01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-16a0-756b-9b07-b46c11a2dbb3', '2026-12-31 11:26:37.21309+00', 'G2cORYDaocycNkQNu_Go9Qj_kw2lotoNVMvbWn8bUpg', 'bAN4q1Nm1MnowrBgpWxSqC7eKcPF9B03fRuWZjYf4qk', '2026-12-31 11:26:37.890899+00', 'CtzWrqSnCgGTgRfn0lPtTh7FgEYrcB95e6LAwxcRhnE', 'bPNVjcSpHqYTcVCiMzaGpVpjSAkigpiWhHWGkBMy47Y');
INSERT INTO audit_chain VALUES (7, 'event', '01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1747-71ca-967c-c6a28e36faa3', '2026-12-31 11:26:37.350161+00', '4eKBkd7pHliCuJ1ej0LuCCC6PAdWtGuCuEBIWGdypAg', 'qJH4S25Qf2uFpVbfKdphmJ1PF5kleiOB5zoVgiUWpD0', '2026-12-31 11:26:37.89091+00', 'bPNVjcSpHqYTcVCiMzaGpVpjSAkigpiWhHWGkBMy47Y', '9prID7GBITuU-S3o5_oeR8Xho0sBVv1bXWToAfF1iEk');
INSERT INTO audit_chain VALUES (8, 'event', '01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1764-73fe-bc3b-010f20b0baec', '2026-12-31 11:26:37.405929+00', 'vxuHqnKS2AHgoYhBBUOtjmEHnkFNnfFOotRmrJ2UlEE', 'sAnhRxns6V9RYux3H9wJThJNihxugtSP6qHpPlDsFPc', '2026-12-31 11:26:37.89092+00', '9prID7GBITuU-S3o5_oeR8Xho0sBVv1bXWToAfF1iEk', 'tvY90Jclble86nzKyoXkKYJKQof7pYyMj41DfVaylz8');
INSERT INTO audit_chain VALUES (9, 'event', '01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-17ce-74ba-b5d5-a921c152c1a3', '2026-12-31 11:26:37.50941+00', 'SbPryY1rQTga4AHV7uWz759rMvD4jB7ys2WJYDCW738', 'uoOBY2EbFfFfygUfSsx2f53SLPMW3sPkMuBUSOuXYFw', '2026-12-31 11:26:37.890934+00', 'tvY90Jclble86nzKyoXkKYJKQof7pYyMj41DfVaylz8', 'E9V7ZvFNut6pOb-AUzTkV6EpGB9VGx1QYIW2BVExWZY');
INSERT INTO audit_chain VALUES (10, 'event', '01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-17fa-731c-84a0-5d2d560d892f', '2026-12-31 11:26:37.539609+00', '5wLShP63dafbqnK4NK2LMH-o1Gu0y8Y_uyEBCNNRLaw', '8j_PJsVNY2wla70idlrvgNT8z8tswJS3_yE42nLVqS0', '2026-12-31 11:26:37.890969+00', 'E9V7ZvFNut6pOb-AUzTkV6EpGB9VGx1QYIW2BVExWZY', 'LfzejIQmIkSjjNlxhquWgFUXoYRs8tNSVWuoI4tUiok');
INSERT INTO audit_chain VALUES (11, 'event', '01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1808-74d6-8138-ce91c5cb4633', '2026-12-31 11:26:37.574203+00', 'PZ2ac6l2RFjAiNkng70r4558E-a2mAI0YTVnefFyHr4', 'UHwVqaC4Bs0QnIc6qXYJVCcQtVl_6mZ1baiPqhXZ3e0', '2026-12-31 11:26:37.89098+00', 'LfzejIQmIkSjjNlxhquWgFUXoYRs8tNSVWuoI4tUiok', 'n2l2AF4Ww1klSfaBBjzQihkSO91pPVinIG6MbccCK1k');
INSERT INTO audit_chain VALUES (12, 'event', '01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-189e-7386-81e7-0881a6e28fdc', '2026-12-31 11:26:37.70138+00', 'LY0OKsRiYaiQMiq57aCBoxs0szmbw-CZmyoZwFqU4f4', 'gKsnlPV_EaOlCUMwFGaW9as0bGFeHLiLSPOF-1zN_cI', '2026-12-31 11:26:37.890991+00', 'n2l2AF4Ww1klSfaBBjzQihkSO91pPVinIG6MbccCK1k', '6nBxp8P4aWag6rNPn_9lR2BXl56U1W5RgKLwLVfKjH8');
INSERT INTO audit_chain VALUES (13, 'event', '01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-18be-7560-84e2-86b7fb4eff0d', '2026-12-31 11:26:37.748632+00', 'f3n-XLl9nju75u-RCgGd1z-gQQJdhTviUUuv6antdws', 'GFIjaS7e97390gwTD3gF084z0hKhIpEzIV1RcSYhrDU', '2026-12-31 11:26:37.891002+00', '6nBxp8P4aWag6rNPn_9lR2BXl56U1W5RgKLwLVfKjH8', 'EfZdOd-gwGmvEIZXliTRXAmX7UN3cdVTLHj5cIvzgn0');
INSERT INTO audit_chain VALUES (14, 'event', '01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-191e-71bc-bfb9-754bac75f669', '2026-12-31 11:26:37.847234+00', 'CNCswIKOZ2mdwzEtkwi6sgeogsKXDG9J3hEMPHVn_tE', 'bWTzUIbaNkrbs0iddsPQybfhoa_QzgU1keb8Fxz_8kM', '2026-12-31 11:26:37.891012+00', 'EfZdOd-gwGmvEIZXliTRXAmX7UN3cdVTLHj5cIvzgn0', 'WxTCy0mef403ipIiAQswYXmmCpNfEypbPbVSEsGGUO4');
INSERT INTO audit_chain VALUES (15, 'event', '01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1952-73f8-af88-424e134d5e99', '2026-12-31 11:26:37.881527+00', 'SAvsBT2B77pQA_UZO7N3M3-84TfQm3h_NdYYIVbGBFg', 'B52pOrl4sxuOo0ACuge4_TbxdZ6TMgZ7gdUIgcV-AYM', '2026-12-31 11:26:38.178336+00', 'WxTCy0mef403ipIiAQswYXmmCpNfEypbPbVSEsGGUO4', 'KPNITWjNGDOfNQFYKDNq42_rDLY4AEkdsmfVPbGFIqQ');
INSERT INTO audit_chain VALUES (16, 'event', '01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-195c-7719-8cd8-36066b7e82cd', '2026-12-31 11:26:37.913539+00', 'nsXkIHsjavFq94zPuFKlW7gena-X41HAsroKafI1UT4', 'BMxHyltGvGeHcfMn5Lq6222g8k6gClbNewS-ijFgZJw', '2026-12-31 11:26:38.178398+00', 'KPNITWjNGDOfNQFYKDNq42_rDLY4AEkdsmfVPbGFIqQ', 'bU9-5dShr5PYnd1hsXRMNyB87a37_o5X_FXS4rTfR1k');
INSERT INTO audit_chain VALUES (17, 'event', '01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-19f6-75e3-9e41-76ae17e80dd6', '2026-12-31 11:26:38.045326+00', '_j6P06eRiJa9A1D8sUTtmW4DaJXRCJHjwA08ISwEzjI', 'ZGxj76c4_rHqvElS0hT58Hs3bQVaIUqLRqhqvHm9BtA', '2026-12-31 11:26:38.178411+00', 'bU9-5dShr5PYnd1hsXRMNyB87a37_o5X_FXS4rTfR1k', 'mrrgefKf8BYj2VJ36oitgIhf411NN_kwlt-CNR3c3Fc');
INSERT INTO audit_chain VALUES (18, 'event', '01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1a14-7790-8352-d3654a4d6e28', '2026-12-31 11:26:38.083736+00', 'HXOBSgNjdO1gwTJvZTy3e6xLOwQEgmhK67_lpfZ3EZ8', '0IJ3WFZklKrwoL22wsxPT600ZW_-iwqHnCeK3xq69UI', '2026-12-31 11:26:38.178422+00', 'mrrgefKf8BYj2VJ36oitgIhf411NN_kwlt-CNR3c3Fc', 'OlRJb_3VjaPgS4g6slaCZ9lBkC6dWc0qpI3O0lBos-M');
INSERT INTO audit_chain VALUES (19, 'event', '01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1a22-7516-8f52-be9bec9fad68', '2026-12-31 11:26:38.108381+00', 'v_57LVqmTdFQPxcNqakjDJnHYfbLd9rRJhoTlLeKM30', 'E6bZoJqNMc6BdaUsk2wThWwOvFeB3YhQrQK0tUDripU', '2026-12-31 11:26:38.178432+00', 'OlRJb_3VjaPgS4g6slaCZ9lBkC6dWc0qpI3O0lBos-M', 'lIoOcmM0C1ArFlnfIhtYL082epWtvWCt1oleC9tm6o0');
INSERT INTO audit_chain VALUES (20, 'event', '01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1a34-7554-975a-7404ca931f1c', '2026-12-31 11:26:38.126385+00', 'Pgq0KUI-DZRjyyTQ4L85yiIiFU_VPa9oowr2lzT8SkY', '4bwyOaoKccYo-K-D_bXFhzEe0UMRO2Gp6WCLLJTL3j4', '2026-12-31 11:26:38.178445+00', 'lIoOcmM0C1ArFlnfIhtYL082epWtvWCt1oleC9tm6o0', 'zMn6ngzPJl2dOyS1VnBDIFYQLG4rUaynuhhWNpZN46A');
INSERT INTO audit_chain VALUES (21, 'event', '01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1a3e-737c-864c-d53719198227', '2026-12-31 11:26:38.138012+00', 'IJ2ledIu36zEwZM-Ljzi8Ojk43zo2yJUqqBykTtFE9g', 'zMX7n0wqY33T4V6u9fvfJGZ6pnwi4nLuj9KlNdEAFcA', '2026-12-31 11:26:38.178455+00', 'zMn6ngzPJl2dOyS1VnBDIFYQLG4rUaynuhhWNpZN46A', 'v-sIih_T_ALG8g477c-H2dI5hkW-U42ALgYgnGDy91Q');
INSERT INTO audit_chain VALUES (22, 'event', '01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1a4b-7270-b87c-fa825988b8ee', '2026-12-31 11:26:38.147417+00', '5sKtQMtuce0V-8Sy40yqVcN1WwkLR_3HSn9icxlCTQM', 'zV_10iLyF-3X9CN7q5_2wFFI7IncfrkhNdAGpJIzsJw', '2026-12-31 11:26:38.178466+00', 'v-sIih_T_ALG8g477c-H2dI5hkW-U42ALgYgnGDy91Q', 'tja9-ZqcPdOBEhXxYsOkCFdWlUDWZHKibRs2AqYlpKo');
INSERT INTO audit_events VALUES ('00000000-0000-0000-0000-000000000000', '01a2cbda-1132-77db-a0c8-1867738d7d3f', '2026-12-31 11:26:35.826418+00', '2026-12-31 11:26:35.826418+00', 'operator.user_password', 'operator.user_password', NULL, 'The operator', 'the operator', 'user password ada@throwaway.example', 'user password ada@throwaway.example', 'done', '01a2cbda-1132-77db-a0c8-18663073d1a7', '[]', NULL, NULL);
INSERT INTO audit_events VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-11f1-703d-9cdc-4607443892ec', '2026-12-31 11:26:36.017407+00', '2026-12-31 11:26:36.017407+00', 'operator.member', 'operator.member', NULL, 'The operator', 'the operator', NULL, NULL, 'done', '01a2cbda-11f1-703d-9cdc-4608122fe21b', '[{"table":"members","revision":0,"id":"01a2cbda-11f1-703d-9cdc-4606160b2916","cause":"unrestricted","before":null,"after":{"created_at":{"timestamp":"2026-12-31T11:26:36.017407Z"},"email":{"text":"ada@throwaway.example"},"id":{"uuid":"01a2cbda-11f1-703d-9cdc-4606160b2916"},"name":{"text":"Ada Okafor"},"role":{"text":"admin"},"status":{"text":"active"},"updated_at":{"timestamp":"2026-12-31T11:26:36.017407Z"},"user_id":{"uuid":"2be93779-4bc8-4a16-94ca-8973648e4560"}}}]', NULL, NULL);
INSERT INTO audit_events VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-13b8-735f-b20e-8bf262bba2ac', '2026-12-31 11:26:36.472413+00', '2026-12-31 11:26:36.472413+00', 'operator.token', 'operator.token', NULL, 'The operator', 'the operator', 'token --user ada@throwaway.example --name "Unnamed token" --unattended', 'token --user ada@throwaway.example --name "unnamed token" --unattended', 'done', '01a2cbda-13b8-735f-b20e-8bf13b094287', '[]', NULL, NULL);
INSERT INTO audit_events VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-164e-7727-97e5-e363bd7e1c2d', '2026-12-31 11:26:37.120841+00', '2026-12-31 11:26:37.120841+00', 'upload_inline', 'upload_inline', '2be93779-4bc8-4a16-94ca-8973648e4560', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cbda-162c-722e-be1a-491d8df85116', '[{"table":"uploads","revision":4,"id":"01a2cbda-1646-7037-a367-6fb9432f0104","cause":"caller","before":null,"after":{"author_id":{"uuid":"2be93779-4bc8-4a16-94ca-8973648e4560"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T11:26:37.120841Z"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cbda-1646-7037-a367-6fb9432f0104"},"updated_at":{"timestamp":"2026-12-31T11:26:37.120841Z"}}},{"table":"uploads","revision":4,"id":"01a2cbda-1646-7037-a367-6fb9432f0104","cause":"caller","before":{"author_id":{"uuid":"2be93779-4bc8-4a16-94ca-8973648e4560"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T11:26:37.120841Z"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cbda-1646-7037-a367-6fb9432f0104"},"updated_at":{"timestamp":"2026-12-31T11:26:37.120841Z"}},"after":{"author_id":{"uuid":"2be93779-4bc8-4a16-94ca-8973648e4560"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T11:26:37.120841Z"},"file":{"uuid":"01a2cbda-1638-72ed-a172-6d111727b274"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cbda-1646-7037-a367-6fb9432f0104"},"sha256":{"text":"4e33fbdc8fca91c4114d13a997161a39a9967afe3945517965bb074bb9f5191c"},"size":{"int":605},"updated_at":{"timestamp":"2026-12-31T11:26:37.120841Z"}}}]', NULL, 'unattended');
INSERT INTO audit_events VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1693-70cc-afb9-3dda823d105b', '2026-12-31 11:26:37.169151+00', '2026-12-31 11:26:37.169151+00', 'document_create', 'document_create', '2be93779-4bc8-4a16-94ca-8973648e4560', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cbda-165c-7023-860e-0487b4a0cb67', '[{"table":"documents","revision":6,"id":"01a2cbda-1672-720c-9e9d-425f24cbf16c","cause":"caller","before":null,"after":{"attachment":{"bool":false},"created_at":{"timestamp":"2026-12-31T11:26:37.169151Z"},"id":{"uuid":"01a2cbda-1672-720c-9e9d-425f24cbf16c"},"latest_version":{"int":1},"title":{"text":"Mailed lease"},"updated_at":{"timestamp":"2026-12-31T11:26:37.169151Z"}}},{"table":"uploads","revision":4,"id":"01a2cbda-1646-7037-a367-6fb9432f0104","cause":"caller","before":{"author_id":{"uuid":"2be93779-4bc8-4a16-94ca-8973648e4560"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T11:26:37.120841Z"},"file":{"uuid":"01a2cbda-1638-72ed-a172-6d111727b274"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cbda-1646-7037-a367-6fb9432f0104"},"sha256":{"text":"4e33fbdc8fca91c4114d13a997161a39a9967afe3945517965bb074bb9f5191c"},"size":{"int":605},"updated_at":{"timestamp":"2026-12-31T11:26:37.120841Z"}},"after":{"author_id":{"uuid":"2be93779-4bc8-4a16-94ca-8973648e4560"},"claimed":{"bool":true},"created_at":{"timestamp":"2026-12-31T11:26:37.120841Z"},"file":{"uuid":"01a2cbda-1638-72ed-a172-6d111727b274"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cbda-1646-7037-a367-6fb9432f0104"},"sha256":{"text":"4e33fbdc8fca91c4114d13a997161a39a9967afe3945517965bb074bb9f5191c"},"size":{"int":605},"updated_at":{"timestamp":"2026-12-31T11:26:37.169151Z"}}},{"table":"document_versions","revision":6,"id":"01a2cbda-1680-747e-b298-d3594e78d358","cause":"unrestricted","before":null,"after":{"added_by_id":{"uuid":"2be93779-4bc8-4a16-94ca-8973648e4560"},"created_at":{"timestamp":"2026-12-31T11:26:37.169151Z"},"document_id":{"uuid":"01a2cbda-1672-720c-9e9d-425f24cbf16c"},"file":{"uuid":"01a2cbda-1638-72ed-a172-6d111727b274"},"file_name":{"text":"contract.pdf"},"findings":{"json":{"warnings":[],"hasGaps":false,"recognised":[],"awaitsRecognition":false}},"format":{"text":"pdf"},"id":{"uuid":"01a2cbda-1680-747e-b298-d3594e78d358"},"number":{"int":1},"page_count":{"int":1},"sha256":{"text":"4e33fbdc8fca91c4114d13a997161a39a9967afe3945517965bb074bb9f5191c"},"signed_copy":{"bool":false},"size":{"int":605},"updated_at":{"timestamp":"2026-12-31T11:26:37.169151Z"}}}]', NULL, 'unattended');
INSERT INTO audit_events VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-16a0-756b-9b07-b46c11a2dbb3', '2026-12-31 11:26:37.21309+00', '2026-12-31 11:26:37.21309+00', 'list_contact_create', 'list_contact_create', '2be93779-4bc8-4a16-94ca-8973648e4560', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cbda-169c-77f6-9635-4cb4907cd101', '[{"table":"contacts","revision":3,"id":"01a2cbda-169e-7132-a252-5176d73689c9","cause":"caller","before":null,"after":{"created_at":{"timestamp":"2026-12-31T11:26:37.21309Z"},"email":{"text":"dana@throwaway.example"},"id":{"uuid":"01a2cbda-169e-7132-a252-5176d73689c9"},"kind":{"text":"person"},"name":{"text":"Dana Reyes"},"updated_at":{"timestamp":"2026-12-31T11:26:37.21309Z"}}}]', NULL, 'unattended');
INSERT INTO audit_events VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1747-71ca-967c-c6a28e36faa3', '2026-12-31 11:26:37.350161+00', '2026-12-31 11:26:37.350161+00', 'signature_send', 'signature_send', '2be93779-4bc8-4a16-94ca-8973648e4560', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cbda-16ac-70b6-8766-90775b44c7b9', '[{"table":"envelopes","revision":5,"id":"01a2cbda-1736-7351-a9f7-6a27a61929b8","cause":"unrestricted","before":null,"after":{"created_at":{"timestamp":"2026-12-31T11:26:37.350161Z"},"document_id":{"uuid":"01a2cbda-1672-720c-9e9d-425f24cbf16c"},"document_title":{"text":"Mailed lease"},"expires_at":{"timestamp":"2027-01-30T11:26:37.350161Z"},"id":{"uuid":"01a2cbda-1736-7351-a9f7-6a27a61929b8"},"last_activity_at":{"timestamp":"2026-12-31T11:26:37.350161Z"},"order":{"text":"sequential"},"sender_id":{"uuid":"2be93779-4bc8-4a16-94ca-8973648e4560"},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T11:26:37.350161Z"},"version_id":{"uuid":"01a2cbda-1680-747e-b298-d3594e78d358"}}},{"table":"signers","revision":5,"id":"01a2cbda-173c-765d-a05e-c366322204b6","cause":"unrestricted","before":null,"after":{"contact_id":{"uuid":"01a2cbda-169e-7132-a252-5176d73689c9"},"created_at":{"timestamp":"2026-12-31T11:26:37.350161Z"},"email":{"text":"dana@throwaway.example"},"envelope_id":{"uuid":"01a2cbda-1736-7351-a9f7-6a27a61929b8"},"id":{"uuid":"01a2cbda-173c-765d-a05e-c366322204b6"},"name":{"text":"Dana Reyes"},"position":{"int":1},"status":{"text":"waiting"},"updated_at":{"timestamp":"2026-12-31T11:26:37.350161Z"}}},{"table":"signers","revision":5,"id":"01a2cbda-173c-765d-a05e-c366322204b6","cause":"unrestricted","before":{"contact_id":{"uuid":"01a2cbda-169e-7132-a252-5176d73689c9"},"created_at":{"timestamp":"2026-12-31T11:26:37.350161Z"},"email":{"text":"dana@throwaway.example"},"envelope_id":{"uuid":"01a2cbda-1736-7351-a9f7-6a27a61929b8"},"id":{"uuid":"01a2cbda-173c-765d-a05e-c366322204b6"},"name":{"text":"Dana Reyes"},"position":{"int":1},"status":{"text":"waiting"},"updated_at":{"timestamp":"2026-12-31T11:26:37.350161Z"}},"after":{"contact_id":{"uuid":"01a2cbda-169e-7132-a252-5176d73689c9"},"created_at":{"timestamp":"2026-12-31T11:26:37.350161Z"},"email":{"text":"dana@throwaway.example"},"envelope_id":{"uuid":"01a2cbda-1736-7351-a9f7-6a27a61929b8"},"id":{"uuid":"01a2cbda-173c-765d-a05e-c366322204b6"},"name":{"text":"Dana Reyes"},"position":{"int":1},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T11:26:37.350161Z"}}}]', NULL, 'unattended');
INSERT INTO audit_events VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1764-73fe-bc3b-010f20b0baec', '2026-12-31 11:26:37.405929+00', '2026-12-31 11:26:37.405929+00', 'signature_invite', 'signature_invite', '2be93779-4bc8-4a16-94ca-8973648e4560', 'Ada Okafor', 'ada okafor', NULL, NULL, 'done', '01a2cbda-1753-7122-b659-add1e7a7ebc2', '[{"table":"signers","revision":5,"id":"01a2cbda-173c-765d-a05e-c366322204b6","cause":"unrestricted","before":{"contact_id":{"uuid":"01a2cbda-169e-7132-a252-5176d73689c9"},"created_at":{"timestamp":"2026-12-31T11:26:37.350161Z"},"email":{"text":"dana@throwaway.example"},"envelope_id":{"uuid":"01a2cbda-1736-7351-a9f7-6a27a61929b8"},"id":{"uuid":"01a2cbda-173c-765d-a05e-c366322204b6"},"name":{"text":"Dana Reyes"},"position":{"int":1},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T11:26:37.350161Z"}},"after":{"by_outbox":{"bool":true},"contact_id":{"uuid":"01a2cbda-169e-7132-a252-5176d73689c9"},"created_at":{"timestamp":"2026-12-31T11:26:37.350161Z"},"email":{"text":"dana@throwaway.example"},"envelope_id":{"uuid":"01a2cbda-1736-7351-a9f7-6a27a61929b8"},"id":{"uuid":"01a2cbda-173c-765d-a05e-c366322204b6"},"name":{"text":"Dana Reyes"},"position":{"int":1},"sent_at":{"timestamp":"2026-12-31T11:26:37.405929Z"},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T11:26:37.405929Z"}}}]', NULL, NULL);
INSERT INTO audit_events VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-17ce-74ba-b5d5-a921c152c1a3', '2026-12-31 11:26:37.50941+00', '2026-12-31 11:26:37.50941+00', 'upload_inline', 'upload_inline', '2be93779-4bc8-4a16-94ca-8973648e4560', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cbda-17bc-7740-a671-ff9ec2534d04', '[{"table":"uploads","revision":4,"id":"01a2cbda-17c7-7609-ab61-e1535b1f7ffa","cause":"caller","before":null,"after":{"author_id":{"uuid":"2be93779-4bc8-4a16-94ca-8973648e4560"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T11:26:37.50941Z"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cbda-17c7-7609-ab61-e1535b1f7ffa"},"updated_at":{"timestamp":"2026-12-31T11:26:37.50941Z"}}},{"table":"uploads","revision":4,"id":"01a2cbda-17c7-7609-ab61-e1535b1f7ffa","cause":"caller","before":{"author_id":{"uuid":"2be93779-4bc8-4a16-94ca-8973648e4560"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T11:26:37.50941Z"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cbda-17c7-7609-ab61-e1535b1f7ffa"},"updated_at":{"timestamp":"2026-12-31T11:26:37.50941Z"}},"after":{"author_id":{"uuid":"2be93779-4bc8-4a16-94ca-8973648e4560"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T11:26:37.50941Z"},"file":{"uuid":"01a2cbda-17c2-7368-87e4-d77f3cdbc50f"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cbda-17c7-7609-ab61-e1535b1f7ffa"},"sha256":{"text":"915ef35e288ba7632cc8782e08ba5d3b16c69323f492c1b5a711ae0ef99a7dc8"},"size":{"int":605},"updated_at":{"timestamp":"2026-12-31T11:26:37.50941Z"}}}]', NULL, 'unattended');
INSERT INTO audit_events VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-17fa-731c-84a0-5d2d560d892f', '2026-12-31 11:26:37.539609+00', '2026-12-31 11:26:37.539609+00', 'document_create', 'document_create', '2be93779-4bc8-4a16-94ca-8973648e4560', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cbda-17d3-7391-ae8f-695081acd8ea', '[{"table":"documents","revision":6,"id":"01a2cbda-17e4-7338-a3c6-7cf5da0e4d59","cause":"caller","before":null,"after":{"attachment":{"bool":false},"created_at":{"timestamp":"2026-12-31T11:26:37.539609Z"},"id":{"uuid":"01a2cbda-17e4-7338-a3c6-7cf5da0e4d59"},"latest_version":{"int":1},"title":{"text":"Voided lease"},"updated_at":{"timestamp":"2026-12-31T11:26:37.539609Z"}}},{"table":"uploads","revision":4,"id":"01a2cbda-17c7-7609-ab61-e1535b1f7ffa","cause":"caller","before":{"author_id":{"uuid":"2be93779-4bc8-4a16-94ca-8973648e4560"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T11:26:37.50941Z"},"file":{"uuid":"01a2cbda-17c2-7368-87e4-d77f3cdbc50f"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cbda-17c7-7609-ab61-e1535b1f7ffa"},"sha256":{"text":"915ef35e288ba7632cc8782e08ba5d3b16c69323f492c1b5a711ae0ef99a7dc8"},"size":{"int":605},"updated_at":{"timestamp":"2026-12-31T11:26:37.50941Z"}},"after":{"author_id":{"uuid":"2be93779-4bc8-4a16-94ca-8973648e4560"},"claimed":{"bool":true},"created_at":{"timestamp":"2026-12-31T11:26:37.50941Z"},"file":{"uuid":"01a2cbda-17c2-7368-87e4-d77f3cdbc50f"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cbda-17c7-7609-ab61-e1535b1f7ffa"},"sha256":{"text":"915ef35e288ba7632cc8782e08ba5d3b16c69323f492c1b5a711ae0ef99a7dc8"},"size":{"int":605},"updated_at":{"timestamp":"2026-12-31T11:26:37.539609Z"}}},{"table":"document_versions","revision":6,"id":"01a2cbda-17ed-77c5-ad48-8caf84813b86","cause":"unrestricted","before":null,"after":{"added_by_id":{"uuid":"2be93779-4bc8-4a16-94ca-8973648e4560"},"created_at":{"timestamp":"2026-12-31T11:26:37.539609Z"},"document_id":{"uuid":"01a2cbda-17e4-7338-a3c6-7cf5da0e4d59"},"file":{"uuid":"01a2cbda-17c2-7368-87e4-d77f3cdbc50f"},"file_name":{"text":"contract.pdf"},"findings":{"json":{"warnings":[],"hasGaps":false,"recognised":[],"awaitsRecognition":false}},"format":{"text":"pdf"},"id":{"uuid":"01a2cbda-17ed-77c5-ad48-8caf84813b86"},"number":{"int":1},"page_count":{"int":1},"sha256":{"text":"915ef35e288ba7632cc8782e08ba5d3b16c69323f492c1b5a711ae0ef99a7dc8"},"signed_copy":{"bool":false},"size":{"int":605},"updated_at":{"timestamp":"2026-12-31T11:26:37.539609Z"}}}]', NULL, 'unattended');
INSERT INTO audit_events VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1a22-7516-8f52-be9bec9fad68', '2026-12-31 11:26:38.108381+00', '2026-12-31 11:26:38.108381+00', 'upload_create', 'upload_create', '2be93779-4bc8-4a16-94ca-8973648e4560', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cbda-1a1c-7109-bd36-71c80af71bb5', '[{"table":"uploads","revision":4,"id":"01a2cbda-1a1d-75f9-be9a-d2f108c9786e","cause":"caller","before":null,"after":{"author_id":{"uuid":"2be93779-4bc8-4a16-94ca-8973648e4560"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T11:26:38.108381Z"},"file_name":{"text":"late.txt"},"id":{"uuid":"01a2cbda-1a1d-75f9-be9a-d2f108c9786e"},"updated_at":{"timestamp":"2026-12-31T11:26:38.108381Z"}}}]', NULL, 'unattended');
INSERT INTO audit_events VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1808-74d6-8138-ce91c5cb4633', '2026-12-31 11:26:37.574203+00', '2026-12-31 11:26:37.574203+00', 'list_contact_create', 'list_contact_create', '2be93779-4bc8-4a16-94ca-8973648e4560', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cbda-1806-7535-ad29-cabf0f6ecdd0', '[{"table":"contacts","revision":3,"id":"01a2cbda-1807-73f0-96cf-539fd91d965e","cause":"caller","before":null,"after":{"created_at":{"timestamp":"2026-12-31T11:26:37.574203Z"},"email":{"text":"farah@throwaway.example"},"id":{"uuid":"01a2cbda-1807-73f0-96cf-539fd91d965e"},"kind":{"text":"person"},"name":{"text":"Farah Aziz"},"updated_at":{"timestamp":"2026-12-31T11:26:37.574203Z"}}}]', NULL, 'unattended');
INSERT INTO audit_events VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-189e-7386-81e7-0881a6e28fdc', '2026-12-31 11:26:37.70138+00', '2026-12-31 11:26:37.70138+00', 'signature_send', 'signature_send', '2be93779-4bc8-4a16-94ca-8973648e4560', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cbda-180f-7128-8070-a49753dac226', '[{"table":"envelopes","revision":5,"id":"01a2cbda-188f-76fc-b694-131e52bcd232","cause":"unrestricted","before":null,"after":{"created_at":{"timestamp":"2026-12-31T11:26:37.70138Z"},"document_id":{"uuid":"01a2cbda-17e4-7338-a3c6-7cf5da0e4d59"},"document_title":{"text":"Voided lease"},"expires_at":{"timestamp":"2027-01-30T11:26:37.70138Z"},"id":{"uuid":"01a2cbda-188f-76fc-b694-131e52bcd232"},"last_activity_at":{"timestamp":"2026-12-31T11:26:37.70138Z"},"order":{"text":"sequential"},"sender_id":{"uuid":"2be93779-4bc8-4a16-94ca-8973648e4560"},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T11:26:37.70138Z"},"version_id":{"uuid":"01a2cbda-17ed-77c5-ad48-8caf84813b86"}}},{"table":"signers","revision":5,"id":"01a2cbda-1894-7033-ba06-9717a8bb1977","cause":"unrestricted","before":null,"after":{"contact_id":{"uuid":"01a2cbda-1807-73f0-96cf-539fd91d965e"},"created_at":{"timestamp":"2026-12-31T11:26:37.70138Z"},"email":{"text":"farah@throwaway.example"},"envelope_id":{"uuid":"01a2cbda-188f-76fc-b694-131e52bcd232"},"id":{"uuid":"01a2cbda-1894-7033-ba06-9717a8bb1977"},"name":{"text":"Farah Aziz"},"position":{"int":1},"status":{"text":"waiting"},"updated_at":{"timestamp":"2026-12-31T11:26:37.70138Z"}}},{"table":"signers","revision":5,"id":"01a2cbda-1894-7033-ba06-9717a8bb1977","cause":"unrestricted","before":{"contact_id":{"uuid":"01a2cbda-1807-73f0-96cf-539fd91d965e"},"created_at":{"timestamp":"2026-12-31T11:26:37.70138Z"},"email":{"text":"farah@throwaway.example"},"envelope_id":{"uuid":"01a2cbda-188f-76fc-b694-131e52bcd232"},"id":{"uuid":"01a2cbda-1894-7033-ba06-9717a8bb1977"},"name":{"text":"Farah Aziz"},"position":{"int":1},"status":{"text":"waiting"},"updated_at":{"timestamp":"2026-12-31T11:26:37.70138Z"}},"after":{"contact_id":{"uuid":"01a2cbda-1807-73f0-96cf-539fd91d965e"},"created_at":{"timestamp":"2026-12-31T11:26:37.70138Z"},"email":{"text":"farah@throwaway.example"},"envelope_id":{"uuid":"01a2cbda-188f-76fc-b694-131e52bcd232"},"id":{"uuid":"01a2cbda-1894-7033-ba06-9717a8bb1977"},"name":{"text":"Farah Aziz"},"position":{"int":1},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T11:26:37.70138Z"}}}]', NULL, 'unattended');
INSERT INTO audit_events VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-18be-7560-84e2-86b7fb4eff0d', '2026-12-31 11:26:37.748632+00', '2026-12-31 11:26:37.748632+00', 'signature_invite', 'signature_invite', '2be93779-4bc8-4a16-94ca-8973648e4560', 'Ada Okafor', 'ada okafor', NULL, NULL, 'done', '01a2cbda-18ac-7337-aff2-41d69e820375', '[{"table":"signers","revision":5,"id":"01a2cbda-1894-7033-ba06-9717a8bb1977","cause":"unrestricted","before":{"contact_id":{"uuid":"01a2cbda-1807-73f0-96cf-539fd91d965e"},"created_at":{"timestamp":"2026-12-31T11:26:37.70138Z"},"email":{"text":"farah@throwaway.example"},"envelope_id":{"uuid":"01a2cbda-188f-76fc-b694-131e52bcd232"},"id":{"uuid":"01a2cbda-1894-7033-ba06-9717a8bb1977"},"name":{"text":"Farah Aziz"},"position":{"int":1},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T11:26:37.70138Z"}},"after":{"by_outbox":{"bool":true},"contact_id":{"uuid":"01a2cbda-1807-73f0-96cf-539fd91d965e"},"created_at":{"timestamp":"2026-12-31T11:26:37.70138Z"},"email":{"text":"farah@throwaway.example"},"envelope_id":{"uuid":"01a2cbda-188f-76fc-b694-131e52bcd232"},"id":{"uuid":"01a2cbda-1894-7033-ba06-9717a8bb1977"},"name":{"text":"Farah Aziz"},"position":{"int":1},"sent_at":{"timestamp":"2026-12-31T11:26:37.748632Z"},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T11:26:37.748632Z"}}}]', NULL, NULL);
INSERT INTO audit_events VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-191e-71bc-bfb9-754bac75f669', '2026-12-31 11:26:37.847234+00', '2026-12-31 11:26:37.847234+00', 'upload_inline', 'upload_inline', '2be93779-4bc8-4a16-94ca-8973648e4560', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cbda-1910-7795-9bcf-7b6d48b85c3f', '[{"table":"uploads","revision":4,"id":"01a2cbda-1919-7197-903d-069b247e2cbb","cause":"caller","before":null,"after":{"author_id":{"uuid":"2be93779-4bc8-4a16-94ca-8973648e4560"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T11:26:37.847234Z"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cbda-1919-7197-903d-069b247e2cbb"},"updated_at":{"timestamp":"2026-12-31T11:26:37.847234Z"}}},{"table":"uploads","revision":4,"id":"01a2cbda-1919-7197-903d-069b247e2cbb","cause":"caller","before":{"author_id":{"uuid":"2be93779-4bc8-4a16-94ca-8973648e4560"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T11:26:37.847234Z"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cbda-1919-7197-903d-069b247e2cbb"},"updated_at":{"timestamp":"2026-12-31T11:26:37.847234Z"}},"after":{"author_id":{"uuid":"2be93779-4bc8-4a16-94ca-8973648e4560"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T11:26:37.847234Z"},"file":{"uuid":"01a2cbda-1914-7036-a8fd-bc6476ab8ae8"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cbda-1919-7197-903d-069b247e2cbb"},"sha256":{"text":"4c7cb18a5e0ec39c71d824c669e6742ff782e37c280710d74d9b296bdf62e5d3"},"size":{"int":605},"updated_at":{"timestamp":"2026-12-31T11:26:37.847234Z"}}}]', NULL, 'unattended');
INSERT INTO audit_events VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1952-73f8-af88-424e134d5e99', '2026-12-31 11:26:37.881527+00', '2026-12-31 11:26:37.881527+00', 'document_create', 'document_create', '2be93779-4bc8-4a16-94ca-8973648e4560', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cbda-1924-7438-8bd8-13234054f625', '[{"table":"documents","revision":6,"id":"01a2cbda-193a-73a6-b8da-0d3ca4bb6d84","cause":"caller","before":null,"after":{"attachment":{"bool":false},"created_at":{"timestamp":"2026-12-31T11:26:37.881527Z"},"id":{"uuid":"01a2cbda-193a-73a6-b8da-0d3ca4bb6d84"},"latest_version":{"int":1},"title":{"text":"Queued lease"},"updated_at":{"timestamp":"2026-12-31T11:26:37.881527Z"}}},{"table":"uploads","revision":4,"id":"01a2cbda-1919-7197-903d-069b247e2cbb","cause":"caller","before":{"author_id":{"uuid":"2be93779-4bc8-4a16-94ca-8973648e4560"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T11:26:37.847234Z"},"file":{"uuid":"01a2cbda-1914-7036-a8fd-bc6476ab8ae8"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cbda-1919-7197-903d-069b247e2cbb"},"sha256":{"text":"4c7cb18a5e0ec39c71d824c669e6742ff782e37c280710d74d9b296bdf62e5d3"},"size":{"int":605},"updated_at":{"timestamp":"2026-12-31T11:26:37.847234Z"}},"after":{"author_id":{"uuid":"2be93779-4bc8-4a16-94ca-8973648e4560"},"claimed":{"bool":true},"created_at":{"timestamp":"2026-12-31T11:26:37.847234Z"},"file":{"uuid":"01a2cbda-1914-7036-a8fd-bc6476ab8ae8"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cbda-1919-7197-903d-069b247e2cbb"},"sha256":{"text":"4c7cb18a5e0ec39c71d824c669e6742ff782e37c280710d74d9b296bdf62e5d3"},"size":{"int":605},"updated_at":{"timestamp":"2026-12-31T11:26:37.881527Z"}}},{"table":"document_versions","revision":6,"id":"01a2cbda-1942-75fd-b5a5-76a2048ba83e","cause":"unrestricted","before":null,"after":{"added_by_id":{"uuid":"2be93779-4bc8-4a16-94ca-8973648e4560"},"created_at":{"timestamp":"2026-12-31T11:26:37.881527Z"},"document_id":{"uuid":"01a2cbda-193a-73a6-b8da-0d3ca4bb6d84"},"file":{"uuid":"01a2cbda-1914-7036-a8fd-bc6476ab8ae8"},"file_name":{"text":"contract.pdf"},"findings":{"json":{"warnings":[],"hasGaps":false,"recognised":[],"awaitsRecognition":false}},"format":{"text":"pdf"},"id":{"uuid":"01a2cbda-1942-75fd-b5a5-76a2048ba83e"},"number":{"int":1},"page_count":{"int":1},"sha256":{"text":"4c7cb18a5e0ec39c71d824c669e6742ff782e37c280710d74d9b296bdf62e5d3"},"signed_copy":{"bool":false},"size":{"int":605},"updated_at":{"timestamp":"2026-12-31T11:26:37.881527Z"}}}]', NULL, 'unattended');
INSERT INTO audit_events VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1a14-7790-8352-d3654a4d6e28', '2026-12-31 11:26:38.083736+00', '2026-12-31 11:26:38.083736+00', 'signature_void', 'signature_void', '2be93779-4bc8-4a16-94ca-8973648e4560', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cbda-1a03-74e2-aff5-fe467b48be17', '[{"table":"envelopes","revision":5,"id":"01a2cbda-188f-76fc-b694-131e52bcd232","cause":"unrestricted","before":{"created_at":{"timestamp":"2026-12-31T11:26:37.70138Z"},"document_id":{"uuid":"01a2cbda-17e4-7338-a3c6-7cf5da0e4d59"},"document_title":{"text":"Voided lease"},"expires_at":{"timestamp":"2027-01-30T11:26:37.70138Z"},"id":{"uuid":"01a2cbda-188f-76fc-b694-131e52bcd232"},"last_activity_at":{"timestamp":"2026-12-31T11:26:37.70138Z"},"order":{"text":"sequential"},"sender_id":{"uuid":"2be93779-4bc8-4a16-94ca-8973648e4560"},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T11:26:37.70138Z"},"version_id":{"uuid":"01a2cbda-17ed-77c5-ad48-8caf84813b86"}},"after":{"created_at":{"timestamp":"2026-12-31T11:26:37.70138Z"},"document_id":{"uuid":"01a2cbda-17e4-7338-a3c6-7cf5da0e4d59"},"document_title":{"text":"Voided lease"},"expires_at":{"timestamp":"2027-01-30T11:26:37.70138Z"},"id":{"uuid":"01a2cbda-188f-76fc-b694-131e52bcd232"},"last_activity_at":{"timestamp":"2026-12-31T11:26:37.70138Z"},"order":{"text":"sequential"},"sender_id":{"uuid":"2be93779-4bc8-4a16-94ca-8973648e4560"},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T11:26:38.083736Z"},"version_id":{"uuid":"01a2cbda-17ed-77c5-ad48-8caf84813b86"},"void_reason":{"text":"Sent by mistake."}}},{"table":"signers","revision":5,"id":"01a2cbda-1894-7033-ba06-9717a8bb1977","cause":"unrestricted","before":{"by_outbox":{"bool":true},"contact_id":{"uuid":"01a2cbda-1807-73f0-96cf-539fd91d965e"},"created_at":{"timestamp":"2026-12-31T11:26:37.70138Z"},"email":{"text":"farah@throwaway.example"},"envelope_id":{"uuid":"01a2cbda-188f-76fc-b694-131e52bcd232"},"id":{"uuid":"01a2cbda-1894-7033-ba06-9717a8bb1977"},"name":{"text":"Farah Aziz"},"position":{"int":1},"sent_at":{"timestamp":"2026-12-31T11:26:37.748632Z"},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T11:26:37.748632Z"}},"after":{"by_outbox":{"bool":true},"contact_id":{"uuid":"01a2cbda-1807-73f0-96cf-539fd91d965e"},"created_at":{"timestamp":"2026-12-31T11:26:37.70138Z"},"email":{"text":"farah@throwaway.example"},"envelope_id":{"uuid":"01a2cbda-188f-76fc-b694-131e52bcd232"},"id":{"uuid":"01a2cbda-1894-7033-ba06-9717a8bb1977"},"name":{"text":"Farah Aziz"},"position":{"int":1},"sent_at":{"timestamp":"2026-12-31T11:26:37.748632Z"},"status":{"text":"skipped"},"updated_at":{"timestamp":"2026-12-31T11:26:38.083736Z"}}},{"table":"envelopes","revision":5,"id":"01a2cbda-188f-76fc-b694-131e52bcd232","cause":"unrestricted","before":{"created_at":{"timestamp":"2026-12-31T11:26:37.70138Z"},"document_id":{"uuid":"01a2cbda-17e4-7338-a3c6-7cf5da0e4d59"},"document_title":{"text":"Voided lease"},"expires_at":{"timestamp":"2027-01-30T11:26:37.70138Z"},"id":{"uuid":"01a2cbda-188f-76fc-b694-131e52bcd232"},"last_activity_at":{"timestamp":"2026-12-31T11:26:37.70138Z"},"order":{"text":"sequential"},"sender_id":{"uuid":"2be93779-4bc8-4a16-94ca-8973648e4560"},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T11:26:38.083736Z"},"version_id":{"uuid":"01a2cbda-17ed-77c5-ad48-8caf84813b86"},"void_reason":{"text":"Sent by mistake."}},"after":{"created_at":{"timestamp":"2026-12-31T11:26:37.70138Z"},"document_id":{"uuid":"01a2cbda-17e4-7338-a3c6-7cf5da0e4d59"},"document_title":{"text":"Voided lease"},"expires_at":{"timestamp":"2027-01-30T11:26:37.70138Z"},"id":{"uuid":"01a2cbda-188f-76fc-b694-131e52bcd232"},"last_activity_at":{"timestamp":"2026-12-31T11:26:38.083736Z"},"order":{"text":"sequential"},"sender_id":{"uuid":"2be93779-4bc8-4a16-94ca-8973648e4560"},"status":{"text":"voided"},"updated_at":{"timestamp":"2026-12-31T11:26:38.083736Z"},"version_id":{"uuid":"01a2cbda-17ed-77c5-ad48-8caf84813b86"},"void_reason":{"text":"Sent by mistake."}}}]', NULL, 'unattended');
INSERT INTO audit_events VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1a34-7554-975a-7404ca931f1c', '2026-12-31 11:26:38.126385+00', '2026-12-31 11:26:38.126385+00', 'upload_inline', 'upload_inline', '2be93779-4bc8-4a16-94ca-8973648e4560', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cbda-1a28-739c-b5d4-57312774f67e', '[{"table":"uploads","revision":4,"id":"01a2cbda-1a2f-71ea-8a03-8622990ae0f5","cause":"caller","before":null,"after":{"author_id":{"uuid":"2be93779-4bc8-4a16-94ca-8973648e4560"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T11:26:38.126385Z"},"file_name":{"text":"early.txt"},"id":{"uuid":"01a2cbda-1a2f-71ea-8a03-8622990ae0f5"},"updated_at":{"timestamp":"2026-12-31T11:26:38.126385Z"}}},{"table":"uploads","revision":4,"id":"01a2cbda-1a2f-71ea-8a03-8622990ae0f5","cause":"caller","before":{"author_id":{"uuid":"2be93779-4bc8-4a16-94ca-8973648e4560"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T11:26:38.126385Z"},"file_name":{"text":"early.txt"},"id":{"uuid":"01a2cbda-1a2f-71ea-8a03-8622990ae0f5"},"updated_at":{"timestamp":"2026-12-31T11:26:38.126385Z"}},"after":{"author_id":{"uuid":"2be93779-4bc8-4a16-94ca-8973648e4560"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T11:26:38.126385Z"},"file":{"uuid":"01a2cbda-1a2c-7241-9c66-0e436ec8a1bc"},"file_name":{"text":"early.txt"},"id":{"uuid":"01a2cbda-1a2f-71ea-8a03-8622990ae0f5"},"sha256":{"text":"de2b53fdcfad1ef83ce7d8a7dab36b5f516b014ac749ca9c91652cc02db233d8"},"size":{"int":14},"updated_at":{"timestamp":"2026-12-31T11:26:38.126385Z"}}}]', NULL, 'unattended');
INSERT INTO audit_events VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-195c-7719-8cd8-36066b7e82cd', '2026-12-31 11:26:37.913539+00', '2026-12-31 11:26:37.913539+00', 'list_contact_create', 'list_contact_create', '2be93779-4bc8-4a16-94ca-8973648e4560', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cbda-1959-7637-ba91-451a73a5f57a', '[{"table":"contacts","revision":3,"id":"01a2cbda-195a-7654-8e01-745dc8c3b1da","cause":"caller","before":null,"after":{"created_at":{"timestamp":"2026-12-31T11:26:37.913539Z"},"email":{"text":"emil@throwaway.example"},"id":{"uuid":"01a2cbda-195a-7654-8e01-745dc8c3b1da"},"kind":{"text":"person"},"name":{"text":"Emil Novak"},"updated_at":{"timestamp":"2026-12-31T11:26:37.913539Z"}}}]', NULL, 'unattended');
INSERT INTO audit_events VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1a3e-737c-864c-d53719198227', '2026-12-31 11:26:38.138012+00', '2026-12-31 11:26:38.138012+00', 'document_download', 'document_download', '2be93779-4bc8-4a16-94ca-8973648e4560', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cbda-1a39-7543-8529-32e36363a127', '[]', NULL, 'unattended');
INSERT INTO audit_events VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-19f6-75e3-9e41-76ae17e80dd6', '2026-12-31 11:26:38.045326+00', '2026-12-31 11:26:38.045326+00', 'signature_send', 'signature_send', '2be93779-4bc8-4a16-94ca-8973648e4560', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cbda-1963-71fa-abc8-6f48560710a5', '[{"table":"envelopes","revision":5,"id":"01a2cbda-19e6-7445-85cd-fb444bce5a7f","cause":"unrestricted","before":null,"after":{"created_at":{"timestamp":"2026-12-31T11:26:38.045326Z"},"document_id":{"uuid":"01a2cbda-193a-73a6-b8da-0d3ca4bb6d84"},"document_title":{"text":"Queued lease"},"expires_at":{"timestamp":"2027-01-30T11:26:38.045326Z"},"id":{"uuid":"01a2cbda-19e6-7445-85cd-fb444bce5a7f"},"last_activity_at":{"timestamp":"2026-12-31T11:26:38.045326Z"},"order":{"text":"sequential"},"sender_id":{"uuid":"2be93779-4bc8-4a16-94ca-8973648e4560"},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T11:26:38.045326Z"},"version_id":{"uuid":"01a2cbda-1942-75fd-b5a5-76a2048ba83e"}}},{"table":"signers","revision":5,"id":"01a2cbda-19eb-702c-997f-3bc1a0f19153","cause":"unrestricted","before":null,"after":{"contact_id":{"uuid":"01a2cbda-195a-7654-8e01-745dc8c3b1da"},"created_at":{"timestamp":"2026-12-31T11:26:38.045326Z"},"email":{"text":"emil@throwaway.example"},"envelope_id":{"uuid":"01a2cbda-19e6-7445-85cd-fb444bce5a7f"},"id":{"uuid":"01a2cbda-19eb-702c-997f-3bc1a0f19153"},"name":{"text":"Emil Novak"},"position":{"int":1},"status":{"text":"waiting"},"updated_at":{"timestamp":"2026-12-31T11:26:38.045326Z"}}},{"table":"signers","revision":5,"id":"01a2cbda-19eb-702c-997f-3bc1a0f19153","cause":"unrestricted","before":{"contact_id":{"uuid":"01a2cbda-195a-7654-8e01-745dc8c3b1da"},"created_at":{"timestamp":"2026-12-31T11:26:38.045326Z"},"email":{"text":"emil@throwaway.example"},"envelope_id":{"uuid":"01a2cbda-19e6-7445-85cd-fb444bce5a7f"},"id":{"uuid":"01a2cbda-19eb-702c-997f-3bc1a0f19153"},"name":{"text":"Emil Novak"},"position":{"int":1},"status":{"text":"waiting"},"updated_at":{"timestamp":"2026-12-31T11:26:38.045326Z"}},"after":{"contact_id":{"uuid":"01a2cbda-195a-7654-8e01-745dc8c3b1da"},"created_at":{"timestamp":"2026-12-31T11:26:38.045326Z"},"email":{"text":"emil@throwaway.example"},"envelope_id":{"uuid":"01a2cbda-19e6-7445-85cd-fb444bce5a7f"},"id":{"uuid":"01a2cbda-19eb-702c-997f-3bc1a0f19153"},"name":{"text":"Emil Novak"},"position":{"int":1},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T11:26:38.045326Z"}}}]', NULL, 'unattended');
INSERT INTO audit_events VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1a4b-7270-b87c-fa825988b8ee', '2026-12-31 11:26:38.147417+00', '2026-12-31 11:26:38.147417+00', 'list_contact_create', 'list_contact_create', '2be93779-4bc8-4a16-94ca-8973648e4560', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cbda-1a43-7576-bc85-059b34d51aac', '[{"table":"contacts","revision":3,"id":"01a2cbda-1a45-7189-9562-775a3fdd5fcd","cause":"caller","before":null,"after":{"created_at":{"timestamp":"2026-12-31T11:26:38.147417Z"},"id":{"uuid":"01a2cbda-1a45-7189-9562-775a3fdd5fcd"},"kind":{"text":"person"},"name":{"text":"Written once"},"updated_at":{"timestamp":"2026-12-31T11:26:38.147417Z"}}}]', NULL, 'unattended');
INSERT INTO audit_head VALUES (1, '{"position":22,"hash":"tja9-ZqcPdOBEhXxYsOkCFdWlUDWZHKibRs2AqYlpKo","eventId":"01a2cbda-1a4b-7270-b87c-fa825988b8ee","signedAt":"2026-12-31T11:26:38.178482Z","publicKey":"PegJHDfbAmGDHCSZba9kJHPfNF8STQTx3B9TqShU2hk","signature":"4aOi7dRErOnO1EDjLi6DG-g7tM9vV9AQpFqqwtxScR2ZPPwBwTBFUTI2GX_5CXyd-ymbEDaWAmMtGcnQoTvkDw"}');
INSERT INTO audit_read_count VALUES (1, 2);
INSERT INTO audit_reads VALUES ('00000000-0000-0000-0000-000000000000', 1, '01a2cbda-1621-7410-a3ba-3b9c4300f8fa', '2026-12-31 11:26:37.089858+00', 'area_list', '2be93779-4bc8-4a16-94ca-8973648e4560', NULL, 'areaway-cli', '{}', '{}');
INSERT INTO audit_reads VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', 2, '01a2cbda-19fd-745c-bcb1-779c27999603', '2026-12-31 11:26:38.077387+00', 'list_envelope_query', '2be93779-4bc8-4a16-94ca-8973648e4560', NULL, 'areaway-cli', '{"where":{"documentId":"01a2cbda-17e4-7338-a3c6-7cf5da0e4d59"}}', '{"envelope":["01a2cbda-188f-76fc-b694-131e52bcd232"]}');
INSERT INTO audit_records VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1218-77c3-b3c9-b40302d2321c', '2026-12-31 11:26:36.017407+00', '2026-12-31 11:26:36.017407+00', '01a2cbda-11f1-703d-9cdc-4607443892ec', '01a2cbda-11f1-703d-9cdc-4606160b2916', false);
INSERT INTO audit_records VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-164e-7727-97e5-e36449398724', '2026-12-31 11:26:37.120841+00', '2026-12-31 11:26:37.120841+00', '01a2cbda-164e-7727-97e5-e363bd7e1c2d', '01a2cbda-1646-7037-a367-6fb9432f0104', false);
INSERT INTO audit_records VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1693-70cc-afb9-3ddbd5b7a242', '2026-12-31 11:26:37.169151+00', '2026-12-31 11:26:37.169151+00', '01a2cbda-1693-70cc-afb9-3dda823d105b', '01a2cbda-1646-7037-a367-6fb9432f0104', false);
INSERT INTO audit_records VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1693-70cc-afb9-3ddcfcc0e76f', '2026-12-31 11:26:37.169151+00', '2026-12-31 11:26:37.169151+00', '01a2cbda-1693-70cc-afb9-3dda823d105b', '01a2cbda-1672-720c-9e9d-425f24cbf16c', false);
INSERT INTO audit_records VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1693-70cc-afb9-3ddd625e64e1', '2026-12-31 11:26:37.169151+00', '2026-12-31 11:26:37.169151+00', '01a2cbda-1693-70cc-afb9-3dda823d105b', '01a2cbda-1680-747e-b298-d3594e78d358', false);
INSERT INTO audit_records VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-16a1-7169-a04e-d862f4b9d80f', '2026-12-31 11:26:37.21309+00', '2026-12-31 11:26:37.21309+00', '01a2cbda-16a0-756b-9b07-b46c11a2dbb3', '01a2cbda-169e-7132-a252-5176d73689c9', false);
INSERT INTO audit_records VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1748-76d2-bd70-8e74eaa4a524', '2026-12-31 11:26:37.350161+00', '2026-12-31 11:26:37.350161+00', '01a2cbda-1747-71ca-967c-c6a28e36faa3', '01a2cbda-1736-7351-a9f7-6a27a61929b8', false);
INSERT INTO audit_records VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1748-76d2-bd70-8e75a8f414f0', '2026-12-31 11:26:37.350161+00', '2026-12-31 11:26:37.350161+00', '01a2cbda-1747-71ca-967c-c6a28e36faa3', '01a2cbda-173c-765d-a05e-c366322204b6', false);
INSERT INTO audit_records VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1764-73fe-bc3b-0110ce63aa0e', '2026-12-31 11:26:37.405929+00', '2026-12-31 11:26:37.405929+00', '01a2cbda-1764-73fe-bc3b-010f20b0baec', '01a2cbda-173c-765d-a05e-c366322204b6', false);
INSERT INTO audit_records VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-17ce-74ba-b5d5-a922661d204d', '2026-12-31 11:26:37.50941+00', '2026-12-31 11:26:37.50941+00', '01a2cbda-17ce-74ba-b5d5-a921c152c1a3', '01a2cbda-17c7-7609-ab61-e1535b1f7ffa', false);
INSERT INTO audit_records VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-17fb-70a4-8136-83fdeffcc6db', '2026-12-31 11:26:37.539609+00', '2026-12-31 11:26:37.539609+00', '01a2cbda-17fa-731c-84a0-5d2d560d892f', '01a2cbda-17c7-7609-ab61-e1535b1f7ffa', false);
INSERT INTO audit_records VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-17fb-70a4-8136-83fe251dfeb6', '2026-12-31 11:26:37.539609+00', '2026-12-31 11:26:37.539609+00', '01a2cbda-17fa-731c-84a0-5d2d560d892f', '01a2cbda-17e4-7338-a3c6-7cf5da0e4d59', false);
INSERT INTO audit_records VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-17fb-70a4-8136-83ffd381d0c8', '2026-12-31 11:26:37.539609+00', '2026-12-31 11:26:37.539609+00', '01a2cbda-17fa-731c-84a0-5d2d560d892f', '01a2cbda-17ed-77c5-ad48-8caf84813b86', false);
INSERT INTO audit_records VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1809-70ad-84bb-2842efc30bf4', '2026-12-31 11:26:37.574203+00', '2026-12-31 11:26:37.574203+00', '01a2cbda-1808-74d6-8138-ce91c5cb4633', '01a2cbda-1807-73f0-96cf-539fd91d965e', false);
INSERT INTO audit_records VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-189f-7638-8da5-0b2b2df4869e', '2026-12-31 11:26:37.70138+00', '2026-12-31 11:26:37.70138+00', '01a2cbda-189e-7386-81e7-0881a6e28fdc', '01a2cbda-188f-76fc-b694-131e52bcd232', false);
INSERT INTO audit_records VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-189f-7638-8da5-0b2cc2613288', '2026-12-31 11:26:37.70138+00', '2026-12-31 11:26:37.70138+00', '01a2cbda-189e-7386-81e7-0881a6e28fdc', '01a2cbda-1894-7033-ba06-9717a8bb1977', false);
INSERT INTO audit_records VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-18be-7560-84e2-86b841edb73e', '2026-12-31 11:26:37.748632+00', '2026-12-31 11:26:37.748632+00', '01a2cbda-18be-7560-84e2-86b7fb4eff0d', '01a2cbda-1894-7033-ba06-9717a8bb1977', false);
INSERT INTO audit_records VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-191f-7089-abf2-9f750cab92fc', '2026-12-31 11:26:37.847234+00', '2026-12-31 11:26:37.847234+00', '01a2cbda-191e-71bc-bfb9-754bac75f669', '01a2cbda-1919-7197-903d-069b247e2cbb', false);
INSERT INTO audit_records VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1953-7553-a043-0233891c51c3', '2026-12-31 11:26:37.881527+00', '2026-12-31 11:26:37.881527+00', '01a2cbda-1952-73f8-af88-424e134d5e99', '01a2cbda-1919-7197-903d-069b247e2cbb', false);
INSERT INTO audit_records VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1953-7553-a043-0234d300461a', '2026-12-31 11:26:37.881527+00', '2026-12-31 11:26:37.881527+00', '01a2cbda-1952-73f8-af88-424e134d5e99', '01a2cbda-193a-73a6-b8da-0d3ca4bb6d84', false);
INSERT INTO audit_records VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1953-7553-a043-023538e08ccb', '2026-12-31 11:26:37.881527+00', '2026-12-31 11:26:37.881527+00', '01a2cbda-1952-73f8-af88-424e134d5e99', '01a2cbda-1942-75fd-b5a5-76a2048ba83e', false);
INSERT INTO audit_records VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-195c-7719-8cd8-3607d3ac479a', '2026-12-31 11:26:37.913539+00', '2026-12-31 11:26:37.913539+00', '01a2cbda-195c-7719-8cd8-36066b7e82cd', '01a2cbda-195a-7654-8e01-745dc8c3b1da', false);
INSERT INTO audit_records VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-19f7-7077-9695-bf95f9582345', '2026-12-31 11:26:38.045326+00', '2026-12-31 11:26:38.045326+00', '01a2cbda-19f6-75e3-9e41-76ae17e80dd6', '01a2cbda-19e6-7445-85cd-fb444bce5a7f', false);
INSERT INTO audit_records VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-19f7-7077-9695-bf9678b1d1c8', '2026-12-31 11:26:38.045326+00', '2026-12-31 11:26:38.045326+00', '01a2cbda-19f6-75e3-9e41-76ae17e80dd6', '01a2cbda-19eb-702c-997f-3bc1a0f19153', false);
INSERT INTO audit_records VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1a15-74b6-b1ce-cd962ab6b59b', '2026-12-31 11:26:38.083736+00', '2026-12-31 11:26:38.083736+00', '01a2cbda-1a14-7790-8352-d3654a4d6e28', '01a2cbda-188f-76fc-b694-131e52bcd232', false);
INSERT INTO audit_records VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1a15-74b6-b1ce-cd97cfc990a8', '2026-12-31 11:26:38.083736+00', '2026-12-31 11:26:38.083736+00', '01a2cbda-1a14-7790-8352-d3654a4d6e28', '01a2cbda-1894-7033-ba06-9717a8bb1977', false);
INSERT INTO audit_records VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1a22-7516-8f52-be9c99f1856f', '2026-12-31 11:26:38.108381+00', '2026-12-31 11:26:38.108381+00', '01a2cbda-1a22-7516-8f52-be9bec9fad68', '01a2cbda-1a1d-75f9-be9a-d2f108c9786e', false);
INSERT INTO audit_records VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1a34-7554-975a-740527df3ea1', '2026-12-31 11:26:38.126385+00', '2026-12-31 11:26:38.126385+00', '01a2cbda-1a34-7554-975a-7404ca931f1c', '01a2cbda-1a2f-71ea-8a03-8622990ae0f5', false);
INSERT INTO audit_records VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1a4c-702d-b5ea-ba81e3cd1876', '2026-12-31 11:26:38.147417+00', '2026-12-31 11:26:38.147417+00', '01a2cbda-1a4b-7270-b87c-fa825988b8ee', '01a2cbda-1a45-7189-9562-775a3fdd5fcd', false);
INSERT INTO call_counts VALUES (499643, 'tool', 'area_list', 1, 0, 0, 1977, 1977);
INSERT INTO call_counts VALUES (499643, 'tool', 'document_create', 3, 0, 0, 153425, 59544);
INSERT INTO call_counts VALUES (499643, 'tool', 'document_download', 1, 0, 0, 5659, 5659);
INSERT INTO call_counts VALUES (499643, 'tool', 'list_contact_create', 4, 0, 0, 29779, 10317);
INSERT INTO call_counts VALUES (499643, 'tool', 'list_envelope_query', 1, 0, 0, 2454, 2454);
INSERT INTO call_counts VALUES (499643, 'tool', 'signature_send', 3, 0, 0, 455991, 159235);
INSERT INTO call_counts VALUES (499643, 'tool', 'signature_void', 1, 0, 0, 20305, 20305);
INSERT INTO call_counts VALUES (499643, 'tool', 'upload_create', 1, 0, 0, 7569, 7569);
INSERT INTO call_counts VALUES (499643, 'tool', 'upload_inline', 4, 0, 0, 84612, 36750);
INSERT INTO call_counts VALUES (499643, 'client', 'areaway-cli', 19, 0, 0, 761771, 159235);
INSERT INTO contacts VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-169e-7132-a252-5176d73689c9', '2026-12-31 11:26:37.21309+00', '2026-12-31 11:26:37.21309+00', 'Dana Reyes', 'dana reyes', 'dana@throwaway.example', 'dana@throwaway.example', 'person', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO contacts VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1807-73f0-96cf-539fd91d965e', '2026-12-31 11:26:37.574203+00', '2026-12-31 11:26:37.574203+00', 'Farah Aziz', 'farah aziz', 'farah@throwaway.example', 'farah@throwaway.example', 'person', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO contacts VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-195a-7654-8e01-745dc8c3b1da', '2026-12-31 11:26:37.913539+00', '2026-12-31 11:26:37.913539+00', 'Emil Novak', 'emil novak', 'emil@throwaway.example', 'emil@throwaway.example', 'person', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO contacts VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1a45-7189-9562-775a3fdd5fcd', '2026-12-31 11:26:38.147417+00', '2026-12-31 11:26:38.147417+00', 'Written once', 'written once', NULL, NULL, 'person', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO data_keys VALUES ('01a2cbda10d27688aa50d058672de007', 'SZD9XY5FEN-j92D9i019nMtxfgYw2mq-N2IjlIynl9kZ1XZliR4XwuL42tSq7YoEhWGyCwU21iLhabriffV-BU9ujBqRGYQ', '1970-01-01 00:00:00+00');
INSERT INTO document_versions VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1680-747e-b298-d3594e78d358', '2026-12-31 11:26:37.169151+00', '2026-12-31 11:26:37.169151+00', '01a2cbda-1672-720c-9e9d-425f24cbf16c', 1, 'contract.pdf', 'contract.pdf', 'pdf', 605, '4e33fbdc8fca91c4114d13a997161a39a9967afe3945517965bb074bb9f5191c', '4e33fbdc8fca91c4114d13a997161a39a9967afe3945517965bb074bb9f5191c', 1, NULL, false, '2be93779-4bc8-4a16-94ca-8973648e4560', NULL, NULL, '01a2cbda-1638-72ed-a172-6d111727b274', '{"warnings":[],"hasGaps":false,"recognised":[],"awaitsRecognition":false}', NULL);
INSERT INTO document_versions VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-17ed-77c5-ad48-8caf84813b86', '2026-12-31 11:26:37.539609+00', '2026-12-31 11:26:37.539609+00', '01a2cbda-17e4-7338-a3c6-7cf5da0e4d59', 1, 'contract.pdf', 'contract.pdf', 'pdf', 605, '915ef35e288ba7632cc8782e08ba5d3b16c69323f492c1b5a711ae0ef99a7dc8', '915ef35e288ba7632cc8782e08ba5d3b16c69323f492c1b5a711ae0ef99a7dc8', 1, NULL, false, '2be93779-4bc8-4a16-94ca-8973648e4560', NULL, NULL, '01a2cbda-17c2-7368-87e4-d77f3cdbc50f', '{"warnings":[],"hasGaps":false,"recognised":[],"awaitsRecognition":false}', NULL);
INSERT INTO document_versions VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1942-75fd-b5a5-76a2048ba83e', '2026-12-31 11:26:37.881527+00', '2026-12-31 11:26:37.881527+00', '01a2cbda-193a-73a6-b8da-0d3ca4bb6d84', 1, 'contract.pdf', 'contract.pdf', 'pdf', 605, '4c7cb18a5e0ec39c71d824c669e6742ff782e37c280710d74d9b296bdf62e5d3', '4c7cb18a5e0ec39c71d824c669e6742ff782e37c280710d74d9b296bdf62e5d3', 1, NULL, false, '2be93779-4bc8-4a16-94ca-8973648e4560', NULL, NULL, '01a2cbda-1914-7036-a8fd-bc6476ab8ae8', '{"warnings":[],"hasGaps":false,"recognised":[],"awaitsRecognition":false}', NULL);
INSERT INTO documents VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1672-720c-9e9d-425f24cbf16c', '2026-12-31 11:26:37.169151+00', '2026-12-31 11:26:37.169151+00', 'Mailed lease', 'mailed lease', NULL, NULL, 1, false);
INSERT INTO documents VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-17e4-7338-a3c6-7cf5da0e4d59', '2026-12-31 11:26:37.539609+00', '2026-12-31 11:26:37.539609+00', 'Voided lease', 'voided lease', NULL, NULL, 1, false);
INSERT INTO documents VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-193a-73a6-b8da-0d3ca4bb6d84', '2026-12-31 11:26:37.881527+00', '2026-12-31 11:26:37.881527+00', 'Queued lease', 'queued lease', NULL, NULL, 1, false);
INSERT INTO envelopes VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1736-7351-a9f7-6a27a61929b8', '2026-12-31 11:26:37.350161+00', '2026-12-31 11:26:37.350161+00', '01a2cbda-1672-720c-9e9d-425f24cbf16c', NULL, '01a2cbda-1680-747e-b298-d3594e78d358', NULL, 'pending', 'sequential', '2be93779-4bc8-4a16-94ca-8973648e4560', NULL, '2026-12-31 11:26:37.350161+00', '2027-01-30 11:26:37.350161+00', NULL, NULL, 'Mailed lease', 'mailed lease', NULL, NULL, NULL);
INSERT INTO envelopes VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-19e6-7445-85cd-fb444bce5a7f', '2026-12-31 11:26:38.045326+00', '2026-12-31 11:26:38.045326+00', '01a2cbda-193a-73a6-b8da-0d3ca4bb6d84', NULL, '01a2cbda-1942-75fd-b5a5-76a2048ba83e', NULL, 'pending', 'sequential', '2be93779-4bc8-4a16-94ca-8973648e4560', NULL, '2026-12-31 11:26:38.045326+00', '2027-01-30 11:26:38.045326+00', NULL, NULL, 'Queued lease', 'queued lease', NULL, NULL, NULL);
INSERT INTO envelopes VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-188f-76fc-b694-131e52bcd232', '2026-12-31 11:26:37.70138+00', '2026-12-31 11:26:38.083736+00', '01a2cbda-17e4-7338-a3c6-7cf5da0e4d59', NULL, '01a2cbda-17ed-77c5-ad48-8caf84813b86', NULL, 'voided', 'sequential', '2be93779-4bc8-4a16-94ca-8973648e4560', NULL, '2026-12-31 11:26:38.083736+00', '2027-01-30 11:26:37.70138+00', NULL, 'Sent by mistake.', 'Voided lease', 'voided lease', NULL, NULL, NULL);
INSERT INTO idempotency_records VALUES ('R7Viug9YtV30yvUChiTdC1Vhvx8-UqgYCBU7mwb1bG0', '7cYwrZZPP1GQoTOlQVl6ieiqJ35jMVJ_S7n73Y4szFA', 'U-DbxWy_p8HDFSgbOzY0ISnY_0FZtj-e4RBXv_J0nEVMvjynE7UkIadNi7PzkFnnlUiG1MF6lU6KYld0mn-jEsHwNvIPZdYuaA-fmN6-yz3mzF3tixzfpjX6jTJwzgzn3v8chZ7EOyrK_ZB60jXDwvzGlcxJ97h5ejSg7wqCXOtCDwj5K61F_MZuZ7gmcia_6vnh7FDYo3c-hyiWQ-S6mZIkb1UU7g_9YqHf4q1I4vwmFXiOHy80h4NojmGedtnIVCfTQJHGOkt5mCNF-31Yk8SAisf3g9a49ta2xJmXwoIETyqH-BvTxvnJzf_9aY-M-F6fYv8A8HhBotRHTDrgK-w8yV_GFHcIOrIWuGMmo_1lmUFbfFsh', '2027-01-01 11:26:38.147417+00');
INSERT INTO installation VALUES ('file storage', '"installation-01a2cbda-1526-7533-8e1b-c26ac65626d1"');
INSERT INTO installation VALUES ('address', '{"listen":"127.0.0.1:0","public_url":"https://throwaway.example","base_path":"/api/mcp","issuer":null}');
INSERT INTO job_schedules VALUES ('card_renewals', '2026-12-31 11:26:36.845697+00');
INSERT INTO job_schedules VALUES ('document_find_scans', '2026-12-31 11:26:36.864109+00');
INSERT INTO jobs VALUES ('01a2cbda-1648-737e-a25e-3211f581a14e', '01a2cbda-11ee-761a-8bd3-cc47c82b0903', '2be93779-4bc8-4a16-94ca-8973648e4560', 'upload_clear', '{"upload":"01a2cbda-1646-7037-a367-6fb9432f0104"}', false, '2027-01-01 11:26:37.120841+00', 0, NULL, NULL);
INSERT INTO jobs VALUES ('01a2cbda-173b-7006-a98d-c8559ca0556d', '01a2cbda-11ee-761a-8bd3-cc47c82b0903', '2be93779-4bc8-4a16-94ca-8973648e4560', 'signature_expire', '{"envelope":"01a2cbda-1736-7351-a9f7-6a27a61929b8"}', true, '2027-01-30 11:26:37.350161+00', 0, NULL, NULL);
INSERT INTO jobs VALUES ('01a2cbda-17c9-727a-bd0b-878f0535303b', '01a2cbda-11ee-761a-8bd3-cc47c82b0903', '2be93779-4bc8-4a16-94ca-8973648e4560', 'upload_clear', '{"upload":"01a2cbda-17c7-7609-ab61-e1535b1f7ffa"}', false, '2027-01-01 11:26:37.50941+00', 0, NULL, NULL);
INSERT INTO jobs VALUES ('01a2cbda-1893-7624-9bd9-8fac577bb289', '01a2cbda-11ee-761a-8bd3-cc47c82b0903', '2be93779-4bc8-4a16-94ca-8973648e4560', 'signature_expire', '{"envelope":"01a2cbda-188f-76fc-b694-131e52bcd232"}', true, '2027-01-30 11:26:37.70138+00', 0, NULL, NULL);
INSERT INTO jobs VALUES ('01a2cbda-191b-77d3-9bab-bedae5f470be', '01a2cbda-11ee-761a-8bd3-cc47c82b0903', '2be93779-4bc8-4a16-94ca-8973648e4560', 'upload_clear', '{"upload":"01a2cbda-1919-7197-903d-069b247e2cbb"}', false, '2027-01-01 11:26:37.847234+00', 0, NULL, NULL);
INSERT INTO jobs VALUES ('01a2cbda-19eb-702c-997f-3bc01fe7840c', '01a2cbda-11ee-761a-8bd3-cc47c82b0903', '2be93779-4bc8-4a16-94ca-8973648e4560', 'signature_expire', '{"envelope":"01a2cbda-19e6-7445-85cd-fb444bce5a7f"}', true, '2027-01-30 11:26:38.045326+00', 0, NULL, NULL);
INSERT INTO jobs VALUES ('01a2cbda-19f4-7065-b28b-11e31a027034', '01a2cbda-11ee-761a-8bd3-cc47c82b0903', '2be93779-4bc8-4a16-94ca-8973648e4560', 'signature_invite', '{"signer":"01a2cbda-19eb-702c-997f-3bc1a0f19153"}', true, '2026-12-31 11:26:43.090044+00', 1, 'File exists (os error 17)', NULL);
INSERT INTO jobs VALUES ('01a2cbda-1a1f-748c-a9d3-5be8b2580e6f', '01a2cbda-11ee-761a-8bd3-cc47c82b0903', '2be93779-4bc8-4a16-94ca-8973648e4560', 'upload_clear', '{"upload":"01a2cbda-1a1d-75f9-be9a-d2f108c9786e"}', false, '2027-01-01 11:26:38.108381+00', 0, NULL, NULL);
INSERT INTO jobs VALUES ('01a2cbda-1a0e-70c6-8e7d-a61f9a61f64c', '01a2cbda-11ee-761a-8bd3-cc47c82b0903', '2be93779-4bc8-4a16-94ca-8973648e4560', 'mail_letter', '{"to":{"name":"Farah Aziz","email":"farah@throwaway.example"},"mail":{"subject":"No longer to be signed: Voided lease","blocks":[{"paragraph":"The request from Ada Okafor of Throwaway to sign \"Voided lease\" has ended before everyone had signed. Your link no longer works, and there is nothing that you need to do."}],"reply_to":{"name":"Ada Okafor","email":"ada@throwaway.example"}}}', true, '2026-12-31 11:26:43.112525+00', 1, 'File exists (os error 17)', NULL);
INSERT INTO jobs VALUES ('01a2cbda-1a31-743d-84d0-92acc827f14e', '01a2cbda-11ee-761a-8bd3-cc47c82b0903', '2be93779-4bc8-4a16-94ca-8973648e4560', 'upload_clear', '{"upload":"01a2cbda-1a2f-71ea-8a03-8622990ae0f5"}', false, '2027-01-01 11:26:38.126385+00', 0, NULL, NULL);
INSERT INTO links VALUES ('Q7JyAn7clJ3gsPCrtorPE-FBK55KVPDyz5Npj1LxA8g', '01a2cbda-11ee-761a-8bd3-cc47c82b0903', '2be93779-4bc8-4a16-94ca-8973648e4560', 'signature_answer', '01a2cbda-173c-765d-a05e-c366322204b6', '{"signer":"01a2cbda-173c-765d-a05e-c366322204b6","holder":"Dana Reyes <dana@throwaway.example>"}', true, '2027-01-30 11:26:37.350161+00', NULL);
INSERT INTO links VALUES ('sMTKh2tJb2qm7e-SOCop1i-KUFz3Nx7fc3DBckz3Jh4', '01a2cbda-11ee-761a-8bd3-cc47c82b0903', '2be93779-4bc8-4a16-94ca-8973648e4560', 'signature_answer', '01a2cbda-1894-7033-ba06-9717a8bb1977', '{"signer":"01a2cbda-1894-7033-ba06-9717a8bb1977","holder":"Farah Aziz <farah@throwaway.example>"}', true, '2027-01-30 11:26:37.70138+00', NULL);
INSERT INTO links VALUES ('6zGCwGeNzwZ5nZBQVsNt-cYAtdrbJ3e5igaRLiHlRo4', '01a2cbda-11ee-761a-8bd3-cc47c82b0903', '2be93779-4bc8-4a16-94ca-8973648e4560', 'upload_receive', '01a2cbda-1a1d-75f9-be9a-d2f108c9786e', '{"upload":"01a2cbda-1a1d-75f9-be9a-d2f108c9786e"}', false, '2026-12-31 12:26:38.108381+00', 'areaway-cli');
INSERT INTO links VALUES ('lCj08aP2iRkirTbNMr5qNkoe3LAUfciHZut0ADhTOuQ', '01a2cbda-11ee-761a-8bd3-cc47c82b0903', '2be93779-4bc8-4a16-94ca-8973648e4560', 'document_download', '01a2cbda-1680-747e-b298-d3594e78d358', '{"version":"01a2cbda-1680-747e-b298-d3594e78d358","as_sent":false}', false, '2026-12-31 11:36:38.138012+00', 'areaway-cli');
INSERT INTO members VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-11f1-703d-9cdc-4606160b2916', '2026-12-31 11:26:36.017407+00', '2026-12-31 11:26:36.017407+00', '2be93779-4bc8-4a16-94ca-8973648e4560', 'Ada Okafor', 'ada okafor', 'ada@throwaway.example', 'ada@throwaway.example', NULL, NULL, 'admin', 'active', NULL, NULL);
INSERT INTO oauth_clients VALUES ('', 'e66bbbf3-2284-4ca3-8bc2-a38a579fc83a', 'Throwaway assistant', '["http://127.0.0.1:7/callback"]', 'KhCblT2qwZi1WyTiwjLrFXJO8a-sU_iOsWI6AVSxTZI', NULL);
INSERT INTO oauth_grants VALUES ('82739c02-8ec6-4304-9ca0-84b6a48bca0f', '2be93779-4bc8-4a16-94ca-8973648e4560', 'e66bbbf3-2284-4ca3-8bc2-a38a579fc83a', 'Throwaway assistant', 'http://127.0.0.1:7/callback', 'mcp:read mcp:write approvals:decide areas:admin audit:read signatures:send', 'DA-pDvo3E2Q0Ai6nROmkmgxquEFXSJEg21ciexiUFNE', 'wYeTkzk6VN3OOIW55xUJ3EWrMWbEjuYEUQaD7zf5qIw', 'qZS4fcqbgqpIvg92x3vLfIH4oh2oLu2qvHJGYbAtZx0', NULL, '2026-12-31 11:26:37.038695+00', '2026-12-31 11:26:37.062992+00', '2027-01-30 11:26:37.062992+00');
INSERT INTO oauth_keys VALUES ('ebfe9402ed4c45d19d7a250c9998f667', 'encrypted:01a2cbda10d27688aa50d058672de007:5D0JWLaTZpu7I7NgMXp1aNyPH3B7LopRPMsYRAXxAkf5McEc56Ytv2YF2X1taE5xviYHEumVnstDjNPd_70SEtzJZeKmVXpaLlzfwNnvPYQF9VPISN01byp0I9jxsNzL7a-1Ct9nqk_db8wrNw1zyugvzeXMl9Hni9gahjGH4VfBDIHqUabBR8KjCcm96IUUzWAt-sY02dWHhKLIT21ANOkMtbLO7i_y0fGprLwSY0-XcbluSZmJaMcbos5Pf7vYGIasC3WXEQfu1-dHTNSkQagQb4M', '2026-12-31 11:24:35.776354+00', '2027-01-01 11:29:36.464911+00');
INSERT INTO oauth_passwords VALUES ('2be93779-4bc8-4a16-94ca-8973648e4560', '$argon2id$v=19$m=19456,t=2,p=1$4SM0MmRi8ZorV5X0ttOwIg$fMyqGo0SQI5naHyUlkTumF82AOmTCeg6B/iGRMWG0cQ');
INSERT INTO oauth_sessions VALUES ('Q8v72FeKGibj0Syd3rbZ-8hLcQr2DcSpQtITEAxazFE', '2be93779-4bc8-4a16-94ca-8973648e4560', NULL, '2026-12-31 19:26:37.015028+00');
INSERT INTO oauth_throttles VALUES ('UkUX9ZaYPwavrnazCSvor3WvWoO5s0FhOZ-4SiDyzVI', 1, '2026-12-31 11:27:36.907961+00');
INSERT INTO oauth_tokens VALUES ('01a2cbda-13b0-76fb-b62a-3cf682564123', '2be93779-4bc8-4a16-94ca-8973648e4560', 'Unnamed token', 'approvals:decide areas:admin audit:read mcp:read mcp:write signatures:send', true, '2027-01-01 11:26:36.464911+00');
INSERT INTO oauth_turns VALUES ('UyotzLa2Lx_Wa0UdOAHww_NjPetOABd4RMyosFnBVc8', 1798716387, '2026-12-31 11:27:06.967356+00');
INSERT INTO outside_mails VALUES ('2be93779-4bc8-4a16-94ca-8973648e4560', '2026-12-31', 3);
INSERT INTO schema_migrations VALUES ('cli', '0001_installation', '889306d641952cdf5423a870713024345ed4d90d6ddbd0897d84ef936d497b07');
INSERT INTO schema_migrations VALUES ('core', '0001_core', '3b8ab29a50b27ff35e8ad0473ff21bd007f7ca4970e4dc95126756a07d435796');
INSERT INTO schema_migrations VALUES ('core', '0002_ending_access', '104c7529ca198c9383d3f6faf5b826d1df3fc333ca8560a8405fd583a11c2702');
INSERT INTO schema_migrations VALUES ('core', '0003_limits', 'bcc08fefbee8fdec81d6bd4444e07abbe1cc5ddb290310bc5d05b0c07b1d2b7c');
INSERT INTO schema_migrations VALUES ('core', '0004_job_lanes', '0893e47815e8d55d7d728bfd3a53678da4352d5ee5342bf3d9efc2d7618b9d56');
INSERT INTO schema_migrations VALUES ('core', '0005_schedules', 'dc89f6260b5eaa9d98297caab0f483191174d3f465b5b8bec1a11e255b571ef6');
INSERT INTO schema_migrations VALUES ('core', '0006_confirmations', '67caf7f0151b46e978147f50f5cd80b83ab9b988f5241dd3a595f61073e151f2');
INSERT INTO schema_migrations VALUES ('core', '0007_operators', '5b46c8bcd7aba42aa52d2149359af7f08ebcbc1e13e734f5ab9e0256539d6c4d');
INSERT INTO schema_migrations VALUES ('core', '0008_service_users', 'e7b208cdbeccacdf5fa2a1804fb1c1b1fccf7aff7afeed44b919a57e8f4b6c6f');
INSERT INTO schema_migrations VALUES ('core', '0009_audit_chain', 'fbd2c148c095594696a0362b7ae0dc1724bc5c8998e4498ba65aecb07cd1e009');
INSERT INTO schema_migrations VALUES ('core', '0010_sealed_keys', '4b8963fcb12f8d39410ad9e1292a8f670d89dfa824c934e31afeeda2e4652a9d');
INSERT INTO schema_migrations VALUES ('core', '0011_access_epoch', 'a82be01cc02a04e59a13a1d2c13d430a60c1e146d76ed50947cfea2f5207a02d');
INSERT INTO schema_migrations VALUES ('core', '0012_stop_older_servers', 'b15a83565306abddb736549fad1315169c4dcd0f1590b643a04890646908cdf2');
INSERT INTO schema_migrations VALUES ('contacts', '0001_contacts', '5a748f3da6b041114367e4f682d4606c5ed613306a6d7431ef9356df0f106973');
INSERT INTO schema_migrations VALUES ('contacts', '0002_plain_names', '62f8ae533d5da4d350406a5c669e94910b9199129ce0ebb9a23a70bcbf97dbc3');
INSERT INTO schema_migrations VALUES ('contacts', '0003_column_contents', '32c972ae648bc0a376996586401fbefb40f1a777b2ba1acfeaba71aaa5cc8d92');
INSERT INTO schema_migrations VALUES ('federation', '0001_servers', '81620c23cca87472b4ea15df387e4548b38b2f06688f3b30283be4a19884e37b');
INSERT INTO schema_migrations VALUES ('folders', '0001_folders', '4910b42b05bdb6a8f35ea43008190c171091a0dec4bf6204f50bd8ff7dca807c');
INSERT INTO schema_migrations VALUES ('folders', '0002_column_contents', '13b7a99166eb64318a651bb0c368fcf60e4fbafb75a1fef2fd5793f1eef1402c');
INSERT INTO schema_migrations VALUES ('oauth', '0001_sign_in', '0f44f95d6d17855c264c21f0f34969b14f0ccc879a8616741d7287034ab13609');
INSERT INTO schema_migrations VALUES ('oauth', '0002_named_tokens', '816bc84e83343c15d49b33e93304a487caaa00229b2334fcd1b3613c9e0f7b28');
INSERT INTO schema_migrations VALUES ('oauth', '0003_page_sign_in', '3166c0947488c22d2502a0975409962f412102f209564d458783cbc4e2bf3fbe');
INSERT INTO schema_migrations VALUES ('oauth', '0004_rotating_secret', 'b9f7d0d3e06a8efc70f4124c54ef77a0628ac675d4375f79d04436c7d6fa89a9');
INSERT INTO schema_migrations VALUES ('oauth', '0005_access_epoch', 'b8e4a46a81a945696744367755cf3fb47b9658540d834e4a14ec1c36579b31bd');
INSERT INTO schema_migrations VALUES ('scim', '0001_scim', '45d55fd1968ab2e80dee29f415347049b4d9ab0d685d55d85ed1fa636ed9ecf5');
INSERT INTO schema_migrations VALUES ('search', '0001_search', '432d5ab04414272a00de6fb703b2b07c2d273201499f6c826fbc9ee1c7112bd5');
INSERT INTO schema_migrations VALUES ('search', '0002_notes', '495f5b44d0d35c1358ed752caa9f33126dc03226e8b8292e4660db92b9bfe18f');
INSERT INTO schema_migrations VALUES ('uploads', '0001_uploads', 'f9f83e3d1eae15923345be4d5b73c82ecf858db1afb21c12ccd6e3a4734d8c25');
INSERT INTO schema_migrations VALUES ('uploads', '0002_unfiled', '7f8f2e7202f9775af5f90a62b470a05138e239976a7eeb87dc961753acf3d2a6');
INSERT INTO schema_migrations VALUES ('uploads', '0003_several_files', 'ab8eac4de6636565038c026489e65ac18afa01b093a31bfd5a40a06116954044');
INSERT INTO schema_migrations VALUES ('uploads', '0004_column_contents', 'd4e54ecc4780bbe2116ddb120c43f9e5087644c05f39ed6b463a5fc262cce6d8');
INSERT INTO schema_migrations VALUES ('workflows', '0001_workflows', '8009b3ebf71ff342ac39b436a1587f354a89a384ff49584eca72687b9d8d442a');
INSERT INTO schema_migrations VALUES ('workflows', '0002_exits_and_exemptions', '5c29b1731c246eeb68540e2d6fefb71d35be8907cf033c0b97de348c1c232091');
INSERT INTO schema_migrations VALUES ('workflows', '0003_column_contents', 'ba96aff63b9e17ebb436db5c89fb71779f8a788d8456c0047db208e8a0e2edbd');
INSERT INTO schema_migrations VALUES ('workflows', '0004_reminder_days', '8125d9c36301ef7eae356f81e01f305291c5c6542568e19940bb3971baba9e78');
INSERT INTO schema_migrations VALUES ('workflows', '0005_custom_fields', '05c9f4916b5a9293120364c407d5dd60af8290206b167b3916449dfe928f87eb');
INSERT INTO schema_migrations VALUES ('cards', '0001_cards', '34bbc76c33f84270d4c00f83322cdf9072c45ca4a4aac869d6607d9e634307dd');
INSERT INTO schema_migrations VALUES ('cards', '0002_signed_and_derived', '018af5226913350295efc0dab6ea3dfe671ae2cd326108c1030a07e58e8850a1');
INSERT INTO schema_migrations VALUES ('cards', '0003_column_contents', '38b36527d9a6064b2a75f1ab56761ad0a99b5967dc3d3f375815abe70baa0d85');
INSERT INTO schema_migrations VALUES ('cards', '0004_renewals_and_families', 'a2bbc4366ec84ed9260047eb902ad9832a7deee3e09dfc02558656cdf6d6cf7e');
INSERT INTO schema_migrations VALUES ('cards', '0005_visits', '546ebfba9b70feb05254a76ae078d97a80afcc3a6eceb37301a07e2f9b465d6d');
INSERT INTO schema_migrations VALUES ('cards', '0006_custom_fields', '40c03c1193166bac29222c0049f8ffe09bd8a4efae67825f1ec39c6a45a66b7c');
INSERT INTO schema_migrations VALUES ('documents', '0001_documents', 'b2eab90db2a6a2c29d430bf1b0efce680e47bf146b3d6eaed76ab3efd64cf1fb');
INSERT INTO schema_migrations VALUES ('documents', '0002_reading', 'de570f8b4d13321841f1f7497c2f15119b18d46eb8469fd0e7a57b0b32e2ee4b');
INSERT INTO schema_migrations VALUES ('documents', '0003_attachments', 'bb90e145726495913a6cbae32cfd9c289c2978692b2f124b012c23b98bf064e4');
INSERT INTO schema_migrations VALUES ('documents', '0004_sizes', '393e93c5eb4e80d2fc2eaf89eb42192122ebf6014ec2c0c9c6bfb169ab698d8e');
INSERT INTO schema_migrations VALUES ('documents', '0005_column_contents', 'bfc150c90d4ce72254b075b898422c7960ecdfe6ecc2af25793450f172207312');
INSERT INTO schema_migrations VALUES ('documents', '0006_recognition', '3defd8c3c38200f5f4536f0f0d677d86e858f10f7558e0c12a1510338e9dc1f4');
INSERT INTO schema_migrations VALUES ('approvals', '0001_approvals', '225266c36ce6204bcdb4210c08a00051035f7909a3f62d8f7e01c0a5d246ff95');
INSERT INTO schema_migrations VALUES ('approvals', '0002_history', '990fe5adca4d5195e7b6e0f0f4c81140e473383f803329d8ae9308906dbd647b');
INSERT INTO schema_migrations VALUES ('approvals', '0003_column_contents', 'c1c4b49cc2882388354ab56f9d11651c5ab5bfc0ecd0fbfda735f7464cfcae69');
INSERT INTO schema_migrations VALUES ('approvals', '0004_conditions_and_stand_ins', '327c414218aab1f9702d6ea2767e68a6c82d33a26837663aa7251f2b038aad04');
INSERT INTO schema_migrations VALUES ('extraction', '0001_extraction', 'ff136b0c877f88642b3ce71632518c38fb141386b8109eaa1d2cd871240ac263');
INSERT INTO schema_migrations VALUES ('extraction', '0002_column_contents', '7bb17d2c95ddfab262e52475b6696c127e4c29bced4b6dc107425832b526faf3');
INSERT INTO schema_migrations VALUES ('forms', '0001_forms', '18478dbb203cd8990bc1816c87e9f0ffb68945eb7d97af20756f411dc476082c');
INSERT INTO schema_migrations VALUES ('forms', '0002_column_contents', '9dcc75b7a28da371c6001001d163039ac7e77bc549e0a497d86cc4cdd9499f02');
INSERT INTO schema_migrations VALUES ('forms', '0003_answers_to_custom_fields', 'a11b1e37b267eb40db506e5feb498e69a410052c65c3efe1e8eb3736563f4ad9');
INSERT INTO schema_migrations VALUES ('reviews', '0001_reviews', 'e0efa9d2aa87c44b698da41e8f29fe20234f64e2f81ce61582d1939a7a961d59');
INSERT INTO schema_migrations VALUES ('reviews', '0002_sight', 'be77cdc351ca9562b38e0d2aec142186b92fbdbbabe9c95ef0333ddd5411199b');
INSERT INTO schema_migrations VALUES ('reviews', '0003_column_contents', 'fecb624488724faaf4d797cd0806843470cfe83bd5e7d31ca4b797f687e81341');
INSERT INTO schema_migrations VALUES ('signatures', '0001_signatures', '9f943698860c33e8aafb96b8f92d40f6b7245b98f9aa5aab61c954f11d01ec8e');
INSERT INTO schema_migrations VALUES ('signatures', '0002_signed_cards', '166dd8e11a4bfd28a3355287db00081e55f98288c8b15b3c0f98b39ab9344f3c');
INSERT INTO schema_migrations VALUES ('signatures', '0003_member_signers', 'f088f863b9d9c8591271dfd33b4efaa6d4d5d07a7662cbb5fa98c4d6d70546c7');
INSERT INTO schema_migrations VALUES ('signatures', '0004_column_contents', '225857c1bd0108eda33cb8eb05cd7ac960ede2b126f365c675311a47ef42bd0a');
INSERT INTO schema_migrations VALUES ('signatures', '0005_converted_pdfs', '3fdabd5109f18542c9f329f47151f6313f2e8f193ac5eb6b20ac48246ddcd71e');
INSERT INTO schema_migrations VALUES ('imports', '0001_imports', 'b0e235c04a79ce778855cd192b04a93c421e83600b6f771fd8dabf724cb0b556');
INSERT INTO search_entries VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1672-720c-9e9d-425f24cbf16c', '''zooyaooop15581005'' ''zooyaooop47334889'' ''zooyaooop85037be3'' ''zooyaooopa5852fa8'' ''zooyaooopc2d64309'' ''zooyaooope09e49d5'' ''zooyaooope4386e51'' ''zooyaoootlease'' ''zooyaoootmailed'' ''zooyaooowa'' ''zooyaooowfor'' ''zooyaooowlasts'' ''zooyaooowlease'' ''zooyaooowmailed'' ''zooyaooowyear''');
INSERT INTO search_entries VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-17e4-7338-a3c6-7cf5da0e4d59', '''zooyaooop03c46d98'' ''zooyaooop63a28d3c'' ''zooyaooop84685258'' ''zooyaooop85037be3'' ''zooyaooopa5852fa8'' ''zooyaooopc2d64309'' ''zooyaooope09e49d5'' ''zooyaoootlease'' ''zooyaoootvoided'' ''zooyaooowa'' ''zooyaooowfor'' ''zooyaooowlasts'' ''zooyaooowlease'' ''zooyaooowvoided'' ''zooyaooowyear''');
INSERT INTO search_entries VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-193a-73a6-b8da-0d3ca4bb6d84', '''zooyaooop195cfed6'' ''zooyaooop1c75c5ba'' ''zooyaooop85037be3'' ''zooyaooopa5852fa8'' ''zooyaooopc2d64309'' ''zooyaooope09e49d5'' ''zooyaooopf30eca4a'' ''zooyaoootlease'' ''zooyaoootqueued'' ''zooyaooowa'' ''zooyaooowfor'' ''zooyaooowlasts'' ''zooyaooowlease'' ''zooyaooowqueued'' ''zooyaooowyear''');
INSERT INTO search_pages VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1680-747e-b298-d3594e78d358', 1, 'Mailed lease lasts for a year.', NULL);
INSERT INTO search_pages VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-17ed-77c5-ad48-8caf84813b86', 1, 'Voided lease lasts for a year.', NULL);
INSERT INTO search_pages VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1942-75fd-b5a5-76a2048ba83e', 1, 'Queued lease lasts for a year.', NULL);
INSERT INTO secret_versions VALUES ('sign-in', 'sign-in', 'encrypted:01a2cbda10d27688aa50d058672de007:sQYBQgbUcdsLVLWnnec6vOQFuMK3Ki7kJW3NzWnuafyoS0XGAy0dAe8fOOBT-pI3s_FlpvIy0pi5-Ae2IVB_E1bClmK93Po', NULL, NULL);
INSERT INTO secret_versions VALUES ('server', 'server', 'encrypted:01a2cbda10d27688aa50d058672de007:DVtTY2yyKPXArcO38Mca-1DJs749LJiz8FU51Kn4TWRfdABxRGqs8X4kCwdg4_Mbl24eDQ-o_zK9Ralng_tEYxKawR-ADt8', NULL, NULL);
INSERT INTO secret_versions VALUES ('upstreams', 'upstreams', 'encrypted:01a2cbda10d27688aa50d058672de007:UBhwDzpqgplzHjV_NRLHKL2a_E51ZLpaR0yPtqC1wq9boR2XPK3-KuIEa_10B-d2hxvufZM5NjJKKyF_01J2QYFVkvDVNc8', NULL, NULL);
INSERT INTO server_secrets VALUES ('seal', 'encrypted:01a2cbda10d27688aa50d058672de007:MQHIXXhC-xEqABH5eu4yM2SM8syIRyJpeSNT0GrGFkc1Jev13GQDA6Wg0fg0plc4gsFiECnIUhKISaGrt4SHMPh3vHza6w0');
INSERT INTO server_secrets VALUES ('audit', 'encrypted:01a2cbda10d27688aa50d058672de007:YZRtmrvGZeYxeLPzyf_-Zfc6YK5Lqp92Y0OdDVbutmxvC-LfxX92D0oDT02wgLon53NyA_AHLqGAFEbLseZZSfdCYwr908U');
INSERT INTO signers VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-173c-765d-a05e-c366322204b6', '2026-12-31 11:26:37.350161+00', '2026-12-31 11:26:37.405929+00', '01a2cbda-1736-7351-a9f7-6a27a61929b8', '01a2cbda-169e-7132-a252-5176d73689c9', 1, 'Dana Reyes', 'dana reyes', 'dana@throwaway.example', 'dana@throwaway.example', 'pending', '2026-12-31 11:26:37.405929+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL);
INSERT INTO signers VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-19eb-702c-997f-3bc1a0f19153', '2026-12-31 11:26:38.045326+00', '2026-12-31 11:26:38.045326+00', '01a2cbda-19e6-7445-85cd-fb444bce5a7f', '01a2cbda-195a-7654-8e01-745dc8c3b1da', 1, 'Emil Novak', 'emil novak', 'emil@throwaway.example', 'emil@throwaway.example', 'pending', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO signers VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1894-7033-ba06-9717a8bb1977', '2026-12-31 11:26:37.70138+00', '2026-12-31 11:26:38.083736+00', '01a2cbda-188f-76fc-b694-131e52bcd232', '01a2cbda-1807-73f0-96cf-539fd91d965e', 1, 'Farah Aziz', 'farah aziz', 'farah@throwaway.example', 'farah@throwaway.example', 'skipped', '2026-12-31 11:26:37.748632+00', NULL, NULL, NULL, NULL, NULL, NULL, NULL, true, NULL);
INSERT INTO stored_sizes VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1680-747e-b298-d3594e78d358', 605, 30);
INSERT INTO stored_sizes VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-17ed-77c5-ad48-8caf84813b86', 605, 30);
INSERT INTO stored_sizes VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1942-75fd-b5a5-76a2048ba83e', 605, 30);
INSERT INTO uploads VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1646-7037-a367-6fb9432f0104', '2026-12-31 11:26:37.120841+00', '2026-12-31 11:26:37.169151+00', '2be93779-4bc8-4a16-94ca-8973648e4560', 'contract.pdf', '01a2cbda-1638-72ed-a172-6d111727b274', 605, '4e33fbdc8fca91c4114d13a997161a39a9967afe3945517965bb074bb9f5191c', true, NULL);
INSERT INTO uploads VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-17c7-7609-ab61-e1535b1f7ffa', '2026-12-31 11:26:37.50941+00', '2026-12-31 11:26:37.539609+00', '2be93779-4bc8-4a16-94ca-8973648e4560', 'contract.pdf', '01a2cbda-17c2-7368-87e4-d77f3cdbc50f', 605, '915ef35e288ba7632cc8782e08ba5d3b16c69323f492c1b5a711ae0ef99a7dc8', true, NULL);
INSERT INTO uploads VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1919-7197-903d-069b247e2cbb', '2026-12-31 11:26:37.847234+00', '2026-12-31 11:26:37.881527+00', '2be93779-4bc8-4a16-94ca-8973648e4560', 'contract.pdf', '01a2cbda-1914-7036-a8fd-bc6476ab8ae8', 605, '4c7cb18a5e0ec39c71d824c669e6742ff782e37c280710d74d9b296bdf62e5d3', true, NULL);
INSERT INTO uploads VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1a1d-75f9-be9a-d2f108c9786e', '2026-12-31 11:26:38.108381+00', '2026-12-31 11:26:38.108381+00', '2be93779-4bc8-4a16-94ca-8973648e4560', 'late.txt', NULL, NULL, NULL, false, NULL);
INSERT INTO uploads VALUES ('01a2cbda-11ee-761a-8bd3-cc47c82b0903', '01a2cbda-1a2f-71ea-8a03-8622990ae0f5', '2026-12-31 11:26:38.126385+00', '2026-12-31 11:26:38.126385+00', '2be93779-4bc8-4a16-94ca-8973648e4560', 'early.txt', '01a2cbda-1a2c-7241-9c66-0e436ec8a1bc', 14, 'de2b53fdcfad1ef83ce7d8a7dab36b5f516b014ac749ca9c91652cc02db233d8', false, NULL);
INSERT INTO users VALUES ('2be93779-4bc8-4a16-94ca-8973648e4560', 'ada@throwaway.example', 'Ada Okafor', false, '2026-12-31 11:26:35.675353+00', NULL, NULL, NULL, NULL, NULL);
ALTER TABLE ONLY access_stamps
    ADD CONSTRAINT access_stamps_pkey PRIMARY KEY (writer);
ALTER TABLE ONLY approval_steps
    ADD CONSTRAINT approval_steps_pkey PRIMARY KEY (area_id, id);
ALTER TABLE ONLY approvals
    ADD CONSTRAINT approvals_pkey PRIMARY KEY (area_id, id);
ALTER TABLE ONLY area_sizes
    ADD CONSTRAINT area_sizes_pkey PRIMARY KEY (area_id);
ALTER TABLE ONLY areas
    ADD CONSTRAINT areas_pkey PRIMARY KEY (id);
ALTER TABLE ONLY audit_chain
    ADD CONSTRAINT audit_chain_pkey PRIMARY KEY ("position");
ALTER TABLE ONLY audit_events
    ADD CONSTRAINT audit_events_pkey PRIMARY KEY (area_id, id);
ALTER TABLE ONLY audit_head
    ADD CONSTRAINT audit_head_pkey PRIMARY KEY (id);
ALTER TABLE ONLY audit_parts
    ADD CONSTRAINT audit_parts_pkey PRIMARY KEY (area_id, event_id, part);
ALTER TABLE ONLY audit_pending
    ADD CONSTRAINT audit_pending_pkey PRIMARY KEY (event_id, area);
ALTER TABLE ONLY audit_read_count
    ADD CONSTRAINT audit_read_count_pkey PRIMARY KEY (id);
ALTER TABLE ONLY audit_reads
    ADD CONSTRAINT audit_reads_pkey PRIMARY KEY (area_id, "position");
ALTER TABLE ONLY audit_records
    ADD CONSTRAINT audit_records_pkey PRIMARY KEY (area_id, id);
ALTER TABLE ONLY blocked_clients
    ADD CONSTRAINT blocked_clients_pkey PRIMARY KEY (client_id);
ALTER TABLE ONLY call_counts
    ADD CONSTRAINT call_counts_pkey PRIMARY KEY (hour_number, kind, name);
ALTER TABLE ONLY card_participants
    ADD CONSTRAINT card_participants_pkey PRIMARY KEY (area_id, id);
ALTER TABLE ONLY card_reminders
    ADD CONSTRAINT card_reminders_pkey PRIMARY KEY (area_id, id);
ALTER TABLE ONLY card_visits
    ADD CONSTRAINT card_visits_pkey PRIMARY KEY (area_id, id);
ALTER TABLE ONLY cards
    ADD CONSTRAINT cards_pkey PRIMARY KEY (area_id, id);
ALTER TABLE ONLY comments
    ADD CONSTRAINT comments_pkey PRIMARY KEY (area_id, id);
ALTER TABLE ONLY confirmations
    ADD CONSTRAINT confirmations_call_digest_key UNIQUE (call_digest);
ALTER TABLE ONLY confirmations
    ADD CONSTRAINT confirmations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY contacts
    ADD CONSTRAINT contacts_pkey PRIMARY KEY (area_id, id);
ALTER TABLE ONLY data_keys
    ADD CONSTRAINT data_keys_pkey PRIMARY KEY (id);
ALTER TABLE ONLY document_versions
    ADD CONSTRAINT document_versions_pkey PRIMARY KEY (area_id, id);
ALTER TABLE ONLY documents
    ADD CONSTRAINT documents_pkey PRIMARY KEY (area_id, id);
ALTER TABLE ONLY envelopes
    ADD CONSTRAINT envelopes_pkey PRIMARY KEY (area_id, id);
ALTER TABLE ONLY extractions
    ADD CONSTRAINT extractions_pkey PRIMARY KEY (area_id, id);
ALTER TABLE ONLY folders
    ADD CONSTRAINT folders_pkey PRIMARY KEY (area_id, id);
ALTER TABLE ONLY forms
    ADD CONSTRAINT forms_pkey PRIMARY KEY (area_id, id);
ALTER TABLE ONLY group_overrides
    ADD CONSTRAINT group_overrides_pkey PRIMARY KEY (user_id, area_id, claim, value);
ALTER TABLE ONLY idempotency_records
    ADD CONSTRAINT idempotency_records_pkey PRIMARY KEY (key_digest);
ALTER TABLE ONLY identities
    ADD CONSTRAINT identities_pkey PRIMARY KEY (issuer, subject);
ALTER TABLE ONLY import_origins
    ADD CONSTRAINT import_origins_pkey PRIMARY KEY (area_id, id);
ALTER TABLE ONLY import_parts
    ADD CONSTRAINT import_parts_pkey PRIMARY KEY (area_id, id);
ALTER TABLE ONLY imports
    ADD CONSTRAINT imports_pkey PRIMARY KEY (area_id, id);
ALTER TABLE ONLY installation
    ADD CONSTRAINT installation_pkey PRIMARY KEY (name);
ALTER TABLE ONLY job_schedules
    ADD CONSTRAINT job_schedules_pkey PRIMARY KEY (name);
ALTER TABLE ONLY jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY kept_files
    ADD CONSTRAINT kept_files_pkey PRIMARY KEY (area_id, id);
ALTER TABLE ONLY links
    ADD CONSTRAINT links_pkey PRIMARY KEY (token_digest);
ALTER TABLE ONLY members
    ADD CONSTRAINT members_pkey PRIMARY KEY (area_id, id);
ALTER TABLE ONLY oauth_clients
    ADD CONSTRAINT oauth_clients_pkey PRIMARY KEY (issuer, id);
ALTER TABLE ONLY oauth_grants
    ADD CONSTRAINT oauth_grants_code_hash_key UNIQUE (code_hash);
ALTER TABLE ONLY oauth_grants
    ADD CONSTRAINT oauth_grants_pkey PRIMARY KEY (id);
ALTER TABLE ONLY oauth_keys
    ADD CONSTRAINT oauth_keys_pkey PRIMARY KEY (id);
ALTER TABLE ONLY oauth_page_clients
    ADD CONSTRAINT oauth_page_clients_pkey PRIMARY KEY (issuer, redirect_uri);
ALTER TABLE ONLY oauth_page_sessions
    ADD CONSTRAINT oauth_page_sessions_pkey PRIMARY KEY (cookie_hash);
ALTER TABLE ONLY oauth_passwords
    ADD CONSTRAINT oauth_passwords_pkey PRIMARY KEY (user_id);
ALTER TABLE ONLY oauth_sessions
    ADD CONSTRAINT oauth_sessions_pkey PRIMARY KEY (cookie_hash);
ALTER TABLE ONLY oauth_spent_tokens
    ADD CONSTRAINT oauth_spent_tokens_pkey PRIMARY KEY (grant_id, hash);
ALTER TABLE ONLY oauth_throttles
    ADD CONSTRAINT oauth_throttles_pkey PRIMARY KEY (name);
ALTER TABLE ONLY oauth_tokens
    ADD CONSTRAINT oauth_tokens_pkey PRIMARY KEY (id);
ALTER TABLE ONLY oauth_turns
    ADD CONSTRAINT oauth_turns_pkey PRIMARY KEY (name);
ALTER TABLE ONLY outside_mails
    ADD CONSTRAINT outside_mails_pkey PRIMARY KEY (user_id);
ALTER TABLE ONLY renewals
    ADD CONSTRAINT renewals_pkey PRIMARY KEY (area_id, id);
ALTER TABLE ONLY review_comments
    ADD CONSTRAINT review_comments_pkey PRIMARY KEY (area_id, id);
ALTER TABLE ONLY reviews
    ADD CONSTRAINT reviews_pkey PRIMARY KEY (area_id, id);
ALTER TABLE ONLY schema_migrations
    ADD CONSTRAINT schema_migrations_pkey PRIMARY KEY (owner, name);
ALTER TABLE ONLY scim_applied_roles
    ADD CONSTRAINT scim_applied_roles_pkey PRIMARY KEY (value, gives);
ALTER TABLE ONLY scim_emails
    ADD CONSTRAINT scim_emails_pkey PRIMARY KEY (scim_user_id, email_fold);
ALTER TABLE ONLY scim_groups
    ADD CONSTRAINT scim_groups_name_fold_key UNIQUE (name_fold);
ALTER TABLE ONLY scim_groups
    ADD CONSTRAINT scim_groups_pkey PRIMARY KEY (id);
ALTER TABLE ONLY scim_members
    ADD CONSTRAINT scim_members_pkey PRIMARY KEY (group_id, scim_user_id);
ALTER TABLE ONLY scim_tokens
    ADD CONSTRAINT scim_tokens_digest_key UNIQUE (digest);
ALTER TABLE ONLY scim_tokens
    ADD CONSTRAINT scim_tokens_pkey PRIMARY KEY (id);
ALTER TABLE ONLY scim_users
    ADD CONSTRAINT scim_users_name_fold_key UNIQUE (name_fold);
ALTER TABLE ONLY scim_users
    ADD CONSTRAINT scim_users_pkey PRIMARY KEY (id);
ALTER TABLE ONLY scim_users
    ADD CONSTRAINT scim_users_user_id_key UNIQUE (user_id);
ALTER TABLE ONLY search_entries
    ADD CONSTRAINT search_entries_pkey PRIMARY KEY (area_id, subject);
ALTER TABLE ONLY search_pages
    ADD CONSTRAINT search_pages_pkey PRIMARY KEY (area_id, text_id, page);
ALTER TABLE ONLY secret_versions
    ADD CONSTRAINT secret_versions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY server_accounts
    ADD CONSTRAINT server_accounts_pkey PRIMARY KEY (server, user_id);
ALTER TABLE ONLY server_approvals
    ADD CONSTRAINT server_approvals_pkey PRIMARY KEY (id);
ALTER TABLE ONLY server_secrets
    ADD CONSTRAINT server_secrets_pkey PRIMARY KEY (name);
ALTER TABLE ONLY server_sign_ins
    ADD CONSTRAINT server_sign_ins_pkey PRIMARY KEY (server, user_id);
ALTER TABLE ONLY service_tokens
    ADD CONSTRAINT service_tokens_pkey PRIMARY KEY (id);
ALTER TABLE ONLY service_tokens
    ADD CONSTRAINT service_tokens_token_digest_key UNIQUE (token_digest);
ALTER TABLE ONLY signers
    ADD CONSTRAINT signers_pkey PRIMARY KEY (area_id, id);
ALTER TABLE ONLY spent_confirmations
    ADD CONSTRAINT spent_confirmations_pkey PRIMARY KEY (nonce);
ALTER TABLE ONLY stages
    ADD CONSTRAINT stages_pkey PRIMARY KEY (area_id, id);
ALTER TABLE ONLY stand_ins
    ADD CONSTRAINT stand_ins_pkey PRIMARY KEY (area_id, id);
ALTER TABLE ONLY stored_sizes
    ADD CONSTRAINT stored_sizes_pkey PRIMARY KEY (area_id, subject);
ALTER TABLE ONLY submissions
    ADD CONSTRAINT submissions_pkey PRIMARY KEY (area_id, id);
ALTER TABLE ONLY tool_switch_stamps
    ADD CONSTRAINT tool_switch_stamps_pkey PRIMARY KEY (id);
ALTER TABLE ONLY tool_switches
    ADD CONSTRAINT tool_switches_pkey PRIMARY KEY (id);
ALTER TABLE ONLY uploads
    ADD CONSTRAINT uploads_pkey PRIMARY KEY (area_id, id);
ALTER TABLE ONLY users
    ADD CONSTRAINT users_email_key UNIQUE (email);
ALTER TABLE ONLY users
    ADD CONSTRAINT users_pkey PRIMARY KEY (id);
ALTER TABLE ONLY workflows
    ADD CONSTRAINT workflows_pkey PRIMARY KEY (area_id, id);
CREATE INDEX approval_steps_approval_id_idx ON approval_steps USING btree (area_id, approval_id, id);
CREATE INDEX approval_steps_approver_id_idx ON approval_steps USING btree (area_id, approver_id, id);
CREATE INDEX approval_steps_open_idx ON approval_steps USING btree (area_id, approver_id, status, asked_at, id);
CREATE INDEX approval_steps_stand_in_id_idx ON approval_steps USING btree (area_id, stand_in_id, id);
CREATE INDEX approvals_card_id_idx ON approvals USING btree (area_id, card_id, id);
CREATE INDEX approvals_status_idx ON approvals USING btree (area_id, status, id);
CREATE INDEX audit_chain_event_id_idx ON audit_chain USING btree (event_id, area, "position");
CREATE INDEX audit_events_actor_id_idx ON audit_events USING btree (area_id, actor_id, id);
CREATE INDEX audit_events_all_areas_idx ON audit_events USING btree (created_at, id);
CREATE INDEX audit_events_created_at_idx ON audit_events USING btree (area_id, created_at, id);
CREATE INDEX audit_events_tool_idx ON audit_events USING btree (area_id, tool_fold, id);
CREATE INDEX audit_reads_created_at_idx ON audit_reads USING btree (created_at);
CREATE UNIQUE INDEX audit_reads_position_key ON audit_reads USING btree ("position");
CREATE INDEX audit_records_event_id_idx ON audit_records USING btree (area_id, event_id, id);
CREATE INDEX audit_records_record_id_idx ON audit_records USING btree (area_id, record_id, id);
CREATE INDEX card_participants_card_id_idx ON card_participants USING btree (area_id, card_id, id);
CREATE INDEX card_participants_member_id_idx ON card_participants USING btree (area_id, member_id);
CREATE INDEX card_participants_request_id_idx ON card_participants USING btree (area_id, request_id, id);
CREATE INDEX card_participants_user_id_idx ON card_participants USING btree (area_id, user_id, card_id);
CREATE INDEX card_reminders_card_id_idx ON card_reminders USING btree (area_id, card_id, id);
CREATE INDEX card_reminders_notice_date_idx ON card_reminders USING btree (area_id, notice_date, id);
CREATE INDEX card_visits_card_id_idx ON card_visits USING btree (area_id, card_id, id);
CREATE INDEX cards_assignee_id_idx ON cards USING btree (area_id, assignee_id, id);
CREATE INDEX cards_counterparty_id_idx ON cards USING btree (area_id, counterparty_id, id);
CREATE INDEX cards_due_date_idx ON cards USING btree (area_id, due_date, id);
CREATE INDEX cards_end_date_idx ON cards USING btree (area_id, end_date, id);
CREATE INDEX cards_inbox_idx ON cards USING btree (area_id, assignee_id, stage_entered_at, id);
CREATE INDEX cards_notice_date_idx ON cards USING btree (area_id, notice_date, id);
CREATE INDEX cards_parent_id_idx ON cards USING btree (area_id, parent_id, id);
CREATE INDEX cards_renews_on_idx ON cards USING btree (area_id, renews_on, id);
CREATE INDEX cards_stage_id_idx ON cards USING btree (area_id, stage_id, id);
CREATE INDEX cards_title_idx ON cards USING btree (area_id, title_fold, id);
CREATE INDEX cards_workflow_id_idx ON cards USING btree (area_id, workflow_id, id);
CREATE INDEX comments_card_id_idx ON comments USING btree (area_id, card_id, id);
CREATE INDEX confirmations_expires_at_idx ON confirmations USING btree (expires_at);
CREATE INDEX confirmations_user_id_idx ON confirmations USING btree (user_id, created_at);
CREATE INDEX contacts_company_id_idx ON contacts USING btree (area_id, company_id, id);
CREATE UNIQUE INDEX contacts_email_key ON contacts USING btree (area_id, email_fold);
CREATE INDEX contacts_name_idx ON contacts USING btree (area_id, name_fold, id);
CREATE INDEX document_versions_document_id_idx ON document_versions USING btree (area_id, document_id, id);
CREATE UNIQUE INDEX document_versions_number_key ON document_versions USING btree (area_id, number, document_id);
CREATE INDEX documents_card_id_idx ON documents USING btree (area_id, card_id, id);
CREATE INDEX documents_folder_id_idx ON documents USING btree (area_id, folder_id, id);
CREATE INDEX documents_title_idx ON documents USING btree (area_id, title_fold, id);
CREATE INDEX envelopes_card_id_idx ON envelopes USING btree (area_id, card_id, id);
CREATE INDEX envelopes_document_id_idx ON envelopes USING btree (area_id, document_id, id);
CREATE INDEX envelopes_idle_idx ON envelopes USING btree (area_id, status, last_activity_at, id);
CREATE INDEX envelopes_signed_version_id_idx ON envelopes USING btree (area_id, signed_version_id, id);
CREATE INDEX envelopes_status_idx ON envelopes USING btree (area_id, status, id);
CREATE INDEX envelopes_version_id_idx ON envelopes USING btree (area_id, version_id, id);
CREATE UNIQUE INDEX extractions_version_id_key ON extractions USING btree (area_id, version_id);
CREATE UNIQUE INDEX folders_name_key ON folders USING btree (area_id, name_fold, COALESCE(parent_id, '00000000-0000-0000-0000-000000000000'::uuid));
CREATE INDEX folders_parent_id_idx ON folders USING btree (area_id, parent_id, id);
CREATE UNIQUE INDEX forms_name_key ON forms USING btree (area_id, name_fold);
CREATE INDEX forms_workflow_id_idx ON forms USING btree (area_id, workflow_id, id);
CREATE INDEX idempotency_records_expires_at_idx ON idempotency_records USING btree (expires_at);
CREATE INDEX identities_subject_idx ON identities USING btree (subject);
CREATE INDEX identities_user_id_idx ON identities USING btree (user_id);
CREATE UNIQUE INDEX import_origins_card_id_key ON import_origins USING btree (area_id, card_id);
CREATE INDEX import_origins_file_key_idx ON import_origins USING btree (area_id, file_key, id);
CREATE INDEX import_origins_name_key_idx ON import_origins USING btree (area_id, name_key, id);
CREATE INDEX import_origins_reference_key_idx ON import_origins USING btree (area_id, reference_key, id);
CREATE INDEX import_parts_import_id_idx ON import_parts USING btree (area_id, import_id, id);
CREATE INDEX jobs_due_idx ON jobs USING btree (run_at) WHERE (failed_at IS NULL);
CREATE INDEX jobs_lane_idx ON jobs USING btree (name, area_id, user_id, run_at, id) WHERE (failed_at IS NULL);
CREATE INDEX kept_files_document_id_idx ON kept_files USING btree (area_id, document_id, id);
CREATE UNIQUE INDEX kept_files_version_id_key ON kept_files USING btree (area_id, version_id);
CREATE INDEX links_expires_at_idx ON links USING btree (expires_at);
CREATE INDEX links_subject_idx ON links USING btree (area_id, subject);
CREATE INDEX members_invited_idx ON members USING btree (expires_at) WHERE (status = 'invited'::text);
CREATE INDEX members_of_user_idx ON members USING btree (user_id, status);
CREATE UNIQUE INDEX members_user_id_key ON members USING btree (area_id, user_id);
CREATE INDEX oauth_clients_expiry ON oauth_clients USING btree (expires_at);
CREATE INDEX oauth_grants_user ON oauth_grants USING btree (user_id);
CREATE INDEX oauth_page_sessions_expiry ON oauth_page_sessions USING btree (expires_at);
CREATE INDEX oauth_page_sessions_user ON oauth_page_sessions USING btree (user_id);
CREATE INDEX oauth_sessions_expiry ON oauth_sessions USING btree (expires_at);
CREATE INDEX oauth_tokens_expiry ON oauth_tokens USING btree (expires_at);
CREATE INDEX oauth_tokens_user ON oauth_tokens USING btree (user_id);
CREATE INDEX renewals_card_id_idx ON renewals USING btree (area_id, card_id, id);
CREATE INDEX review_comments_review_id_idx ON review_comments USING btree (area_id, review_id, id);
CREATE INDEX reviews_document_id_idx ON reviews USING btree (area_id, document_id, id);
CREATE INDEX reviews_open_idx ON reviews USING btree (area_id, reviewer_id, status, id);
CREATE INDEX reviews_reviewer_id_idx ON reviews USING btree (area_id, reviewer_id, id);
CREATE INDEX reviews_version_id_idx ON reviews USING btree (area_id, version_id, id);
CREATE INDEX scim_emails_email_idx ON scim_emails USING btree (email_fold);
CREATE INDEX scim_groups_external_id_idx ON scim_groups USING btree (external_id);
CREATE INDEX scim_members_user_idx ON scim_members USING btree (scim_user_id);
CREATE INDEX scim_users_external_id_idx ON scim_users USING btree (external_id);
CREATE INDEX search_entries_tokens_idx ON search_entries USING gin (tokens) WITH (fastupdate=off);
CREATE INDEX server_accounts_user ON server_accounts USING btree (user_id);
CREATE INDEX server_approvals_tool ON server_approvals USING btree (server, tool);
CREATE INDEX server_sign_ins_user ON server_sign_ins USING btree (user_id);
CREATE INDEX service_tokens_user_id_idx ON service_tokens USING btree (user_id);
CREATE INDEX signers_contact_id_idx ON signers USING btree (area_id, contact_id, id);
CREATE INDEX signers_envelope_id_idx ON signers USING btree (area_id, envelope_id, id);
CREATE INDEX signers_user_id_idx ON signers USING btree (area_id, user_id, id);
CREATE INDEX spent_confirmations_expires_at_idx ON spent_confirmations USING btree (expires_at);
CREATE INDEX stages_workflow_id_idx ON stages USING btree (area_id, workflow_id, id);
CREATE INDEX stand_ins_stand_in_id_idx ON stand_ins USING btree (area_id, stand_in_id, id);
CREATE INDEX stand_ins_user_id_idx ON stand_ins USING btree (area_id, user_id, id);
CREATE INDEX submissions_card_id_idx ON submissions USING btree (area_id, card_id, id);
CREATE INDEX submissions_form_id_idx ON submissions USING btree (area_id, form_id, id);
CREATE INDEX submissions_submitter_id_idx ON submissions USING btree (area_id, submitter_id, id);
CREATE INDEX tool_switches_tool_idx ON tool_switches USING btree (tool, area_id);
CREATE INDEX uploads_sent_with_id_idx ON uploads USING btree (area_id, sent_with_id, id);
CREATE INDEX uploads_unfiled_idx ON uploads USING btree (area_id, author_id, claimed, id);
CREATE INDEX users_owner_id_idx ON users USING btree (owner_id) WHERE (owner_id IS NOT NULL);
CREATE UNIQUE INDEX workflows_name_key ON workflows USING btree (area_id, name_fold);
CREATE TRIGGER access_columns AFTER UPDATE ON blocked_clients FOR EACH ROW WHEN ((old.client_id IS DISTINCT FROM new.client_id)) EXECUTE FUNCTION raise_access_epoch();
CREATE TRIGGER access_columns AFTER UPDATE ON identities FOR EACH ROW WHEN (((old.issuer IS DISTINCT FROM new.issuer) OR (old.subject IS DISTINCT FROM new.subject) OR (old.user_id IS DISTINCT FROM new.user_id) OR (old.claims_digest IS DISTINCT FROM new.claims_digest) OR (old.issued_at IS DISTINCT FROM new.issued_at))) EXECUTE FUNCTION raise_access_epoch();
CREATE TRIGGER access_columns AFTER UPDATE ON members FOR EACH ROW WHEN (((old.area_id IS DISTINCT FROM new.area_id) OR (old.user_id IS DISTINCT FROM new.user_id) OR (old.role IS DISTINCT FROM new.role) OR (old.status IS DISTINCT FROM new.status) OR (old.expires_at IS DISTINCT FROM new.expires_at))) EXECUTE FUNCTION raise_access_epoch();
CREATE TRIGGER access_columns AFTER UPDATE ON oauth_grants FOR EACH ROW WHEN (((old.id IS DISTINCT FROM new.id) OR (old.user_id IS DISTINCT FROM new.user_id) OR (old.client_id IS DISTINCT FROM new.client_id))) EXECUTE FUNCTION raise_access_epoch();
CREATE TRIGGER access_columns AFTER UPDATE ON oauth_keys FOR EACH ROW WHEN ((old.id IS DISTINCT FROM new.id)) EXECUTE FUNCTION raise_access_epoch();
CREATE TRIGGER access_columns AFTER UPDATE ON oauth_tokens FOR EACH ROW WHEN ((old.id IS DISTINCT FROM new.id)) EXECUTE FUNCTION raise_access_epoch();
CREATE TRIGGER access_columns AFTER UPDATE ON tool_switch_stamps FOR EACH ROW WHEN (((old.id IS DISTINCT FROM new.id) OR (old.stamp IS DISTINCT FROM new.stamp))) EXECUTE FUNCTION raise_access_epoch();
CREATE TRIGGER access_columns AFTER UPDATE ON users FOR EACH ROW WHEN (((old.id IS DISTINCT FROM new.id) OR (old.email IS DISTINCT FROM new.email) OR (old.name IS DISTINCT FROM new.name) OR (old.disabled IS DISTINCT FROM new.disabled) OR (old.tokens_from IS DISTINCT FROM new.tokens_from) OR ((old.attributes)::text IS DISTINCT FROM (new.attributes)::text) OR (old.operator_role IS DISTINCT FROM new.operator_role) OR (old.operator_groups IS DISTINCT FROM new.operator_groups))) EXECUTE FUNCTION raise_access_epoch();
CREATE TRIGGER access_rows AFTER INSERT OR DELETE ON blocked_clients FOR EACH ROW EXECUTE FUNCTION raise_access_epoch();
CREATE TRIGGER access_rows AFTER DELETE ON identities FOR EACH ROW EXECUTE FUNCTION raise_access_epoch();
CREATE TRIGGER access_rows AFTER INSERT OR DELETE ON members FOR EACH ROW EXECUTE FUNCTION raise_access_epoch();
CREATE TRIGGER access_rows AFTER DELETE ON oauth_grants FOR EACH ROW EXECUTE FUNCTION raise_access_epoch();
CREATE TRIGGER access_rows AFTER DELETE ON oauth_keys FOR EACH ROW EXECUTE FUNCTION raise_access_epoch();
CREATE TRIGGER access_rows AFTER DELETE ON oauth_tokens FOR EACH ROW EXECUTE FUNCTION raise_access_epoch();
CREATE TRIGGER access_rows AFTER INSERT OR DELETE ON tool_switch_stamps FOR EACH ROW EXECUTE FUNCTION raise_access_epoch();
CREATE TRIGGER access_rows AFTER DELETE ON users FOR EACH ROW EXECUTE FUNCTION raise_access_epoch();
CREATE TRIGGER access_table AFTER TRUNCATE ON blocked_clients FOR EACH STATEMENT EXECUTE FUNCTION raise_access_epoch();
CREATE TRIGGER access_table AFTER TRUNCATE ON identities FOR EACH STATEMENT EXECUTE FUNCTION raise_access_epoch();
CREATE TRIGGER access_table AFTER TRUNCATE ON members FOR EACH STATEMENT EXECUTE FUNCTION raise_access_epoch();
CREATE TRIGGER access_table AFTER TRUNCATE ON oauth_grants FOR EACH STATEMENT EXECUTE FUNCTION raise_access_epoch();
CREATE TRIGGER access_table AFTER TRUNCATE ON oauth_keys FOR EACH STATEMENT EXECUTE FUNCTION raise_access_epoch();
CREATE TRIGGER access_table AFTER TRUNCATE ON oauth_tokens FOR EACH STATEMENT EXECUTE FUNCTION raise_access_epoch();
CREATE TRIGGER access_table AFTER TRUNCATE ON tool_switch_stamps FOR EACH STATEMENT EXECUTE FUNCTION raise_access_epoch();
CREATE TRIGGER access_table AFTER TRUNCATE ON users FOR EACH STATEMENT EXECUTE FUNCTION raise_access_epoch();
ALTER TABLE ONLY approval_steps
    ADD CONSTRAINT approval_steps_approver_id_fkey FOREIGN KEY (approver_id) REFERENCES users(id);
ALTER TABLE ONLY approval_steps
    ADD CONSTRAINT approval_steps_area_id_approval_id_fkey FOREIGN KEY (area_id, approval_id) REFERENCES approvals(area_id, id);
ALTER TABLE ONLY approval_steps
    ADD CONSTRAINT approval_steps_area_id_fkey FOREIGN KEY (area_id) REFERENCES areas(id);
ALTER TABLE ONLY approval_steps
    ADD CONSTRAINT approval_steps_decided_by_id_fkey FOREIGN KEY (decided_by_id) REFERENCES users(id);
ALTER TABLE ONLY approval_steps
    ADD CONSTRAINT approval_steps_stand_in_id_fkey FOREIGN KEY (stand_in_id) REFERENCES users(id);
ALTER TABLE ONLY approvals
    ADD CONSTRAINT approvals_area_id_card_id_fkey FOREIGN KEY (area_id, card_id) REFERENCES cards(area_id, id);
ALTER TABLE ONLY approvals
    ADD CONSTRAINT approvals_area_id_fkey FOREIGN KEY (area_id) REFERENCES areas(id);
ALTER TABLE ONLY approvals
    ADD CONSTRAINT approvals_requester_id_fkey FOREIGN KEY (requester_id) REFERENCES users(id);
ALTER TABLE ONLY area_sizes
    ADD CONSTRAINT area_sizes_area_id_fkey FOREIGN KEY (area_id) REFERENCES areas(id);
ALTER TABLE ONLY audit_events
    ADD CONSTRAINT audit_events_actor_id_fkey FOREIGN KEY (actor_id) REFERENCES users(id);
ALTER TABLE ONLY audit_parts
    ADD CONSTRAINT audit_parts_area_id_event_id_fkey FOREIGN KEY (area_id, event_id) REFERENCES audit_events(area_id, id) ON DELETE CASCADE;
ALTER TABLE ONLY audit_records
    ADD CONSTRAINT audit_records_area_id_event_id_fkey FOREIGN KEY (area_id, event_id) REFERENCES audit_events(area_id, id) ON DELETE CASCADE;
ALTER TABLE ONLY card_participants
    ADD CONSTRAINT card_participants_area_id_card_id_fkey FOREIGN KEY (area_id, card_id) REFERENCES cards(area_id, id);
ALTER TABLE ONLY card_participants
    ADD CONSTRAINT card_participants_area_id_fkey FOREIGN KEY (area_id) REFERENCES areas(id);
ALTER TABLE ONLY card_participants
    ADD CONSTRAINT card_participants_area_id_member_id_fkey FOREIGN KEY (area_id, member_id) REFERENCES members(area_id, id) ON DELETE CASCADE;
ALTER TABLE ONLY card_participants
    ADD CONSTRAINT card_participants_user_id_fkey FOREIGN KEY (user_id) REFERENCES users(id);
ALTER TABLE ONLY card_reminders
    ADD CONSTRAINT card_reminders_area_id_card_id_fkey FOREIGN KEY (area_id, card_id) REFERENCES cards(area_id, id);
ALTER TABLE ONLY card_reminders
    ADD CONSTRAINT card_reminders_area_id_fkey FOREIGN KEY (area_id) REFERENCES areas(id);
ALTER TABLE ONLY card_visits
    ADD CONSTRAINT card_visits_area_id_card_id_fkey FOREIGN KEY (area_id, card_id) REFERENCES cards(area_id, id);
ALTER TABLE ONLY card_visits
    ADD CONSTRAINT card_visits_area_id_fkey FOREIGN KEY (area_id) REFERENCES areas(id);
ALTER TABLE ONLY cards
    ADD CONSTRAINT cards_area_id_counterparty_id_fkey FOREIGN KEY (area_id, counterparty_id) REFERENCES contacts(area_id, id);
ALTER TABLE ONLY cards
    ADD CONSTRAINT cards_area_id_fkey FOREIGN KEY (area_id) REFERENCES areas(id);
ALTER TABLE ONLY cards
    ADD CONSTRAINT cards_area_id_parent_id_fkey FOREIGN KEY (area_id, parent_id) REFERENCES cards(area_id, id);
ALTER TABLE ONLY cards
    ADD CONSTRAINT cards_area_id_stage_id_fkey FOREIGN KEY (area_id, stage_id) REFERENCES stages(area_id, id);
ALTER TABLE ONLY cards
    ADD CONSTRAINT cards_area_id_workflow_id_fkey FOREIGN KEY (area_id, workflow_id) REFERENCES workflows(area_id, id);
ALTER TABLE ONLY cards
    ADD CONSTRAINT cards_assignee_id_fkey FOREIGN KEY (assignee_id) REFERENCES users(id);
ALTER TABLE ONLY cards
    ADD CONSTRAINT cards_author_id_fkey FOREIGN KEY (author_id) REFERENCES users(id);
ALTER TABLE ONLY comments
    ADD CONSTRAINT comments_area_id_card_id_fkey FOREIGN KEY (area_id, card_id) REFERENCES cards(area_id, id);
ALTER TABLE ONLY comments
    ADD CONSTRAINT comments_area_id_fkey FOREIGN KEY (area_id) REFERENCES areas(id);
ALTER TABLE ONLY comments
    ADD CONSTRAINT comments_author_id_fkey FOREIGN KEY (author_id) REFERENCES users(id);
ALTER TABLE ONLY confirmations
    ADD CONSTRAINT confirmations_area_id_fkey FOREIGN KEY (area_id) REFERENCES areas(id);
ALTER TABLE ONLY confirmations
    ADD CONSTRAINT confirmations_user_id_fkey FOREIGN KEY (user_id) REFERENCES users(id);
ALTER TABLE ONLY contacts
    ADD CONSTRAINT contacts_area_id_company_id_fkey FOREIGN KEY (area_id, company_id) REFERENCES contacts(area_id, id);
ALTER TABLE ONLY contacts
    ADD CONSTRAINT contacts_area_id_fkey FOREIGN KEY (area_id) REFERENCES areas(id);
ALTER TABLE ONLY document_versions
    ADD CONSTRAINT document_versions_added_by_id_fkey FOREIGN KEY (added_by_id) REFERENCES users(id);
ALTER TABLE ONLY document_versions
    ADD CONSTRAINT document_versions_area_id_document_id_fkey FOREIGN KEY (area_id, document_id) REFERENCES documents(area_id, id);
ALTER TABLE ONLY document_versions
    ADD CONSTRAINT document_versions_area_id_fkey FOREIGN KEY (area_id) REFERENCES areas(id);
ALTER TABLE ONLY documents
    ADD CONSTRAINT documents_area_id_card_id_fkey FOREIGN KEY (area_id, card_id) REFERENCES cards(area_id, id);
ALTER TABLE ONLY documents
    ADD CONSTRAINT documents_area_id_fkey FOREIGN KEY (area_id) REFERENCES areas(id);
ALTER TABLE ONLY documents
    ADD CONSTRAINT documents_area_id_folder_id_fkey FOREIGN KEY (area_id, folder_id) REFERENCES folders(area_id, id);
ALTER TABLE ONLY envelopes
    ADD CONSTRAINT envelopes_area_id_card_id_fkey FOREIGN KEY (area_id, card_id) REFERENCES cards(area_id, id);
ALTER TABLE ONLY envelopes
    ADD CONSTRAINT envelopes_area_id_document_id_fkey FOREIGN KEY (area_id, document_id) REFERENCES documents(area_id, id);
ALTER TABLE ONLY envelopes
    ADD CONSTRAINT envelopes_area_id_fkey FOREIGN KEY (area_id) REFERENCES areas(id);
ALTER TABLE ONLY envelopes
    ADD CONSTRAINT envelopes_area_id_signed_version_id_fkey FOREIGN KEY (area_id, signed_version_id) REFERENCES document_versions(area_id, id);
ALTER TABLE ONLY envelopes
    ADD CONSTRAINT envelopes_area_id_version_id_fkey FOREIGN KEY (area_id, version_id) REFERENCES document_versions(area_id, id);
ALTER TABLE ONLY envelopes
    ADD CONSTRAINT envelopes_sender_id_fkey FOREIGN KEY (sender_id) REFERENCES users(id);
ALTER TABLE ONLY extractions
    ADD CONSTRAINT extractions_area_id_fkey FOREIGN KEY (area_id) REFERENCES areas(id);
ALTER TABLE ONLY extractions
    ADD CONSTRAINT extractions_area_id_version_id_fkey FOREIGN KEY (area_id, version_id) REFERENCES document_versions(area_id, id);
ALTER TABLE ONLY folders
    ADD CONSTRAINT folders_area_id_fkey FOREIGN KEY (area_id) REFERENCES areas(id);
ALTER TABLE ONLY folders
    ADD CONSTRAINT folders_area_id_parent_id_fkey FOREIGN KEY (area_id, parent_id) REFERENCES folders(area_id, id);
ALTER TABLE ONLY forms
    ADD CONSTRAINT forms_area_id_fkey FOREIGN KEY (area_id) REFERENCES areas(id);
ALTER TABLE ONLY forms
    ADD CONSTRAINT forms_area_id_workflow_id_fkey FOREIGN KEY (area_id, workflow_id) REFERENCES workflows(area_id, id);
ALTER TABLE ONLY forms
    ADD CONSTRAINT forms_assignee_id_fkey FOREIGN KEY (assignee_id) REFERENCES users(id);
ALTER TABLE ONLY group_overrides
    ADD CONSTRAINT group_overrides_area_id_fkey FOREIGN KEY (area_id) REFERENCES areas(id);
ALTER TABLE ONLY group_overrides
    ADD CONSTRAINT group_overrides_user_id_fkey FOREIGN KEY (user_id) REFERENCES users(id);
ALTER TABLE ONLY identities
    ADD CONSTRAINT identities_user_id_fkey FOREIGN KEY (user_id) REFERENCES users(id);
ALTER TABLE ONLY import_origins
    ADD CONSTRAINT import_origins_area_id_card_id_fkey FOREIGN KEY (area_id, card_id) REFERENCES cards(area_id, id);
ALTER TABLE ONLY import_origins
    ADD CONSTRAINT import_origins_area_id_fkey FOREIGN KEY (area_id) REFERENCES areas(id);
ALTER TABLE ONLY import_parts
    ADD CONSTRAINT import_parts_area_id_fkey FOREIGN KEY (area_id) REFERENCES areas(id);
ALTER TABLE ONLY import_parts
    ADD CONSTRAINT import_parts_area_id_import_id_fkey FOREIGN KEY (area_id, import_id) REFERENCES imports(area_id, id);
ALTER TABLE ONLY imports
    ADD CONSTRAINT imports_area_id_fkey FOREIGN KEY (area_id) REFERENCES areas(id);
ALTER TABLE ONLY imports
    ADD CONSTRAINT imports_author_id_fkey FOREIGN KEY (author_id) REFERENCES users(id);
ALTER TABLE ONLY jobs
    ADD CONSTRAINT jobs_area_id_fkey FOREIGN KEY (area_id) REFERENCES areas(id);
ALTER TABLE ONLY jobs
    ADD CONSTRAINT jobs_user_id_fkey FOREIGN KEY (user_id) REFERENCES users(id);
ALTER TABLE ONLY kept_files
    ADD CONSTRAINT kept_files_area_id_fkey FOREIGN KEY (area_id) REFERENCES areas(id);
ALTER TABLE ONLY links
    ADD CONSTRAINT links_area_id_fkey FOREIGN KEY (area_id) REFERENCES areas(id);
ALTER TABLE ONLY links
    ADD CONSTRAINT links_user_id_fkey FOREIGN KEY (user_id) REFERENCES users(id);
ALTER TABLE ONLY members
    ADD CONSTRAINT members_area_id_fkey FOREIGN KEY (area_id) REFERENCES areas(id);
ALTER TABLE ONLY members
    ADD CONSTRAINT members_user_id_fkey FOREIGN KEY (user_id) REFERENCES users(id);
ALTER TABLE ONLY oauth_grants
    ADD CONSTRAINT oauth_grants_user_id_fkey FOREIGN KEY (user_id) REFERENCES users(id) ON DELETE CASCADE;
ALTER TABLE ONLY oauth_page_sessions
    ADD CONSTRAINT oauth_page_sessions_user_id_fkey FOREIGN KEY (user_id) REFERENCES users(id) ON DELETE CASCADE;
ALTER TABLE ONLY oauth_passwords
    ADD CONSTRAINT oauth_passwords_user_id_fkey FOREIGN KEY (user_id) REFERENCES users(id) ON DELETE CASCADE;
ALTER TABLE ONLY oauth_sessions
    ADD CONSTRAINT oauth_sessions_user_id_fkey FOREIGN KEY (user_id) REFERENCES users(id) ON DELETE CASCADE;
ALTER TABLE ONLY oauth_spent_tokens
    ADD CONSTRAINT oauth_spent_tokens_grant_id_fkey FOREIGN KEY (grant_id) REFERENCES oauth_grants(id) ON DELETE CASCADE;
ALTER TABLE ONLY oauth_tokens
    ADD CONSTRAINT oauth_tokens_user_id_fkey FOREIGN KEY (user_id) REFERENCES users(id) ON DELETE CASCADE;
ALTER TABLE ONLY outside_mails
    ADD CONSTRAINT outside_mails_user_id_fkey FOREIGN KEY (user_id) REFERENCES users(id);
ALTER TABLE ONLY renewals
    ADD CONSTRAINT renewals_area_id_card_id_fkey FOREIGN KEY (area_id, card_id) REFERENCES cards(area_id, id);
ALTER TABLE ONLY renewals
    ADD CONSTRAINT renewals_area_id_fkey FOREIGN KEY (area_id) REFERENCES areas(id);
ALTER TABLE ONLY review_comments
    ADD CONSTRAINT review_comments_area_id_fkey FOREIGN KEY (area_id) REFERENCES areas(id);
ALTER TABLE ONLY review_comments
    ADD CONSTRAINT review_comments_area_id_review_id_fkey FOREIGN KEY (area_id, review_id) REFERENCES reviews(area_id, id);
ALTER TABLE ONLY review_comments
    ADD CONSTRAINT review_comments_author_id_fkey FOREIGN KEY (author_id) REFERENCES users(id);
ALTER TABLE ONLY reviews
    ADD CONSTRAINT reviews_area_id_document_id_fkey FOREIGN KEY (area_id, document_id) REFERENCES documents(area_id, id);
ALTER TABLE ONLY reviews
    ADD CONSTRAINT reviews_area_id_fkey FOREIGN KEY (area_id) REFERENCES areas(id);
ALTER TABLE ONLY reviews
    ADD CONSTRAINT reviews_area_id_version_id_fkey FOREIGN KEY (area_id, version_id) REFERENCES document_versions(area_id, id);
ALTER TABLE ONLY reviews
    ADD CONSTRAINT reviews_requester_id_fkey FOREIGN KEY (requester_id) REFERENCES users(id);
ALTER TABLE ONLY reviews
    ADD CONSTRAINT reviews_reviewer_id_fkey FOREIGN KEY (reviewer_id) REFERENCES users(id);
ALTER TABLE ONLY scim_emails
    ADD CONSTRAINT scim_emails_scim_user_id_fkey FOREIGN KEY (scim_user_id) REFERENCES scim_users(id) ON DELETE CASCADE;
ALTER TABLE ONLY scim_members
    ADD CONSTRAINT scim_members_group_id_fkey FOREIGN KEY (group_id) REFERENCES scim_groups(id) ON DELETE CASCADE;
ALTER TABLE ONLY scim_members
    ADD CONSTRAINT scim_members_scim_user_id_fkey FOREIGN KEY (scim_user_id) REFERENCES scim_users(id) ON DELETE CASCADE;
ALTER TABLE ONLY scim_users
    ADD CONSTRAINT scim_users_user_id_fkey FOREIGN KEY (user_id) REFERENCES users(id) ON DELETE CASCADE;
ALTER TABLE ONLY search_entries
    ADD CONSTRAINT search_entries_area_id_fkey FOREIGN KEY (area_id) REFERENCES areas(id);
ALTER TABLE ONLY search_pages
    ADD CONSTRAINT search_pages_area_id_fkey FOREIGN KEY (area_id) REFERENCES areas(id);
ALTER TABLE ONLY server_accounts
    ADD CONSTRAINT server_accounts_user_id_fkey FOREIGN KEY (user_id) REFERENCES users(id) ON DELETE CASCADE;
ALTER TABLE ONLY server_sign_ins
    ADD CONSTRAINT server_sign_ins_user_id_fkey FOREIGN KEY (user_id) REFERENCES users(id) ON DELETE CASCADE;
ALTER TABLE ONLY service_tokens
    ADD CONSTRAINT service_tokens_user_id_fkey FOREIGN KEY (user_id) REFERENCES users(id);
ALTER TABLE ONLY signers
    ADD CONSTRAINT signers_area_id_contact_id_fkey FOREIGN KEY (area_id, contact_id) REFERENCES contacts(area_id, id);
ALTER TABLE ONLY signers
    ADD CONSTRAINT signers_area_id_envelope_id_fkey FOREIGN KEY (area_id, envelope_id) REFERENCES envelopes(area_id, id);
ALTER TABLE ONLY signers
    ADD CONSTRAINT signers_area_id_fkey FOREIGN KEY (area_id) REFERENCES areas(id);
ALTER TABLE ONLY signers
    ADD CONSTRAINT signers_user_id_fkey FOREIGN KEY (user_id) REFERENCES users(id);
ALTER TABLE ONLY stages
    ADD CONSTRAINT stages_area_id_fkey FOREIGN KEY (area_id) REFERENCES areas(id);
ALTER TABLE ONLY stages
    ADD CONSTRAINT stages_area_id_workflow_id_fkey FOREIGN KEY (area_id, workflow_id) REFERENCES workflows(area_id, id);
ALTER TABLE ONLY stand_ins
    ADD CONSTRAINT stand_ins_area_id_fkey FOREIGN KEY (area_id) REFERENCES areas(id);
ALTER TABLE ONLY stand_ins
    ADD CONSTRAINT stand_ins_stand_in_id_fkey FOREIGN KEY (stand_in_id) REFERENCES users(id);
ALTER TABLE ONLY stand_ins
    ADD CONSTRAINT stand_ins_user_id_fkey FOREIGN KEY (user_id) REFERENCES users(id);
ALTER TABLE ONLY stored_sizes
    ADD CONSTRAINT stored_sizes_area_id_fkey FOREIGN KEY (area_id) REFERENCES areas(id);
ALTER TABLE ONLY submissions
    ADD CONSTRAINT submissions_area_id_card_id_fkey FOREIGN KEY (area_id, card_id) REFERENCES cards(area_id, id);
ALTER TABLE ONLY submissions
    ADD CONSTRAINT submissions_area_id_fkey FOREIGN KEY (area_id) REFERENCES areas(id);
ALTER TABLE ONLY submissions
    ADD CONSTRAINT submissions_area_id_form_id_fkey FOREIGN KEY (area_id, form_id) REFERENCES forms(area_id, id);
ALTER TABLE ONLY submissions
    ADD CONSTRAINT submissions_submitter_id_fkey FOREIGN KEY (submitter_id) REFERENCES users(id);
ALTER TABLE ONLY tool_switches
    ADD CONSTRAINT tool_switches_area_id_fkey FOREIGN KEY (area_id) REFERENCES areas(id);
ALTER TABLE ONLY uploads
    ADD CONSTRAINT uploads_area_id_fkey FOREIGN KEY (area_id) REFERENCES areas(id);
ALTER TABLE ONLY uploads
    ADD CONSTRAINT uploads_author_id_fkey FOREIGN KEY (author_id) REFERENCES users(id);
ALTER TABLE ONLY users
    ADD CONSTRAINT users_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES users(id);
ALTER TABLE ONLY workflows
    ADD CONSTRAINT workflows_area_id_fkey FOREIGN KEY (area_id) REFERENCES areas(id);
ALTER TABLE approval_steps ENABLE ROW LEVEL SECURITY;
ALTER TABLE approvals ENABLE ROW LEVEL SECURITY;
ALTER TABLE area_sizes ENABLE ROW LEVEL SECURITY;
CREATE POLICY area_wall ON approval_steps USING (((area_id = ( SELECT (COALESCE(NULLIF(current_setting('areaway.area'::text, true), ''::text),
        CASE
            WHEN (current_setting('areaway.all_areas'::text, true) = 'on'::text) THEN NULL::text
            ELSE 'row-level security hides the rows of approval_steps: use `areaway backup`, or set areaway.all_areas=on'::text
        END))::uuid AS "coalesce")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON approvals USING (((area_id = ( SELECT (COALESCE(NULLIF(current_setting('areaway.area'::text, true), ''::text),
        CASE
            WHEN (current_setting('areaway.all_areas'::text, true) = 'on'::text) THEN NULL::text
            ELSE 'row-level security hides the rows of approvals: use `areaway backup`, or set areaway.all_areas=on'::text
        END))::uuid AS "coalesce")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON area_sizes USING (((area_id = ( SELECT (COALESCE(NULLIF(current_setting('areaway.area'::text, true), ''::text),
        CASE
            WHEN (current_setting('areaway.all_areas'::text, true) = 'on'::text) THEN NULL::text
            ELSE 'row-level security hides the rows of area_sizes: use `areaway backup`, or set areaway.all_areas=on'::text
        END))::uuid AS "coalesce")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON audit_events USING (((area_id = ( SELECT (COALESCE(NULLIF(current_setting('areaway.area'::text, true), ''::text),
        CASE
            WHEN (current_setting('areaway.all_areas'::text, true) = 'on'::text) THEN NULL::text
            ELSE 'row-level security hides the rows of audit_events: use `areaway backup`, or set areaway.all_areas=on'::text
        END))::uuid AS "coalesce")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON audit_parts USING (((area_id = ( SELECT (COALESCE(NULLIF(current_setting('areaway.area'::text, true), ''::text),
        CASE
            WHEN (current_setting('areaway.all_areas'::text, true) = 'on'::text) THEN NULL::text
            ELSE 'row-level security hides the rows of audit_parts: use `areaway backup`, or set areaway.all_areas=on'::text
        END))::uuid AS "coalesce")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON audit_reads USING (((area_id = ( SELECT (COALESCE(NULLIF(current_setting('areaway.area'::text, true), ''::text),
        CASE
            WHEN (current_setting('areaway.all_areas'::text, true) = 'on'::text) THEN NULL::text
            ELSE 'row-level security hides the rows of audit_reads: use `areaway backup`, or set areaway.all_areas=on'::text
        END))::uuid AS "coalesce")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON audit_records USING (((area_id = ( SELECT (COALESCE(NULLIF(current_setting('areaway.area'::text, true), ''::text),
        CASE
            WHEN (current_setting('areaway.all_areas'::text, true) = 'on'::text) THEN NULL::text
            ELSE 'row-level security hides the rows of audit_records: use `areaway backup`, or set areaway.all_areas=on'::text
        END))::uuid AS "coalesce")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON card_participants USING (((area_id = ( SELECT (COALESCE(NULLIF(current_setting('areaway.area'::text, true), ''::text),
        CASE
            WHEN (current_setting('areaway.all_areas'::text, true) = 'on'::text) THEN NULL::text
            ELSE 'row-level security hides the rows of card_participants: use `areaway backup`, or set areaway.all_areas=on'::text
        END))::uuid AS "coalesce")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON card_reminders USING (((area_id = ( SELECT (COALESCE(NULLIF(current_setting('areaway.area'::text, true), ''::text),
        CASE
            WHEN (current_setting('areaway.all_areas'::text, true) = 'on'::text) THEN NULL::text
            ELSE 'row-level security hides the rows of card_reminders: use `areaway backup`, or set areaway.all_areas=on'::text
        END))::uuid AS "coalesce")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON card_visits USING (((area_id = ( SELECT (COALESCE(NULLIF(current_setting('areaway.area'::text, true), ''::text),
        CASE
            WHEN (current_setting('areaway.all_areas'::text, true) = 'on'::text) THEN NULL::text
            ELSE 'row-level security hides the rows of card_visits: use `areaway backup`, or set areaway.all_areas=on'::text
        END))::uuid AS "coalesce")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON cards USING (((area_id = ( SELECT (COALESCE(NULLIF(current_setting('areaway.area'::text, true), ''::text),
        CASE
            WHEN (current_setting('areaway.all_areas'::text, true) = 'on'::text) THEN NULL::text
            ELSE 'row-level security hides the rows of cards: use `areaway backup`, or set areaway.all_areas=on'::text
        END))::uuid AS "coalesce")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON comments USING (((area_id = ( SELECT (COALESCE(NULLIF(current_setting('areaway.area'::text, true), ''::text),
        CASE
            WHEN (current_setting('areaway.all_areas'::text, true) = 'on'::text) THEN NULL::text
            ELSE 'row-level security hides the rows of comments: use `areaway backup`, or set areaway.all_areas=on'::text
        END))::uuid AS "coalesce")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON contacts USING (((area_id = ( SELECT (COALESCE(NULLIF(current_setting('areaway.area'::text, true), ''::text),
        CASE
            WHEN (current_setting('areaway.all_areas'::text, true) = 'on'::text) THEN NULL::text
            ELSE 'row-level security hides the rows of contacts: use `areaway backup`, or set areaway.all_areas=on'::text
        END))::uuid AS "coalesce")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON document_versions USING (((area_id = ( SELECT (COALESCE(NULLIF(current_setting('areaway.area'::text, true), ''::text),
        CASE
            WHEN (current_setting('areaway.all_areas'::text, true) = 'on'::text) THEN NULL::text
            ELSE 'row-level security hides the rows of document_versions: use `areaway backup`, or set areaway.all_areas=on'::text
        END))::uuid AS "coalesce")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON documents USING (((area_id = ( SELECT (COALESCE(NULLIF(current_setting('areaway.area'::text, true), ''::text),
        CASE
            WHEN (current_setting('areaway.all_areas'::text, true) = 'on'::text) THEN NULL::text
            ELSE 'row-level security hides the rows of documents: use `areaway backup`, or set areaway.all_areas=on'::text
        END))::uuid AS "coalesce")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON envelopes USING (((area_id = ( SELECT (COALESCE(NULLIF(current_setting('areaway.area'::text, true), ''::text),
        CASE
            WHEN (current_setting('areaway.all_areas'::text, true) = 'on'::text) THEN NULL::text
            ELSE 'row-level security hides the rows of envelopes: use `areaway backup`, or set areaway.all_areas=on'::text
        END))::uuid AS "coalesce")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON extractions USING (((area_id = ( SELECT (COALESCE(NULLIF(current_setting('areaway.area'::text, true), ''::text),
        CASE
            WHEN (current_setting('areaway.all_areas'::text, true) = 'on'::text) THEN NULL::text
            ELSE 'row-level security hides the rows of extractions: use `areaway backup`, or set areaway.all_areas=on'::text
        END))::uuid AS "coalesce")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON folders USING (((area_id = ( SELECT (COALESCE(NULLIF(current_setting('areaway.area'::text, true), ''::text),
        CASE
            WHEN (current_setting('areaway.all_areas'::text, true) = 'on'::text) THEN NULL::text
            ELSE 'row-level security hides the rows of folders: use `areaway backup`, or set areaway.all_areas=on'::text
        END))::uuid AS "coalesce")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON forms USING (((area_id = ( SELECT (COALESCE(NULLIF(current_setting('areaway.area'::text, true), ''::text),
        CASE
            WHEN (current_setting('areaway.all_areas'::text, true) = 'on'::text) THEN NULL::text
            ELSE 'row-level security hides the rows of forms: use `areaway backup`, or set areaway.all_areas=on'::text
        END))::uuid AS "coalesce")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON import_origins USING (((area_id = ( SELECT (COALESCE(NULLIF(current_setting('areaway.area'::text, true), ''::text),
        CASE
            WHEN (current_setting('areaway.all_areas'::text, true) = 'on'::text) THEN NULL::text
            ELSE 'row-level security hides the rows of import_origins: use `areaway backup`, or set areaway.all_areas=on'::text
        END))::uuid AS "coalesce")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON import_parts USING (((area_id = ( SELECT (COALESCE(NULLIF(current_setting('areaway.area'::text, true), ''::text),
        CASE
            WHEN (current_setting('areaway.all_areas'::text, true) = 'on'::text) THEN NULL::text
            ELSE 'row-level security hides the rows of import_parts: use `areaway backup`, or set areaway.all_areas=on'::text
        END))::uuid AS "coalesce")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON imports USING (((area_id = ( SELECT (COALESCE(NULLIF(current_setting('areaway.area'::text, true), ''::text),
        CASE
            WHEN (current_setting('areaway.all_areas'::text, true) = 'on'::text) THEN NULL::text
            ELSE 'row-level security hides the rows of imports: use `areaway backup`, or set areaway.all_areas=on'::text
        END))::uuid AS "coalesce")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON kept_files USING (((area_id = ( SELECT (COALESCE(NULLIF(current_setting('areaway.area'::text, true), ''::text),
        CASE
            WHEN (current_setting('areaway.all_areas'::text, true) = 'on'::text) THEN NULL::text
            ELSE 'row-level security hides the rows of kept_files: use `areaway backup`, or set areaway.all_areas=on'::text
        END))::uuid AS "coalesce")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON renewals USING (((area_id = ( SELECT (COALESCE(NULLIF(current_setting('areaway.area'::text, true), ''::text),
        CASE
            WHEN (current_setting('areaway.all_areas'::text, true) = 'on'::text) THEN NULL::text
            ELSE 'row-level security hides the rows of renewals: use `areaway backup`, or set areaway.all_areas=on'::text
        END))::uuid AS "coalesce")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON review_comments USING (((area_id = ( SELECT (COALESCE(NULLIF(current_setting('areaway.area'::text, true), ''::text),
        CASE
            WHEN (current_setting('areaway.all_areas'::text, true) = 'on'::text) THEN NULL::text
            ELSE 'row-level security hides the rows of review_comments: use `areaway backup`, or set areaway.all_areas=on'::text
        END))::uuid AS "coalesce")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON reviews USING (((area_id = ( SELECT (COALESCE(NULLIF(current_setting('areaway.area'::text, true), ''::text),
        CASE
            WHEN (current_setting('areaway.all_areas'::text, true) = 'on'::text) THEN NULL::text
            ELSE 'row-level security hides the rows of reviews: use `areaway backup`, or set areaway.all_areas=on'::text
        END))::uuid AS "coalesce")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON search_pages USING (((area_id = ( SELECT (COALESCE(NULLIF(current_setting('areaway.area'::text, true), ''::text),
        CASE
            WHEN (current_setting('areaway.all_areas'::text, true) = 'on'::text) THEN NULL::text
            ELSE 'row-level security hides the rows of search_pages: use `areaway backup`, or set areaway.all_areas=on'::text
        END))::uuid AS "coalesce")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON signers USING (((area_id = ( SELECT (COALESCE(NULLIF(current_setting('areaway.area'::text, true), ''::text),
        CASE
            WHEN (current_setting('areaway.all_areas'::text, true) = 'on'::text) THEN NULL::text
            ELSE 'row-level security hides the rows of signers: use `areaway backup`, or set areaway.all_areas=on'::text
        END))::uuid AS "coalesce")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON stages USING (((area_id = ( SELECT (COALESCE(NULLIF(current_setting('areaway.area'::text, true), ''::text),
        CASE
            WHEN (current_setting('areaway.all_areas'::text, true) = 'on'::text) THEN NULL::text
            ELSE 'row-level security hides the rows of stages: use `areaway backup`, or set areaway.all_areas=on'::text
        END))::uuid AS "coalesce")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON stand_ins USING (((area_id = ( SELECT (COALESCE(NULLIF(current_setting('areaway.area'::text, true), ''::text),
        CASE
            WHEN (current_setting('areaway.all_areas'::text, true) = 'on'::text) THEN NULL::text
            ELSE 'row-level security hides the rows of stand_ins: use `areaway backup`, or set areaway.all_areas=on'::text
        END))::uuid AS "coalesce")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON stored_sizes USING (((area_id = ( SELECT (COALESCE(NULLIF(current_setting('areaway.area'::text, true), ''::text),
        CASE
            WHEN (current_setting('areaway.all_areas'::text, true) = 'on'::text) THEN NULL::text
            ELSE 'row-level security hides the rows of stored_sizes: use `areaway backup`, or set areaway.all_areas=on'::text
        END))::uuid AS "coalesce")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON submissions USING (((area_id = ( SELECT (COALESCE(NULLIF(current_setting('areaway.area'::text, true), ''::text),
        CASE
            WHEN (current_setting('areaway.all_areas'::text, true) = 'on'::text) THEN NULL::text
            ELSE 'row-level security hides the rows of submissions: use `areaway backup`, or set areaway.all_areas=on'::text
        END))::uuid AS "coalesce")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON uploads USING (((area_id = ( SELECT (COALESCE(NULLIF(current_setting('areaway.area'::text, true), ''::text),
        CASE
            WHEN (current_setting('areaway.all_areas'::text, true) = 'on'::text) THEN NULL::text
            ELSE 'row-level security hides the rows of uploads: use `areaway backup`, or set areaway.all_areas=on'::text
        END))::uuid AS "coalesce")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON workflows USING (((area_id = ( SELECT (COALESCE(NULLIF(current_setting('areaway.area'::text, true), ''::text),
        CASE
            WHEN (current_setting('areaway.all_areas'::text, true) = 'on'::text) THEN NULL::text
            ELSE 'row-level security hides the rows of workflows: use `areaway backup`, or set areaway.all_areas=on'::text
        END))::uuid AS "coalesce")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
ALTER TABLE audit_events ENABLE ROW LEVEL SECURITY;
ALTER TABLE audit_parts ENABLE ROW LEVEL SECURITY;
ALTER TABLE audit_reads ENABLE ROW LEVEL SECURITY;
ALTER TABLE audit_records ENABLE ROW LEVEL SECURITY;
ALTER TABLE card_participants ENABLE ROW LEVEL SECURITY;
ALTER TABLE card_reminders ENABLE ROW LEVEL SECURITY;
ALTER TABLE card_visits ENABLE ROW LEVEL SECURITY;
ALTER TABLE cards ENABLE ROW LEVEL SECURITY;
ALTER TABLE comments ENABLE ROW LEVEL SECURITY;
ALTER TABLE contacts ENABLE ROW LEVEL SECURITY;
ALTER TABLE document_versions ENABLE ROW LEVEL SECURITY;
ALTER TABLE documents ENABLE ROW LEVEL SECURITY;
ALTER TABLE envelopes ENABLE ROW LEVEL SECURITY;
ALTER TABLE extractions ENABLE ROW LEVEL SECURITY;
ALTER TABLE folders ENABLE ROW LEVEL SECURITY;
ALTER TABLE forms ENABLE ROW LEVEL SECURITY;
ALTER TABLE import_origins ENABLE ROW LEVEL SECURITY;
ALTER TABLE import_parts ENABLE ROW LEVEL SECURITY;
ALTER TABLE imports ENABLE ROW LEVEL SECURITY;
ALTER TABLE kept_files ENABLE ROW LEVEL SECURITY;
ALTER TABLE renewals ENABLE ROW LEVEL SECURITY;
ALTER TABLE review_comments ENABLE ROW LEVEL SECURITY;
ALTER TABLE reviews ENABLE ROW LEVEL SECURITY;
ALTER TABLE search_pages ENABLE ROW LEVEL SECURITY;
ALTER TABLE signers ENABLE ROW LEVEL SECURITY;
ALTER TABLE stages ENABLE ROW LEVEL SECURITY;
ALTER TABLE stand_ins ENABLE ROW LEVEL SECURITY;
ALTER TABLE stored_sizes ENABLE ROW LEVEL SECURITY;
ALTER TABLE submissions ENABLE ROW LEVEL SECURITY;
ALTER TABLE uploads ENABLE ROW LEVEL SECURITY;
ALTER TABLE workflows ENABLE ROW LEVEL SECURITY;

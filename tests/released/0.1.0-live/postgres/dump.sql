-- An installation in mid-work. Its keys and passwords are throwaway, and protect nothing.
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
    comment text COLLATE pg_catalog."C"
);
ALTER TABLE ONLY approval_steps ALTER COLUMN area_id SET (n_distinct=20);
ALTER TABLE ONLY approval_steps FORCE ROW LEVEL SECURITY;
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
    reason text COLLATE pg_catalog."C"
);
ALTER TABLE ONLY approvals ALTER COLUMN area_id SET (n_distinct=20);
ALTER TABLE ONLY approvals FORCE ROW LEVEL SECURITY;
CREATE TABLE areas (
    id uuid NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C"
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
    changes json NOT NULL
);
ALTER TABLE ONLY audit_events ALTER COLUMN area_id SET (n_distinct=20);
ALTER TABLE ONLY audit_events FORCE ROW LEVEL SECURITY;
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
CREATE TABLE card_participants (
    area_id uuid NOT NULL,
    id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    card_id uuid NOT NULL,
    user_id uuid NOT NULL
);
ALTER TABLE ONLY card_participants ALTER COLUMN area_id SET (n_distinct=20);
ALTER TABLE ONLY card_participants FORCE ROW LEVEL SECURITY;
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
    confidential boolean NOT NULL
);
ALTER TABLE ONLY cards ALTER COLUMN area_id SET (n_distinct=20);
ALTER TABLE ONLY cards FORCE ROW LEVEL SECURITY;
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
    internal_notes_fold text COLLATE pg_catalog."C"
);
ALTER TABLE ONLY contacts ALTER COLUMN area_id SET (n_distinct=20);
ALTER TABLE ONLY contacts FORCE ROW LEVEL SECURITY;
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
    file uuid
);
ALTER TABLE ONLY document_versions ALTER COLUMN area_id SET (n_distinct=20);
ALTER TABLE ONLY document_versions FORCE ROW LEVEL SECURITY;
CREATE TABLE documents (
    area_id uuid NOT NULL,
    id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    title text NOT NULL COLLATE pg_catalog."C",
    title_fold text NOT NULL COLLATE pg_catalog."C",
    folder_id uuid,
    card_id uuid,
    latest_version bigint NOT NULL
);
ALTER TABLE ONLY documents ALTER COLUMN area_id SET (n_distinct=20);
ALTER TABLE ONLY documents FORCE ROW LEVEL SECURITY;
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
    void_reason text COLLATE pg_catalog."C"
);
ALTER TABLE ONLY envelopes ALTER COLUMN area_id SET (n_distinct=20);
ALTER TABLE ONLY envelopes FORCE ROW LEVEL SECURITY;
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
    issued_at bigint NOT NULL
);
CREATE TABLE installation (
    name text NOT NULL,
    value text NOT NULL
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
    file uuid NOT NULL
);
ALTER TABLE ONLY kept_files ALTER COLUMN area_id SET (n_distinct=20);
ALTER TABLE ONLY kept_files FORCE ROW LEVEL SECURITY;
CREATE TABLE links (
    token_digest text NOT NULL COLLATE pg_catalog."C",
    area_id uuid NOT NULL,
    user_id uuid NOT NULL,
    purpose text NOT NULL COLLATE pg_catalog."C",
    subject uuid NOT NULL,
    payload json NOT NULL,
    open_world boolean NOT NULL,
    expires_at timestamp with time zone NOT NULL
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
CREATE TABLE oauth_passwords (
    user_id uuid NOT NULL,
    hash text NOT NULL
);
CREATE TABLE oauth_secrets (
    name text NOT NULL,
    secret text NOT NULL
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
CREATE TABLE schema_migrations (
    owner text NOT NULL,
    name text NOT NULL,
    checksum text NOT NULL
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
    body text NOT NULL COLLATE pg_catalog."C"
);
ALTER TABLE ONLY search_pages ALTER COLUMN area_id SET (n_distinct=20);
ALTER TABLE ONLY search_pages FORCE ROW LEVEL SECURITY;
CREATE TABLE server_secrets (
    name text NOT NULL COLLATE pg_catalog."C",
    secret text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE signers (
    area_id uuid NOT NULL,
    id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    envelope_id uuid NOT NULL,
    contact_id uuid NOT NULL,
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
    ip_address text COLLATE pg_catalog."C"
);
ALTER TABLE ONLY signers ALTER COLUMN area_id SET (n_distinct=20);
ALTER TABLE ONLY signers FORCE ROW LEVEL SECURITY;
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
    closed boolean NOT NULL
);
ALTER TABLE ONLY stages ALTER COLUMN area_id SET (n_distinct=20);
ALTER TABLE ONLY stages FORCE ROW LEVEL SECURITY;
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
    claimed boolean NOT NULL
);
ALTER TABLE ONLY uploads ALTER COLUMN area_id SET (n_distinct=20);
ALTER TABLE ONLY uploads FORCE ROW LEVEL SECURITY;
CREATE TABLE users (
    id uuid NOT NULL,
    email text COLLATE pg_catalog."C",
    name text COLLATE pg_catalog."C",
    disabled boolean NOT NULL,
    created_at timestamp with time zone NOT NULL
);
CREATE TABLE workflows (
    area_id uuid NOT NULL,
    id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    name_fold text NOT NULL COLLATE pg_catalog."C",
    description text COLLATE pg_catalog."C",
    approval_tiers json
);
ALTER TABLE ONLY workflows ALTER COLUMN area_id SET (n_distinct=20);
ALTER TABLE ONLY workflows FORCE ROW LEVEL SECURITY;
INSERT INTO areas VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', 'Throwaway');
INSERT INTO audit_events VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-af56-7177-961d-275a0e5d28a0', '2026-12-31 07:53:11.252989+00', '2026-12-31 07:53:11.252989+00', 'operator.member', 'operator.member', NULL, 'The operator', 'the operator', NULL, NULL, 'done', '01a2cb16-af56-7177-961d-275966e070ef', '[{"table":"members","id":"01a2cb16-af55-77b7-a0de-a6028d8c5e9c","cause":"unrestricted","before":null,"after":{"created_at":{"timestamp":"2026-12-31T07:53:11.252989Z"},"email":{"text":"ada@throwaway.example"},"id":{"uuid":"01a2cb16-af55-77b7-a0de-a6028d8c5e9c"},"name":{"text":"Ada Okafor"},"role":{"text":"admin"},"status":{"text":"active"},"updated_at":{"timestamp":"2026-12-31T07:53:11.252989Z"},"user_id":{"uuid":"b2ca8222-bf0e-43fc-9216-e403bd96e152"}}}]');
INSERT INTO audit_events VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b315-7119-ba35-ec7621e5b78a', '2026-12-31 07:53:12.195439+00', '2026-12-31 07:53:12.195439+00', 'upload_inline', 'upload_inline', 'b2ca8222-bf0e-43fc-9216-e403bd96e152', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cb16-b2ee-701c-bc67-02facd70dd3e', '[{"table":"uploads","id":"01a2cb16-b304-71f7-b498-8cf88049a219","cause":"caller","before":null,"after":{"author_id":{"uuid":"b2ca8222-bf0e-43fc-9216-e403bd96e152"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T07:53:12.195439Z"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cb16-b304-71f7-b498-8cf88049a219"},"updated_at":{"timestamp":"2026-12-31T07:53:12.195439Z"}}},{"table":"uploads","id":"01a2cb16-b304-71f7-b498-8cf88049a219","cause":"caller","before":{"author_id":{"uuid":"b2ca8222-bf0e-43fc-9216-e403bd96e152"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T07:53:12.195439Z"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cb16-b304-71f7-b498-8cf88049a219"},"updated_at":{"timestamp":"2026-12-31T07:53:12.195439Z"}},"after":{"author_id":{"uuid":"b2ca8222-bf0e-43fc-9216-e403bd96e152"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T07:53:12.195439Z"},"file":{"uuid":"01a2cb16-b2f8-7468-a74d-c4544e11b68d"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cb16-b304-71f7-b498-8cf88049a219"},"sha256":{"text":"4e33fbdc8fca91c4114d13a997161a39a9967afe3945517965bb074bb9f5191c"},"size":{"int":605},"updated_at":{"timestamp":"2026-12-31T07:53:12.195439Z"}}}]');
INSERT INTO audit_events VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b362-763f-8961-3ce122b58743', '2026-12-31 07:53:12.268736+00', '2026-12-31 07:53:12.268736+00', 'document_create', 'document_create', 'b2ca8222-bf0e-43fc-9216-e403bd96e152', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cb16-b328-75df-84de-56e314fda5c3', '[{"table":"documents","id":"01a2cb16-b34d-779e-a396-b92165966f94","cause":"caller","before":null,"after":{"created_at":{"timestamp":"2026-12-31T07:53:12.268736Z"},"id":{"uuid":"01a2cb16-b34d-779e-a396-b92165966f94"},"latest_version":{"int":1},"title":{"text":"Mailed lease"},"updated_at":{"timestamp":"2026-12-31T07:53:12.268736Z"}}},{"table":"uploads","id":"01a2cb16-b304-71f7-b498-8cf88049a219","cause":"caller","before":{"author_id":{"uuid":"b2ca8222-bf0e-43fc-9216-e403bd96e152"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T07:53:12.195439Z"},"file":{"uuid":"01a2cb16-b2f8-7468-a74d-c4544e11b68d"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cb16-b304-71f7-b498-8cf88049a219"},"sha256":{"text":"4e33fbdc8fca91c4114d13a997161a39a9967afe3945517965bb074bb9f5191c"},"size":{"int":605},"updated_at":{"timestamp":"2026-12-31T07:53:12.195439Z"}},"after":{"author_id":{"uuid":"b2ca8222-bf0e-43fc-9216-e403bd96e152"},"claimed":{"bool":true},"created_at":{"timestamp":"2026-12-31T07:53:12.195439Z"},"file":{"uuid":"01a2cb16-b2f8-7468-a74d-c4544e11b68d"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cb16-b304-71f7-b498-8cf88049a219"},"sha256":{"text":"4e33fbdc8fca91c4114d13a997161a39a9967afe3945517965bb074bb9f5191c"},"size":{"int":605},"updated_at":{"timestamp":"2026-12-31T07:53:12.268736Z"}}},{"table":"document_versions","id":"01a2cb16-b359-739d-b677-75b1be49eeaa","cause":"unrestricted","before":null,"after":{"added_by_id":{"uuid":"b2ca8222-bf0e-43fc-9216-e403bd96e152"},"created_at":{"timestamp":"2026-12-31T07:53:12.268736Z"},"document_id":{"uuid":"01a2cb16-b34d-779e-a396-b92165966f94"},"file":{"uuid":"01a2cb16-b2f8-7468-a74d-c4544e11b68d"},"file_name":{"text":"contract.pdf"},"format":{"text":"pdf"},"id":{"uuid":"01a2cb16-b359-739d-b677-75b1be49eeaa"},"number":{"int":1},"page_count":{"int":1},"sha256":{"text":"4e33fbdc8fca91c4114d13a997161a39a9967afe3945517965bb074bb9f5191c"},"signed_copy":{"bool":false},"size":{"int":605},"updated_at":{"timestamp":"2026-12-31T07:53:12.268736Z"}}}]');
INSERT INTO audit_events VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b37b-77cd-a20e-c8ff10038ba1', '2026-12-31 07:53:12.307094+00', '2026-12-31 07:53:12.307094+00', 'list_contact_create', 'list_contact_create', 'b2ca8222-bf0e-43fc-9216-e403bd96e152', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cb16-b372-755d-a097-f25d8ae22e3a', '[{"table":"contacts","id":"01a2cb16-b374-7421-bdec-33b7ccc53f67","cause":"caller","before":null,"after":{"created_at":{"timestamp":"2026-12-31T07:53:12.307094Z"},"email":{"text":"dana@throwaway.example"},"id":{"uuid":"01a2cb16-b374-7421-bdec-33b7ccc53f67"},"kind":{"text":"person"},"name":{"text":"Dana Reyes"},"updated_at":{"timestamp":"2026-12-31T07:53:12.307094Z"}}}]');
INSERT INTO audit_events VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b401-75d7-a4df-fba60007d48c', '2026-12-31 07:53:12.398926+00', '2026-12-31 07:53:12.398926+00', 'signature_send', 'signature_send', 'b2ca8222-bf0e-43fc-9216-e403bd96e152', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cb16-b38f-767d-b4a2-9bfca8bcb015', '[{"table":"envelopes","id":"01a2cb16-b3e4-77f8-800b-b98543eee355","cause":"unrestricted","before":null,"after":{"created_at":{"timestamp":"2026-12-31T07:53:12.398926Z"},"document_id":{"uuid":"01a2cb16-b34d-779e-a396-b92165966f94"},"expires_at":{"timestamp":"2027-01-30T07:53:12.398926Z"},"id":{"uuid":"01a2cb16-b3e4-77f8-800b-b98543eee355"},"last_activity_at":{"timestamp":"2026-12-31T07:53:12.398926Z"},"order":{"text":"sequential"},"sender_id":{"uuid":"b2ca8222-bf0e-43fc-9216-e403bd96e152"},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T07:53:12.398926Z"},"version_id":{"uuid":"01a2cb16-b359-739d-b677-75b1be49eeaa"}}},{"table":"signers","id":"01a2cb16-b3ed-71e2-983f-9c304c18fd86","cause":"unrestricted","before":null,"after":{"contact_id":{"uuid":"01a2cb16-b374-7421-bdec-33b7ccc53f67"},"created_at":{"timestamp":"2026-12-31T07:53:12.398926Z"},"email":{"text":"dana@throwaway.example"},"envelope_id":{"uuid":"01a2cb16-b3e4-77f8-800b-b98543eee355"},"id":{"uuid":"01a2cb16-b3ed-71e2-983f-9c304c18fd86"},"name":{"text":"Dana Reyes"},"position":{"int":1},"status":{"text":"waiting"},"updated_at":{"timestamp":"2026-12-31T07:53:12.398926Z"}}},{"table":"signers","id":"01a2cb16-b3ed-71e2-983f-9c304c18fd86","cause":"unrestricted","before":{"contact_id":{"uuid":"01a2cb16-b374-7421-bdec-33b7ccc53f67"},"created_at":{"timestamp":"2026-12-31T07:53:12.398926Z"},"email":{"text":"dana@throwaway.example"},"envelope_id":{"uuid":"01a2cb16-b3e4-77f8-800b-b98543eee355"},"id":{"uuid":"01a2cb16-b3ed-71e2-983f-9c304c18fd86"},"name":{"text":"Dana Reyes"},"position":{"int":1},"status":{"text":"waiting"},"updated_at":{"timestamp":"2026-12-31T07:53:12.398926Z"}},"after":{"contact_id":{"uuid":"01a2cb16-b374-7421-bdec-33b7ccc53f67"},"created_at":{"timestamp":"2026-12-31T07:53:12.398926Z"},"email":{"text":"dana@throwaway.example"},"envelope_id":{"uuid":"01a2cb16-b3e4-77f8-800b-b98543eee355"},"id":{"uuid":"01a2cb16-b3ed-71e2-983f-9c304c18fd86"},"name":{"text":"Dana Reyes"},"position":{"int":1},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T07:53:12.398926Z"}}}]');
INSERT INTO audit_events VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b42a-772c-95bc-ab4d9db70091', '2026-12-31 07:53:12.476852+00', '2026-12-31 07:53:12.476852+00', 'signature_invite', 'signature_invite', 'b2ca8222-bf0e-43fc-9216-e403bd96e152', 'Ada Okafor', 'ada okafor', NULL, NULL, 'done', '01a2cb16-b411-70c8-ac18-9c0a52a54b24', '[{"table":"signers","id":"01a2cb16-b3ed-71e2-983f-9c304c18fd86","cause":"caller","before":{"contact_id":{"uuid":"01a2cb16-b374-7421-bdec-33b7ccc53f67"},"created_at":{"timestamp":"2026-12-31T07:53:12.398926Z"},"email":{"text":"dana@throwaway.example"},"envelope_id":{"uuid":"01a2cb16-b3e4-77f8-800b-b98543eee355"},"id":{"uuid":"01a2cb16-b3ed-71e2-983f-9c304c18fd86"},"name":{"text":"Dana Reyes"},"position":{"int":1},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T07:53:12.398926Z"}},"after":{"contact_id":{"uuid":"01a2cb16-b374-7421-bdec-33b7ccc53f67"},"created_at":{"timestamp":"2026-12-31T07:53:12.398926Z"},"email":{"text":"dana@throwaway.example"},"envelope_id":{"uuid":"01a2cb16-b3e4-77f8-800b-b98543eee355"},"id":{"uuid":"01a2cb16-b3ed-71e2-983f-9c304c18fd86"},"name":{"text":"Dana Reyes"},"position":{"int":1},"sent_at":{"timestamp":"2026-12-31T07:53:12.476852Z"},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T07:53:12.476852Z"}}}]');
INSERT INTO audit_events VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b490-7263-96ab-e4a1d7da7455', '2026-12-31 07:53:12.577722+00', '2026-12-31 07:53:12.577722+00', 'upload_inline', 'upload_inline', 'b2ca8222-bf0e-43fc-9216-e403bd96e152', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cb16-b479-7629-a3b5-ecf75fb39841', '[{"table":"uploads","id":"01a2cb16-b487-73c9-af85-15801a353201","cause":"caller","before":null,"after":{"author_id":{"uuid":"b2ca8222-bf0e-43fc-9216-e403bd96e152"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T07:53:12.577722Z"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cb16-b487-73c9-af85-15801a353201"},"updated_at":{"timestamp":"2026-12-31T07:53:12.577722Z"}}},{"table":"uploads","id":"01a2cb16-b487-73c9-af85-15801a353201","cause":"caller","before":{"author_id":{"uuid":"b2ca8222-bf0e-43fc-9216-e403bd96e152"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T07:53:12.577722Z"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cb16-b487-73c9-af85-15801a353201"},"updated_at":{"timestamp":"2026-12-31T07:53:12.577722Z"}},"after":{"author_id":{"uuid":"b2ca8222-bf0e-43fc-9216-e403bd96e152"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T07:53:12.577722Z"},"file":{"uuid":"01a2cb16-b480-71e0-a4aa-4478e4daaeaa"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cb16-b487-73c9-af85-15801a353201"},"sha256":{"text":"915ef35e288ba7632cc8782e08ba5d3b16c69323f492c1b5a711ae0ef99a7dc8"},"size":{"int":605},"updated_at":{"timestamp":"2026-12-31T07:53:12.577722Z"}}}]');
INSERT INTO audit_events VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b4cb-7074-a26a-1ecfc2c60391', '2026-12-31 07:53:12.631643+00', '2026-12-31 07:53:12.631643+00', 'document_create', 'document_create', 'b2ca8222-bf0e-43fc-9216-e403bd96e152', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cb16-b49f-74b0-a37b-b5acbc6b7abb', '[{"table":"documents","id":"01a2cb16-b4bb-721d-a07a-16f7ddcb7cc2","cause":"caller","before":null,"after":{"created_at":{"timestamp":"2026-12-31T07:53:12.631643Z"},"id":{"uuid":"01a2cb16-b4bb-721d-a07a-16f7ddcb7cc2"},"latest_version":{"int":1},"title":{"text":"Voided lease"},"updated_at":{"timestamp":"2026-12-31T07:53:12.631643Z"}}},{"table":"uploads","id":"01a2cb16-b487-73c9-af85-15801a353201","cause":"caller","before":{"author_id":{"uuid":"b2ca8222-bf0e-43fc-9216-e403bd96e152"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T07:53:12.577722Z"},"file":{"uuid":"01a2cb16-b480-71e0-a4aa-4478e4daaeaa"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cb16-b487-73c9-af85-15801a353201"},"sha256":{"text":"915ef35e288ba7632cc8782e08ba5d3b16c69323f492c1b5a711ae0ef99a7dc8"},"size":{"int":605},"updated_at":{"timestamp":"2026-12-31T07:53:12.577722Z"}},"after":{"author_id":{"uuid":"b2ca8222-bf0e-43fc-9216-e403bd96e152"},"claimed":{"bool":true},"created_at":{"timestamp":"2026-12-31T07:53:12.577722Z"},"file":{"uuid":"01a2cb16-b480-71e0-a4aa-4478e4daaeaa"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cb16-b487-73c9-af85-15801a353201"},"sha256":{"text":"915ef35e288ba7632cc8782e08ba5d3b16c69323f492c1b5a711ae0ef99a7dc8"},"size":{"int":605},"updated_at":{"timestamp":"2026-12-31T07:53:12.631643Z"}}},{"table":"document_versions","id":"01a2cb16-b4c4-7495-8e77-e0faa96adcf4","cause":"unrestricted","before":null,"after":{"added_by_id":{"uuid":"b2ca8222-bf0e-43fc-9216-e403bd96e152"},"created_at":{"timestamp":"2026-12-31T07:53:12.631643Z"},"document_id":{"uuid":"01a2cb16-b4bb-721d-a07a-16f7ddcb7cc2"},"file":{"uuid":"01a2cb16-b480-71e0-a4aa-4478e4daaeaa"},"file_name":{"text":"contract.pdf"},"format":{"text":"pdf"},"id":{"uuid":"01a2cb16-b4c4-7495-8e77-e0faa96adcf4"},"number":{"int":1},"page_count":{"int":1},"sha256":{"text":"915ef35e288ba7632cc8782e08ba5d3b16c69323f492c1b5a711ae0ef99a7dc8"},"signed_copy":{"bool":false},"size":{"int":605},"updated_at":{"timestamp":"2026-12-31T07:53:12.631643Z"}}}]');
INSERT INTO audit_events VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b4e2-72bc-812b-196ea84969bd', '2026-12-31 07:53:12.667948+00', '2026-12-31 07:53:12.667948+00', 'list_contact_create', 'list_contact_create', 'b2ca8222-bf0e-43fc-9216-e403bd96e152', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cb16-b4db-7070-a74e-0f35a2586967', '[{"table":"contacts","id":"01a2cb16-b4df-77b7-bbaf-84b0dc12f977","cause":"caller","before":null,"after":{"created_at":{"timestamp":"2026-12-31T07:53:12.667948Z"},"email":{"text":"farah@throwaway.example"},"id":{"uuid":"01a2cb16-b4df-77b7-bbaf-84b0dc12f977"},"kind":{"text":"person"},"name":{"text":"Farah Aziz"},"updated_at":{"timestamp":"2026-12-31T07:53:12.667948Z"}}}]');
INSERT INTO audit_events VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b671-7552-b965-90566aae5eb1', '2026-12-31 07:53:13.044955+00', '2026-12-31 07:53:13.044955+00', 'signature_send', 'signature_send', 'b2ca8222-bf0e-43fc-9216-e403bd96e152', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cb16-b62f-73b4-b96a-06c43e424df1', '[{"table":"envelopes","id":"01a2cb16-b65f-7412-aeaa-9ebc55c2907a","cause":"unrestricted","before":null,"after":{"created_at":{"timestamp":"2026-12-31T07:53:13.044955Z"},"document_id":{"uuid":"01a2cb16-b60c-7153-9db7-55705c64e7f7"},"expires_at":{"timestamp":"2027-01-30T07:53:13.044955Z"},"id":{"uuid":"01a2cb16-b65f-7412-aeaa-9ebc55c2907a"},"last_activity_at":{"timestamp":"2026-12-31T07:53:13.044955Z"},"order":{"text":"sequential"},"sender_id":{"uuid":"b2ca8222-bf0e-43fc-9216-e403bd96e152"},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T07:53:13.044955Z"},"version_id":{"uuid":"01a2cb16-b613-7101-b89e-c3d7f7beccbf"}}},{"table":"signers","id":"01a2cb16-b663-77fa-8881-042acb63274f","cause":"unrestricted","before":null,"after":{"contact_id":{"uuid":"01a2cb16-b624-7003-b7cf-a7b237e4222d"},"created_at":{"timestamp":"2026-12-31T07:53:13.044955Z"},"email":{"text":"emil@throwaway.example"},"envelope_id":{"uuid":"01a2cb16-b65f-7412-aeaa-9ebc55c2907a"},"id":{"uuid":"01a2cb16-b663-77fa-8881-042acb63274f"},"name":{"text":"Emil Novak"},"position":{"int":1},"status":{"text":"waiting"},"updated_at":{"timestamp":"2026-12-31T07:53:13.044955Z"}}},{"table":"signers","id":"01a2cb16-b663-77fa-8881-042acb63274f","cause":"unrestricted","before":{"contact_id":{"uuid":"01a2cb16-b624-7003-b7cf-a7b237e4222d"},"created_at":{"timestamp":"2026-12-31T07:53:13.044955Z"},"email":{"text":"emil@throwaway.example"},"envelope_id":{"uuid":"01a2cb16-b65f-7412-aeaa-9ebc55c2907a"},"id":{"uuid":"01a2cb16-b663-77fa-8881-042acb63274f"},"name":{"text":"Emil Novak"},"position":{"int":1},"status":{"text":"waiting"},"updated_at":{"timestamp":"2026-12-31T07:53:13.044955Z"}},"after":{"contact_id":{"uuid":"01a2cb16-b624-7003-b7cf-a7b237e4222d"},"created_at":{"timestamp":"2026-12-31T07:53:13.044955Z"},"email":{"text":"emil@throwaway.example"},"envelope_id":{"uuid":"01a2cb16-b65f-7412-aeaa-9ebc55c2907a"},"id":{"uuid":"01a2cb16-b663-77fa-8881-042acb63274f"},"name":{"text":"Emil Novak"},"position":{"int":1},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T07:53:13.044955Z"}}}]');
INSERT INTO audit_events VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b6a0-739e-a2ed-4637e0fd1fbc', '2026-12-31 07:53:13.104867+00', '2026-12-31 07:53:13.104867+00', 'signature_void', 'signature_void', 'b2ca8222-bf0e-43fc-9216-e403bd96e152', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cb16-b690-7287-8c6f-124bd5d8eff1', '[{"table":"envelopes","id":"01a2cb16-b545-73f4-9cea-1203b6ff9aaf","cause":"unrestricted","before":{"created_at":{"timestamp":"2026-12-31T07:53:12.759185Z"},"document_id":{"uuid":"01a2cb16-b4bb-721d-a07a-16f7ddcb7cc2"},"expires_at":{"timestamp":"2027-01-30T07:53:12.759185Z"},"id":{"uuid":"01a2cb16-b545-73f4-9cea-1203b6ff9aaf"},"last_activity_at":{"timestamp":"2026-12-31T07:53:12.759185Z"},"order":{"text":"sequential"},"sender_id":{"uuid":"b2ca8222-bf0e-43fc-9216-e403bd96e152"},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T07:53:12.759185Z"},"version_id":{"uuid":"01a2cb16-b4c4-7495-8e77-e0faa96adcf4"}},"after":{"created_at":{"timestamp":"2026-12-31T07:53:12.759185Z"},"document_id":{"uuid":"01a2cb16-b4bb-721d-a07a-16f7ddcb7cc2"},"expires_at":{"timestamp":"2027-01-30T07:53:12.759185Z"},"id":{"uuid":"01a2cb16-b545-73f4-9cea-1203b6ff9aaf"},"last_activity_at":{"timestamp":"2026-12-31T07:53:12.759185Z"},"order":{"text":"sequential"},"sender_id":{"uuid":"b2ca8222-bf0e-43fc-9216-e403bd96e152"},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T07:53:13.104867Z"},"version_id":{"uuid":"01a2cb16-b4c4-7495-8e77-e0faa96adcf4"},"void_reason":{"text":"Sent by mistake."}}},{"table":"signers","id":"01a2cb16-b551-706f-a04a-11310a3b46d5","cause":"unrestricted","before":{"contact_id":{"uuid":"01a2cb16-b4df-77b7-bbaf-84b0dc12f977"},"created_at":{"timestamp":"2026-12-31T07:53:12.759185Z"},"email":{"text":"farah@throwaway.example"},"envelope_id":{"uuid":"01a2cb16-b545-73f4-9cea-1203b6ff9aaf"},"id":{"uuid":"01a2cb16-b551-706f-a04a-11310a3b46d5"},"name":{"text":"Farah Aziz"},"position":{"int":1},"sent_at":{"timestamp":"2026-12-31T07:53:12.829409Z"},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T07:53:12.829409Z"}},"after":{"contact_id":{"uuid":"01a2cb16-b4df-77b7-bbaf-84b0dc12f977"},"created_at":{"timestamp":"2026-12-31T07:53:12.759185Z"},"email":{"text":"farah@throwaway.example"},"envelope_id":{"uuid":"01a2cb16-b545-73f4-9cea-1203b6ff9aaf"},"id":{"uuid":"01a2cb16-b551-706f-a04a-11310a3b46d5"},"name":{"text":"Farah Aziz"},"position":{"int":1},"sent_at":{"timestamp":"2026-12-31T07:53:12.829409Z"},"status":{"text":"skipped"},"updated_at":{"timestamp":"2026-12-31T07:53:13.104867Z"}}},{"table":"envelopes","id":"01a2cb16-b545-73f4-9cea-1203b6ff9aaf","cause":"unrestricted","before":{"created_at":{"timestamp":"2026-12-31T07:53:12.759185Z"},"document_id":{"uuid":"01a2cb16-b4bb-721d-a07a-16f7ddcb7cc2"},"expires_at":{"timestamp":"2027-01-30T07:53:12.759185Z"},"id":{"uuid":"01a2cb16-b545-73f4-9cea-1203b6ff9aaf"},"last_activity_at":{"timestamp":"2026-12-31T07:53:12.759185Z"},"order":{"text":"sequential"},"sender_id":{"uuid":"b2ca8222-bf0e-43fc-9216-e403bd96e152"},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T07:53:13.104867Z"},"version_id":{"uuid":"01a2cb16-b4c4-7495-8e77-e0faa96adcf4"},"void_reason":{"text":"Sent by mistake."}},"after":{"created_at":{"timestamp":"2026-12-31T07:53:12.759185Z"},"document_id":{"uuid":"01a2cb16-b4bb-721d-a07a-16f7ddcb7cc2"},"expires_at":{"timestamp":"2027-01-30T07:53:12.759185Z"},"id":{"uuid":"01a2cb16-b545-73f4-9cea-1203b6ff9aaf"},"last_activity_at":{"timestamp":"2026-12-31T07:53:13.104867Z"},"order":{"text":"sequential"},"sender_id":{"uuid":"b2ca8222-bf0e-43fc-9216-e403bd96e152"},"status":{"text":"voided"},"updated_at":{"timestamp":"2026-12-31T07:53:13.104867Z"},"version_id":{"uuid":"01a2cb16-b4c4-7495-8e77-e0faa96adcf4"},"void_reason":{"text":"Sent by mistake."}}}]');
INSERT INTO audit_events VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b6e2-7448-bf6f-115be238f89b', '2026-12-31 07:53:13.182458+00', '2026-12-31 07:53:13.182458+00', 'list_contact_create', 'list_contact_create', 'b2ca8222-bf0e-43fc-9216-e403bd96e152', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cb16-b6de-74c4-9468-4bb7c88209b6', '[{"table":"contacts","id":"01a2cb16-b6e0-745f-b7a8-32ce8a868883","cause":"caller","before":null,"after":{"created_at":{"timestamp":"2026-12-31T07:53:13.182458Z"},"id":{"uuid":"01a2cb16-b6e0-745f-b7a8-32ce8a868883"},"kind":{"text":"person"},"name":{"text":"Written once"},"updated_at":{"timestamp":"2026-12-31T07:53:13.182458Z"}}}]');
INSERT INTO audit_events VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b564-75f4-837d-54b256df11bb', '2026-12-31 07:53:12.759185+00', '2026-12-31 07:53:12.759185+00', 'signature_send', 'signature_send', 'b2ca8222-bf0e-43fc-9216-e403bd96e152', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cb16-b4ef-77eb-9eda-c8fa698a2992', '[{"table":"envelopes","id":"01a2cb16-b545-73f4-9cea-1203b6ff9aaf","cause":"unrestricted","before":null,"after":{"created_at":{"timestamp":"2026-12-31T07:53:12.759185Z"},"document_id":{"uuid":"01a2cb16-b4bb-721d-a07a-16f7ddcb7cc2"},"expires_at":{"timestamp":"2027-01-30T07:53:12.759185Z"},"id":{"uuid":"01a2cb16-b545-73f4-9cea-1203b6ff9aaf"},"last_activity_at":{"timestamp":"2026-12-31T07:53:12.759185Z"},"order":{"text":"sequential"},"sender_id":{"uuid":"b2ca8222-bf0e-43fc-9216-e403bd96e152"},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T07:53:12.759185Z"},"version_id":{"uuid":"01a2cb16-b4c4-7495-8e77-e0faa96adcf4"}}},{"table":"signers","id":"01a2cb16-b551-706f-a04a-11310a3b46d5","cause":"unrestricted","before":null,"after":{"contact_id":{"uuid":"01a2cb16-b4df-77b7-bbaf-84b0dc12f977"},"created_at":{"timestamp":"2026-12-31T07:53:12.759185Z"},"email":{"text":"farah@throwaway.example"},"envelope_id":{"uuid":"01a2cb16-b545-73f4-9cea-1203b6ff9aaf"},"id":{"uuid":"01a2cb16-b551-706f-a04a-11310a3b46d5"},"name":{"text":"Farah Aziz"},"position":{"int":1},"status":{"text":"waiting"},"updated_at":{"timestamp":"2026-12-31T07:53:12.759185Z"}}},{"table":"signers","id":"01a2cb16-b551-706f-a04a-11310a3b46d5","cause":"unrestricted","before":{"contact_id":{"uuid":"01a2cb16-b4df-77b7-bbaf-84b0dc12f977"},"created_at":{"timestamp":"2026-12-31T07:53:12.759185Z"},"email":{"text":"farah@throwaway.example"},"envelope_id":{"uuid":"01a2cb16-b545-73f4-9cea-1203b6ff9aaf"},"id":{"uuid":"01a2cb16-b551-706f-a04a-11310a3b46d5"},"name":{"text":"Farah Aziz"},"position":{"int":1},"status":{"text":"waiting"},"updated_at":{"timestamp":"2026-12-31T07:53:12.759185Z"}},"after":{"contact_id":{"uuid":"01a2cb16-b4df-77b7-bbaf-84b0dc12f977"},"created_at":{"timestamp":"2026-12-31T07:53:12.759185Z"},"email":{"text":"farah@throwaway.example"},"envelope_id":{"uuid":"01a2cb16-b545-73f4-9cea-1203b6ff9aaf"},"id":{"uuid":"01a2cb16-b551-706f-a04a-11310a3b46d5"},"name":{"text":"Farah Aziz"},"position":{"int":1},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T07:53:12.759185Z"}}}]');
INSERT INTO audit_events VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b58d-771e-82b9-fca65227631b', '2026-12-31 07:53:12.829409+00', '2026-12-31 07:53:12.829409+00', 'signature_invite', 'signature_invite', 'b2ca8222-bf0e-43fc-9216-e403bd96e152', 'Ada Okafor', 'ada okafor', NULL, NULL, 'done', '01a2cb16-b573-762e-a8dd-66c6b88a5bd1', '[{"table":"signers","id":"01a2cb16-b551-706f-a04a-11310a3b46d5","cause":"caller","before":{"contact_id":{"uuid":"01a2cb16-b4df-77b7-bbaf-84b0dc12f977"},"created_at":{"timestamp":"2026-12-31T07:53:12.759185Z"},"email":{"text":"farah@throwaway.example"},"envelope_id":{"uuid":"01a2cb16-b545-73f4-9cea-1203b6ff9aaf"},"id":{"uuid":"01a2cb16-b551-706f-a04a-11310a3b46d5"},"name":{"text":"Farah Aziz"},"position":{"int":1},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T07:53:12.759185Z"}},"after":{"contact_id":{"uuid":"01a2cb16-b4df-77b7-bbaf-84b0dc12f977"},"created_at":{"timestamp":"2026-12-31T07:53:12.759185Z"},"email":{"text":"farah@throwaway.example"},"envelope_id":{"uuid":"01a2cb16-b545-73f4-9cea-1203b6ff9aaf"},"id":{"uuid":"01a2cb16-b551-706f-a04a-11310a3b46d5"},"name":{"text":"Farah Aziz"},"position":{"int":1},"sent_at":{"timestamp":"2026-12-31T07:53:12.829409Z"},"status":{"text":"pending"},"updated_at":{"timestamp":"2026-12-31T07:53:12.829409Z"}}}]');
INSERT INTO audit_events VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b5ee-71b4-9dc4-68f353c58de0', '2026-12-31 07:53:12.935374+00', '2026-12-31 07:53:12.935374+00', 'upload_inline', 'upload_inline', 'b2ca8222-bf0e-43fc-9216-e403bd96e152', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cb16-b5db-7124-8e3a-ce9181f1a2cd', '[{"table":"uploads","id":"01a2cb16-b5e8-73fd-afe9-7e4474ca026d","cause":"caller","before":null,"after":{"author_id":{"uuid":"b2ca8222-bf0e-43fc-9216-e403bd96e152"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T07:53:12.935374Z"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cb16-b5e8-73fd-afe9-7e4474ca026d"},"updated_at":{"timestamp":"2026-12-31T07:53:12.935374Z"}}},{"table":"uploads","id":"01a2cb16-b5e8-73fd-afe9-7e4474ca026d","cause":"caller","before":{"author_id":{"uuid":"b2ca8222-bf0e-43fc-9216-e403bd96e152"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T07:53:12.935374Z"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cb16-b5e8-73fd-afe9-7e4474ca026d"},"updated_at":{"timestamp":"2026-12-31T07:53:12.935374Z"}},"after":{"author_id":{"uuid":"b2ca8222-bf0e-43fc-9216-e403bd96e152"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T07:53:12.935374Z"},"file":{"uuid":"01a2cb16-b5df-708d-a884-9080ba072a59"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cb16-b5e8-73fd-afe9-7e4474ca026d"},"sha256":{"text":"4c7cb18a5e0ec39c71d824c669e6742ff782e37c280710d74d9b296bdf62e5d3"},"size":{"int":605},"updated_at":{"timestamp":"2026-12-31T07:53:12.935374Z"}}}]');
INSERT INTO audit_events VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b61a-7014-b31c-8a5e161e76cd', '2026-12-31 07:53:12.971855+00', '2026-12-31 07:53:12.971855+00', 'document_create', 'document_create', 'b2ca8222-bf0e-43fc-9216-e403bd96e152', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cb16-b5fa-75ce-a4ee-c69afddee442', '[{"table":"documents","id":"01a2cb16-b60c-7153-9db7-55705c64e7f7","cause":"caller","before":null,"after":{"created_at":{"timestamp":"2026-12-31T07:53:12.971855Z"},"id":{"uuid":"01a2cb16-b60c-7153-9db7-55705c64e7f7"},"latest_version":{"int":1},"title":{"text":"Queued lease"},"updated_at":{"timestamp":"2026-12-31T07:53:12.971855Z"}}},{"table":"uploads","id":"01a2cb16-b5e8-73fd-afe9-7e4474ca026d","cause":"caller","before":{"author_id":{"uuid":"b2ca8222-bf0e-43fc-9216-e403bd96e152"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T07:53:12.935374Z"},"file":{"uuid":"01a2cb16-b5df-708d-a884-9080ba072a59"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cb16-b5e8-73fd-afe9-7e4474ca026d"},"sha256":{"text":"4c7cb18a5e0ec39c71d824c669e6742ff782e37c280710d74d9b296bdf62e5d3"},"size":{"int":605},"updated_at":{"timestamp":"2026-12-31T07:53:12.935374Z"}},"after":{"author_id":{"uuid":"b2ca8222-bf0e-43fc-9216-e403bd96e152"},"claimed":{"bool":true},"created_at":{"timestamp":"2026-12-31T07:53:12.935374Z"},"file":{"uuid":"01a2cb16-b5df-708d-a884-9080ba072a59"},"file_name":{"text":"contract.pdf"},"id":{"uuid":"01a2cb16-b5e8-73fd-afe9-7e4474ca026d"},"sha256":{"text":"4c7cb18a5e0ec39c71d824c669e6742ff782e37c280710d74d9b296bdf62e5d3"},"size":{"int":605},"updated_at":{"timestamp":"2026-12-31T07:53:12.971855Z"}}},{"table":"document_versions","id":"01a2cb16-b613-7101-b89e-c3d7f7beccbf","cause":"unrestricted","before":null,"after":{"added_by_id":{"uuid":"b2ca8222-bf0e-43fc-9216-e403bd96e152"},"created_at":{"timestamp":"2026-12-31T07:53:12.971855Z"},"document_id":{"uuid":"01a2cb16-b60c-7153-9db7-55705c64e7f7"},"file":{"uuid":"01a2cb16-b5df-708d-a884-9080ba072a59"},"file_name":{"text":"contract.pdf"},"format":{"text":"pdf"},"id":{"uuid":"01a2cb16-b613-7101-b89e-c3d7f7beccbf"},"number":{"int":1},"page_count":{"int":1},"sha256":{"text":"4c7cb18a5e0ec39c71d824c669e6742ff782e37c280710d74d9b296bdf62e5d3"},"signed_copy":{"bool":false},"size":{"int":605},"updated_at":{"timestamp":"2026-12-31T07:53:12.971855Z"}}}]');
INSERT INTO audit_events VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b627-75bf-b571-513668b71c14', '2026-12-31 07:53:12.99611+00', '2026-12-31 07:53:12.99611+00', 'list_contact_create', 'list_contact_create', 'b2ca8222-bf0e-43fc-9216-e403bd96e152', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cb16-b623-705c-b167-ee319c80daec', '[{"table":"contacts","id":"01a2cb16-b624-7003-b7cf-a7b237e4222d","cause":"caller","before":null,"after":{"created_at":{"timestamp":"2026-12-31T07:53:12.99611Z"},"email":{"text":"emil@throwaway.example"},"id":{"uuid":"01a2cb16-b624-7003-b7cf-a7b237e4222d"},"kind":{"text":"person"},"name":{"text":"Emil Novak"},"updated_at":{"timestamp":"2026-12-31T07:53:12.99611Z"}}}]');
INSERT INTO audit_events VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b6d6-7569-916f-35458b0e7036', '2026-12-31 07:53:13.169555+00', '2026-12-31 07:53:13.169555+00', 'document_download', 'document_download', 'b2ca8222-bf0e-43fc-9216-e403bd96e152', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cb16-b6d1-7754-9e9d-ead133da0ce4', '[]');
INSERT INTO audit_events VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b6b3-75f2-a135-84355f15e7a8', '2026-12-31 07:53:13.134805+00', '2026-12-31 07:53:13.134805+00', 'upload_create', 'upload_create', 'b2ca8222-bf0e-43fc-9216-e403bd96e152', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cb16-b6ae-7116-8bee-4d1ff3e4e9d8', '[{"table":"uploads","id":"01a2cb16-b6b1-7175-9537-4ce6ca2d86cc","cause":"caller","before":null,"after":{"author_id":{"uuid":"b2ca8222-bf0e-43fc-9216-e403bd96e152"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T07:53:13.134805Z"},"file_name":{"text":"late.txt"},"id":{"uuid":"01a2cb16-b6b1-7175-9537-4ce6ca2d86cc"},"updated_at":{"timestamp":"2026-12-31T07:53:13.134805Z"}}}]');
INSERT INTO audit_events VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b6c9-706f-a36b-1b976702b783', '2026-12-31 07:53:13.156301+00', '2026-12-31 07:53:13.156301+00', 'upload_inline', 'upload_inline', 'b2ca8222-bf0e-43fc-9216-e403bd96e152', 'Ada Okafor', 'ada okafor', 'areaway-cli', 'areaway-cli', 'done', '01a2cb16-b6bc-7432-aa6a-44601ee94e02', '[{"table":"uploads","id":"01a2cb16-b6c5-7456-92e7-3c5d9c388ccc","cause":"caller","before":null,"after":{"author_id":{"uuid":"b2ca8222-bf0e-43fc-9216-e403bd96e152"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T07:53:13.156301Z"},"file_name":{"text":"early.txt"},"id":{"uuid":"01a2cb16-b6c5-7456-92e7-3c5d9c388ccc"},"updated_at":{"timestamp":"2026-12-31T07:53:13.156301Z"}}},{"table":"uploads","id":"01a2cb16-b6c5-7456-92e7-3c5d9c388ccc","cause":"caller","before":{"author_id":{"uuid":"b2ca8222-bf0e-43fc-9216-e403bd96e152"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T07:53:13.156301Z"},"file_name":{"text":"early.txt"},"id":{"uuid":"01a2cb16-b6c5-7456-92e7-3c5d9c388ccc"},"updated_at":{"timestamp":"2026-12-31T07:53:13.156301Z"}},"after":{"author_id":{"uuid":"b2ca8222-bf0e-43fc-9216-e403bd96e152"},"claimed":{"bool":false},"created_at":{"timestamp":"2026-12-31T07:53:13.156301Z"},"file":{"uuid":"01a2cb16-b6bf-773d-bf3b-ff4e89d56e8c"},"file_name":{"text":"early.txt"},"id":{"uuid":"01a2cb16-b6c5-7456-92e7-3c5d9c388ccc"},"sha256":{"text":"de2b53fdcfad1ef83ce7d8a7dab36b5f516b014ac749ca9c91652cc02db233d8"},"size":{"int":14},"updated_at":{"timestamp":"2026-12-31T07:53:13.156301Z"}}}]');
INSERT INTO audit_records VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-af58-70c1-bd28-8cd7f3774c08', '2026-12-31 07:53:11.252989+00', '2026-12-31 07:53:11.252989+00', '01a2cb16-af56-7177-961d-275a0e5d28a0', '01a2cb16-af55-77b7-a0de-a6028d8c5e9c', false);
INSERT INTO audit_records VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b31a-7244-af97-822416ae71fe', '2026-12-31 07:53:12.195439+00', '2026-12-31 07:53:12.195439+00', '01a2cb16-b315-7119-ba35-ec7621e5b78a', '01a2cb16-b304-71f7-b498-8cf88049a219', false);
INSERT INTO audit_records VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b367-70cc-a45d-931683b809df', '2026-12-31 07:53:12.268736+00', '2026-12-31 07:53:12.268736+00', '01a2cb16-b362-763f-8961-3ce122b58743', '01a2cb16-b304-71f7-b498-8cf88049a219', false);
INSERT INTO audit_records VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b368-7230-a6b1-667f04ed2116', '2026-12-31 07:53:12.268736+00', '2026-12-31 07:53:12.268736+00', '01a2cb16-b362-763f-8961-3ce122b58743', '01a2cb16-b34d-779e-a396-b92165966f94', false);
INSERT INTO audit_records VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b368-7230-a6b1-6680e3d17f9c', '2026-12-31 07:53:12.268736+00', '2026-12-31 07:53:12.268736+00', '01a2cb16-b362-763f-8961-3ce122b58743', '01a2cb16-b359-739d-b677-75b1be49eeaa', false);
INSERT INTO audit_records VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b380-7758-a39c-fc8f7594707e', '2026-12-31 07:53:12.307094+00', '2026-12-31 07:53:12.307094+00', '01a2cb16-b37b-77cd-a20e-c8ff10038ba1', '01a2cb16-b374-7421-bdec-33b7ccc53f67', false);
INSERT INTO audit_records VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b403-77e5-9858-cc34ff7748a2', '2026-12-31 07:53:12.398926+00', '2026-12-31 07:53:12.398926+00', '01a2cb16-b401-75d7-a4df-fba60007d48c', '01a2cb16-b3e4-77f8-800b-b98543eee355', false);
INSERT INTO audit_records VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b408-751f-b57d-07482965583e', '2026-12-31 07:53:12.398926+00', '2026-12-31 07:53:12.398926+00', '01a2cb16-b401-75d7-a4df-fba60007d48c', '01a2cb16-b3ed-71e2-983f-9c304c18fd86', false);
INSERT INTO audit_records VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b42b-73a4-8f8c-13295fc0a6e4', '2026-12-31 07:53:12.476852+00', '2026-12-31 07:53:12.476852+00', '01a2cb16-b42a-772c-95bc-ab4d9db70091', '01a2cb16-b3ed-71e2-983f-9c304c18fd86', false);
INSERT INTO audit_records VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b493-7519-b26c-45ebdb4e2906', '2026-12-31 07:53:12.577722+00', '2026-12-31 07:53:12.577722+00', '01a2cb16-b490-7263-96ab-e4a1d7da7455', '01a2cb16-b487-73c9-af85-15801a353201', false);
INSERT INTO audit_records VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b4cf-717f-b480-486112fc1c06', '2026-12-31 07:53:12.631643+00', '2026-12-31 07:53:12.631643+00', '01a2cb16-b4cb-7074-a26a-1ecfc2c60391', '01a2cb16-b487-73c9-af85-15801a353201', false);
INSERT INTO audit_records VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b4cf-717f-b480-4862c646b0d3', '2026-12-31 07:53:12.631643+00', '2026-12-31 07:53:12.631643+00', '01a2cb16-b4cb-7074-a26a-1ecfc2c60391', '01a2cb16-b4bb-721d-a07a-16f7ddcb7cc2', false);
INSERT INTO audit_records VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b4d0-7792-bca2-d4ec72f5e9c5', '2026-12-31 07:53:12.631643+00', '2026-12-31 07:53:12.631643+00', '01a2cb16-b4cb-7074-a26a-1ecfc2c60391', '01a2cb16-b4c4-7495-8e77-e0faa96adcf4', false);
INSERT INTO audit_records VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b4e4-76c6-ad74-1a1ee5c884ff', '2026-12-31 07:53:12.667948+00', '2026-12-31 07:53:12.667948+00', '01a2cb16-b4e2-72bc-812b-196ea84969bd', '01a2cb16-b4df-77b7-bbaf-84b0dc12f977', false);
INSERT INTO audit_records VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b565-7512-8ff6-93830ce8fe27', '2026-12-31 07:53:12.759185+00', '2026-12-31 07:53:12.759185+00', '01a2cb16-b564-75f4-837d-54b256df11bb', '01a2cb16-b545-73f4-9cea-1203b6ff9aaf', false);
INSERT INTO audit_records VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b566-7577-8a08-1d594f7ae6a5', '2026-12-31 07:53:12.759185+00', '2026-12-31 07:53:12.759185+00', '01a2cb16-b564-75f4-837d-54b256df11bb', '01a2cb16-b551-706f-a04a-11310a3b46d5', false);
INSERT INTO audit_records VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b58e-764a-a2ac-c61babf6705f', '2026-12-31 07:53:12.829409+00', '2026-12-31 07:53:12.829409+00', '01a2cb16-b58d-771e-82b9-fca65227631b', '01a2cb16-b551-706f-a04a-11310a3b46d5', false);
INSERT INTO audit_records VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b5ef-7092-8f8f-9e112d647fc5', '2026-12-31 07:53:12.935374+00', '2026-12-31 07:53:12.935374+00', '01a2cb16-b5ee-71b4-9dc4-68f353c58de0', '01a2cb16-b5e8-73fd-afe9-7e4474ca026d', false);
INSERT INTO audit_records VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b61b-748b-9c7c-10588363b0fb', '2026-12-31 07:53:12.971855+00', '2026-12-31 07:53:12.971855+00', '01a2cb16-b61a-7014-b31c-8a5e161e76cd', '01a2cb16-b5e8-73fd-afe9-7e4474ca026d', false);
INSERT INTO audit_records VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b61c-7658-ad1e-fa92da5fa3ce', '2026-12-31 07:53:12.971855+00', '2026-12-31 07:53:12.971855+00', '01a2cb16-b61a-7014-b31c-8a5e161e76cd', '01a2cb16-b60c-7153-9db7-55705c64e7f7', false);
INSERT INTO audit_records VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b61c-7658-ad1e-fa93fd4b58c7', '2026-12-31 07:53:12.971855+00', '2026-12-31 07:53:12.971855+00', '01a2cb16-b61a-7014-b31c-8a5e161e76cd', '01a2cb16-b613-7101-b89e-c3d7f7beccbf', false);
INSERT INTO audit_records VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b628-7216-aabe-c4ff892a0250', '2026-12-31 07:53:12.99611+00', '2026-12-31 07:53:12.99611+00', '01a2cb16-b627-75bf-b571-513668b71c14', '01a2cb16-b624-7003-b7cf-a7b237e4222d', false);
INSERT INTO audit_records VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b672-74c5-b849-757f6b3f3b54', '2026-12-31 07:53:13.044955+00', '2026-12-31 07:53:13.044955+00', '01a2cb16-b671-7552-b965-90566aae5eb1', '01a2cb16-b65f-7412-aeaa-9ebc55c2907a', false);
INSERT INTO audit_records VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b672-74c5-b849-75808641c0e2', '2026-12-31 07:53:13.044955+00', '2026-12-31 07:53:13.044955+00', '01a2cb16-b671-7552-b965-90566aae5eb1', '01a2cb16-b663-77fa-8881-042acb63274f', false);
INSERT INTO audit_records VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b6a1-7717-bb7d-0f37113a151b', '2026-12-31 07:53:13.104867+00', '2026-12-31 07:53:13.104867+00', '01a2cb16-b6a0-739e-a2ed-4637e0fd1fbc', '01a2cb16-b545-73f4-9cea-1203b6ff9aaf', false);
INSERT INTO audit_records VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b6a2-7313-9cad-f60b5d823ce6', '2026-12-31 07:53:13.104867+00', '2026-12-31 07:53:13.104867+00', '01a2cb16-b6a0-739e-a2ed-4637e0fd1fbc', '01a2cb16-b551-706f-a04a-11310a3b46d5', false);
INSERT INTO audit_records VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b6b4-71d6-ad91-f4a1b19b302c', '2026-12-31 07:53:13.134805+00', '2026-12-31 07:53:13.134805+00', '01a2cb16-b6b3-75f2-a135-84355f15e7a8', '01a2cb16-b6b1-7175-9537-4ce6ca2d86cc', false);
INSERT INTO audit_records VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b6ca-71ac-825b-16533e40101f', '2026-12-31 07:53:13.156301+00', '2026-12-31 07:53:13.156301+00', '01a2cb16-b6c9-706f-a36b-1b976702b783', '01a2cb16-b6c5-7456-92e7-3c5d9c388ccc', false);
INSERT INTO audit_records VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b6e3-75de-889d-aad4b5ec3b25', '2026-12-31 07:53:13.182458+00', '2026-12-31 07:53:13.182458+00', '01a2cb16-b6e2-7448-bf6f-115be238f89b', '01a2cb16-b6e0-745f-b7a8-32ce8a868883', false);
INSERT INTO contacts VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b374-7421-bdec-33b7ccc53f67', '2026-12-31 07:53:12.307094+00', '2026-12-31 07:53:12.307094+00', 'Dana Reyes', 'dana reyes', 'dana@throwaway.example', 'dana@throwaway.example', 'person', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO contacts VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b4df-77b7-bbaf-84b0dc12f977', '2026-12-31 07:53:12.667948+00', '2026-12-31 07:53:12.667948+00', 'Farah Aziz', 'farah aziz', 'farah@throwaway.example', 'farah@throwaway.example', 'person', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO contacts VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b624-7003-b7cf-a7b237e4222d', '2026-12-31 07:53:12.99611+00', '2026-12-31 07:53:12.99611+00', 'Emil Novak', 'emil novak', 'emil@throwaway.example', 'emil@throwaway.example', 'person', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO contacts VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b6e0-745f-b7a8-32ce8a868883', '2026-12-31 07:53:13.182458+00', '2026-12-31 07:53:13.182458+00', 'Written once', 'written once', NULL, NULL, 'person', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO document_versions VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b359-739d-b677-75b1be49eeaa', '2026-12-31 07:53:12.268736+00', '2026-12-31 07:53:12.268736+00', '01a2cb16-b34d-779e-a396-b92165966f94', 1, 'contract.pdf', 'contract.pdf', 'pdf', 605, '4e33fbdc8fca91c4114d13a997161a39a9967afe3945517965bb074bb9f5191c', '4e33fbdc8fca91c4114d13a997161a39a9967afe3945517965bb074bb9f5191c', 1, NULL, false, 'b2ca8222-bf0e-43fc-9216-e403bd96e152', NULL, NULL, '01a2cb16-b2f8-7468-a74d-c4544e11b68d');
INSERT INTO document_versions VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b4c4-7495-8e77-e0faa96adcf4', '2026-12-31 07:53:12.631643+00', '2026-12-31 07:53:12.631643+00', '01a2cb16-b4bb-721d-a07a-16f7ddcb7cc2', 1, 'contract.pdf', 'contract.pdf', 'pdf', 605, '915ef35e288ba7632cc8782e08ba5d3b16c69323f492c1b5a711ae0ef99a7dc8', '915ef35e288ba7632cc8782e08ba5d3b16c69323f492c1b5a711ae0ef99a7dc8', 1, NULL, false, 'b2ca8222-bf0e-43fc-9216-e403bd96e152', NULL, NULL, '01a2cb16-b480-71e0-a4aa-4478e4daaeaa');
INSERT INTO document_versions VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b613-7101-b89e-c3d7f7beccbf', '2026-12-31 07:53:12.971855+00', '2026-12-31 07:53:12.971855+00', '01a2cb16-b60c-7153-9db7-55705c64e7f7', 1, 'contract.pdf', 'contract.pdf', 'pdf', 605, '4c7cb18a5e0ec39c71d824c669e6742ff782e37c280710d74d9b296bdf62e5d3', '4c7cb18a5e0ec39c71d824c669e6742ff782e37c280710d74d9b296bdf62e5d3', 1, NULL, false, 'b2ca8222-bf0e-43fc-9216-e403bd96e152', NULL, NULL, '01a2cb16-b5df-708d-a884-9080ba072a59');
INSERT INTO documents VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b34d-779e-a396-b92165966f94', '2026-12-31 07:53:12.268736+00', '2026-12-31 07:53:12.268736+00', 'Mailed lease', 'mailed lease', NULL, NULL, 1);
INSERT INTO documents VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b4bb-721d-a07a-16f7ddcb7cc2', '2026-12-31 07:53:12.631643+00', '2026-12-31 07:53:12.631643+00', 'Voided lease', 'voided lease', NULL, NULL, 1);
INSERT INTO documents VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b60c-7153-9db7-55705c64e7f7', '2026-12-31 07:53:12.971855+00', '2026-12-31 07:53:12.971855+00', 'Queued lease', 'queued lease', NULL, NULL, 1);
INSERT INTO envelopes VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b3e4-77f8-800b-b98543eee355', '2026-12-31 07:53:12.398926+00', '2026-12-31 07:53:12.398926+00', '01a2cb16-b34d-779e-a396-b92165966f94', NULL, '01a2cb16-b359-739d-b677-75b1be49eeaa', NULL, 'pending', 'sequential', 'b2ca8222-bf0e-43fc-9216-e403bd96e152', NULL, '2026-12-31 07:53:12.398926+00', '2027-01-30 07:53:12.398926+00', NULL, NULL);
INSERT INTO envelopes VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b65f-7412-aeaa-9ebc55c2907a', '2026-12-31 07:53:13.044955+00', '2026-12-31 07:53:13.044955+00', '01a2cb16-b60c-7153-9db7-55705c64e7f7', NULL, '01a2cb16-b613-7101-b89e-c3d7f7beccbf', NULL, 'pending', 'sequential', 'b2ca8222-bf0e-43fc-9216-e403bd96e152', NULL, '2026-12-31 07:53:13.044955+00', '2027-01-30 07:53:13.044955+00', NULL, NULL);
INSERT INTO envelopes VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b545-73f4-9cea-1203b6ff9aaf', '2026-12-31 07:53:12.759185+00', '2026-12-31 07:53:13.104867+00', '01a2cb16-b4bb-721d-a07a-16f7ddcb7cc2', NULL, '01a2cb16-b4c4-7495-8e77-e0faa96adcf4', NULL, 'voided', 'sequential', 'b2ca8222-bf0e-43fc-9216-e403bd96e152', NULL, '2026-12-31 07:53:13.104867+00', '2027-01-30 07:53:12.759185+00', NULL, 'Sent by mistake.');
INSERT INTO idempotency_records VALUES ('ZqY73_l8NDfrvIG2L8V151g_WXYvE3o2O34YOlT8MM0', '9zbRWxVCsUIRr-ibIPfaMVrJlVq_ECU6mdLOkAL419g', 'R53EjneA1Sk3hJ01s5v4AQrJAMENtjxlYdQ4m9G5HiC32FjIdN0yhV0lwpPBesMMn-E8wnDxbWqlG40_skmQY3V4hEwzRUDoofwGAD8rpDv6S9eZKCdyEx4i92gIMr6Wh3JqCce02Jo8A9MbbkeKYtcl7iGj_n5I2cc-K6AMjpNN3qWHInysAp5mOqWNvozov_CZluutNFRkUmClTllKPirgxjy0i2zQDfyC-aFU53DvdyUaDrP5tqOqAPMandkg97bQkfQCb7dBPczLYnfdcAC94o4x7irCJGs0KqncPjOhMovtq7TdF-u1DnPBmxoCD5SfqTTMPf2AnNw_X-SZzKdah3FwxEw4TvxNvnyiLGxkV5i5M1o9', '2027-01-01 07:53:13.182458+00');
INSERT INTO installation VALUES ('address', '{"listen":"127.0.0.1:0","public_url":"https://throwaway.example","base_path":"/api/mcp","issuer":null}');
INSERT INTO jobs VALUES ('01a2cb16-b308-7782-81a9-06ab2d569911', '01a2cb16-af4f-71ac-ad87-d576166feb45', 'b2ca8222-bf0e-43fc-9216-e403bd96e152', 'upload_clear', '{"upload":"01a2cb16-b304-71f7-b498-8cf88049a219"}', false, '2027-01-01 07:53:12.195439+00', 0, NULL, NULL);
INSERT INTO jobs VALUES ('01a2cb16-b3fd-7497-bb65-385a9fc36628', '01a2cb16-af4f-71ac-ad87-d576166feb45', 'b2ca8222-bf0e-43fc-9216-e403bd96e152', 'signature_expire', '{"envelope":"01a2cb16-b3e4-77f8-800b-b98543eee355"}', true, '2027-01-30 07:53:12.398926+00', 0, NULL, NULL);
INSERT INTO jobs VALUES ('01a2cb16-b48b-77a7-9a9f-fc5da143612f', '01a2cb16-af4f-71ac-ad87-d576166feb45', 'b2ca8222-bf0e-43fc-9216-e403bd96e152', 'upload_clear', '{"upload":"01a2cb16-b487-73c9-af85-15801a353201"}', false, '2027-01-01 07:53:12.577722+00', 0, NULL, NULL);
INSERT INTO jobs VALUES ('01a2cb16-b561-720f-b55b-af87f32a5fd9', '01a2cb16-af4f-71ac-ad87-d576166feb45', 'b2ca8222-bf0e-43fc-9216-e403bd96e152', 'signature_expire', '{"envelope":"01a2cb16-b545-73f4-9cea-1203b6ff9aaf"}', true, '2027-01-30 07:53:12.759185+00', 0, NULL, NULL);
INSERT INTO jobs VALUES ('01a2cb16-b5eb-7447-94ea-01ba57f9caac', '01a2cb16-af4f-71ac-ad87-d576166feb45', 'b2ca8222-bf0e-43fc-9216-e403bd96e152', 'upload_clear', '{"upload":"01a2cb16-b5e8-73fd-afe9-7e4474ca026d"}', false, '2027-01-01 07:53:12.935374+00', 0, NULL, NULL);
INSERT INTO jobs VALUES ('01a2cb16-b66e-75fd-a0d3-4bdfa6987925', '01a2cb16-af4f-71ac-ad87-d576166feb45', 'b2ca8222-bf0e-43fc-9216-e403bd96e152', 'signature_expire', '{"envelope":"01a2cb16-b65f-7412-aeaa-9ebc55c2907a"}', true, '2027-01-30 07:53:13.044955+00', 0, NULL, NULL);
INSERT INTO jobs VALUES ('01a2cb16-b66d-7502-9f92-58ef194c5017', '01a2cb16-af4f-71ac-ad87-d576166feb45', 'b2ca8222-bf0e-43fc-9216-e403bd96e152', 'signature_invite', '{"signer":"01a2cb16-b663-77fa-8881-042acb63274f"}', true, '2026-12-31 07:53:18.099344+00', 1, 'File exists (os error 17)', NULL);
INSERT INTO jobs VALUES ('01a2cb16-b699-73f5-9a75-553935f39e54', '01a2cb16-af4f-71ac-ad87-d576166feb45', 'b2ca8222-bf0e-43fc-9216-e403bd96e152', 'mail_letter', '{"to":{"name":"Farah Aziz","email":"farah@throwaway.example"},"mail":{"subject":"No longer to be signed: Voided lease","text":"The request from Ada Okafor of Throwaway to sign \"Voided lease\" has ended before everyone had signed. Your link no longer works, and there is nothing that you need to do.\r\n","reply_to":{"name":"Ada Okafor","email":"ada@throwaway.example"}}}', true, '2026-12-31 07:53:18.133103+00', 1, 'File exists (os error 17)', NULL);
INSERT INTO jobs VALUES ('01a2cb16-b6b2-7342-ae15-7dabfca96af0', '01a2cb16-af4f-71ac-ad87-d576166feb45', 'b2ca8222-bf0e-43fc-9216-e403bd96e152', 'upload_clear', '{"upload":"01a2cb16-b6b1-7175-9537-4ce6ca2d86cc"}', false, '2027-01-01 07:53:13.134805+00', 0, NULL, NULL);
INSERT INTO jobs VALUES ('01a2cb16-b6c6-7140-b7d8-a334aa944add', '01a2cb16-af4f-71ac-ad87-d576166feb45', 'b2ca8222-bf0e-43fc-9216-e403bd96e152', 'upload_clear', '{"upload":"01a2cb16-b6c5-7456-92e7-3c5d9c388ccc"}', false, '2027-01-01 07:53:13.156301+00', 0, NULL, NULL);
INSERT INTO links VALUES ('mQzDGhX1nBdh4kkxlXibihlaXrorZLR0LktgFSERP0Y', '01a2cb16-af4f-71ac-ad87-d576166feb45', 'b2ca8222-bf0e-43fc-9216-e403bd96e152', 'signature_answer', '01a2cb16-b3ed-71e2-983f-9c304c18fd86', '{"signer":"01a2cb16-b3ed-71e2-983f-9c304c18fd86","holder":"Dana Reyes <dana@throwaway.example>"}', true, '2027-01-30 07:53:12.398926+00');
INSERT INTO links VALUES ('ehxQFZOlgbvCVWWL321okfDO8bmr7-RbBzGFgCFDYyM', '01a2cb16-af4f-71ac-ad87-d576166feb45', 'b2ca8222-bf0e-43fc-9216-e403bd96e152', 'signature_answer', '01a2cb16-b551-706f-a04a-11310a3b46d5', '{"signer":"01a2cb16-b551-706f-a04a-11310a3b46d5","holder":"Farah Aziz <farah@throwaway.example>"}', true, '2027-01-30 07:53:12.759185+00');
INSERT INTO links VALUES ('dZZWiTnftZGraGDQQLBi-NL8DCjBRbnPdfQkmeOmzNg', '01a2cb16-af4f-71ac-ad87-d576166feb45', 'b2ca8222-bf0e-43fc-9216-e403bd96e152', 'upload_receive', '01a2cb16-b6b1-7175-9537-4ce6ca2d86cc', '{"upload":"01a2cb16-b6b1-7175-9537-4ce6ca2d86cc"}', false, '2026-12-31 08:53:13.134805+00');
INSERT INTO links VALUES ('m9Q60LbSynUtnSuSzCwWb12oAiIVdk2PBwW-ibvQzEM', '01a2cb16-af4f-71ac-ad87-d576166feb45', 'b2ca8222-bf0e-43fc-9216-e403bd96e152', 'document_download', '01a2cb16-b359-739d-b677-75b1be49eeaa', '{"version":"01a2cb16-b359-739d-b677-75b1be49eeaa"}', false, '2026-12-31 08:03:13.169555+00');
INSERT INTO members VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-af55-77b7-a0de-a6028d8c5e9c', '2026-12-31 07:53:11.252989+00', '2026-12-31 07:53:11.252989+00', 'b2ca8222-bf0e-43fc-9216-e403bd96e152', 'Ada Okafor', 'ada okafor', 'ada@throwaway.example', 'ada@throwaway.example', NULL, NULL, 'admin', 'active', NULL, NULL);
INSERT INTO oauth_clients VALUES ('', 'f1bc42b7-ebb2-466c-ab7e-4d552a10a13f', 'Throwaway assistant', '["http://127.0.0.1:7/callback"]', 'ikgyn1jhgkzI3NNL1_QK71vQqQlhZNYGoPF2vKh8c9U', NULL);
INSERT INTO oauth_grants VALUES ('5c6a5cd8-1204-465e-ac5f-0f9204a43c97', 'b2ca8222-bf0e-43fc-9216-e403bd96e152', 'f1bc42b7-ebb2-466c-ab7e-4d552a10a13f', 'Throwaway assistant', 'http://127.0.0.1:7/callback', 'mcp:read mcp:write approvals:decide areas:admin audit:read signatures:send', 'YXIc5HT0TkNPoWbPM_WARH07f9yHZcsgcc5gBKAO4iY', 'wYeTkzk6VN3OOIW55xUJ3EWrMWbEjuYEUQaD7zf5qIw', 'SiSSxqbwafICEm-szo0kDODLPV0z7QWgHxv_APAi8ek', NULL, '2026-12-31 07:53:12.109673+00', '2026-12-31 07:53:12.125021+00', '2027-01-30 07:53:12.125021+00');
INSERT INTO oauth_keys VALUES ('0894c418a60a4af48100f699f75b129c', 'MIGHAgEAMBMGByqGSM49AgEGCCqGSM49AwEHBG0wawIBAQQgvCCWWQ1PIAVWqDCxhg4DE622-curw6bnz0v-TPnZF0ChRANCAASdajz69_C89QAhr4DNk29B9cnunehF0MopldNItZU_lV8ogQAlx0pWumQ0dKQZwbUGJq5ocv_vQUFmTTGJ3A-e', '2026-12-31 07:51:10.910689+00', '2027-01-01 07:56:11.508252+00');
INSERT INTO oauth_passwords VALUES ('b2ca8222-bf0e-43fc-9216-e403bd96e152', '$argon2id$v=19$m=19456,t=2,p=1$VYMGkjBsJxwejMmt1nLTRw$DLvftagfFFjdY/LpkIWx/Q45pbShZgzsWTENeZ73n0Y');
INSERT INTO oauth_secrets VALUES ('seal', 'wb3TbH46nI2ixnTmf3oeQIVEJ-0Tlbygz4qc6Wvaz7I');
INSERT INTO oauth_sessions VALUES ('3mm1pZPcKe5WSG2YfHeg4TT8T9DJKh2UsCyY8hsbUws', 'b2ca8222-bf0e-43fc-9216-e403bd96e152', NULL, '2026-12-31 08:23:12.06118+00');
INSERT INTO oauth_throttles VALUES ('UkUX9ZaYPwavrnazCSvor3WvWoO5s0FhOZ-4SiDyzVI', 1, '2026-12-31 07:54:11.888496+00');
INSERT INTO schema_migrations VALUES ('cli', '0001_installation', '889306d641952cdf5423a870713024345ed4d90d6ddbd0897d84ef936d497b07');
INSERT INTO schema_migrations VALUES ('core', '0001_core', '3b8ab29a50b27ff35e8ad0473ff21bd007f7ca4970e4dc95126756a07d435796');
INSERT INTO schema_migrations VALUES ('contacts', '0001_contacts', '5a748f3da6b041114367e4f682d4606c5ed613306a6d7431ef9356df0f106973');
INSERT INTO schema_migrations VALUES ('folders', '0001_folders', '4910b42b05bdb6a8f35ea43008190c171091a0dec4bf6204f50bd8ff7dca807c');
INSERT INTO schema_migrations VALUES ('oauth', '0001_sign_in', '0f44f95d6d17855c264c21f0f34969b14f0ccc879a8616741d7287034ab13609');
INSERT INTO schema_migrations VALUES ('search', '0001_search', '432d5ab04414272a00de6fb703b2b07c2d273201499f6c826fbc9ee1c7112bd5');
INSERT INTO schema_migrations VALUES ('uploads', '0001_uploads', 'f9f83e3d1eae15923345be4d5b73c82ecf858db1afb21c12ccd6e3a4734d8c25');
INSERT INTO schema_migrations VALUES ('workflows', '0001_workflows', '8009b3ebf71ff342ac39b436a1587f354a89a384ff49584eca72687b9d8d442a');
INSERT INTO schema_migrations VALUES ('cards', '0001_cards', '34bbc76c33f84270d4c00f83322cdf9072c45ca4a4aac869d6607d9e634307dd');
INSERT INTO schema_migrations VALUES ('documents', '0001_documents', 'b2eab90db2a6a2c29d430bf1b0efce680e47bf146b3d6eaed76ab3efd64cf1fb');
INSERT INTO schema_migrations VALUES ('approvals', '0001_approvals', '225266c36ce6204bcdb4210c08a00051035f7909a3f62d8f7e01c0a5d246ff95');
INSERT INTO schema_migrations VALUES ('extraction', '0001_extraction', 'ff136b0c877f88642b3ce71632518c38fb141386b8109eaa1d2cd871240ac263');
INSERT INTO schema_migrations VALUES ('forms', '0001_forms', '18478dbb203cd8990bc1816c87e9f0ffb68945eb7d97af20756f411dc476082c');
INSERT INTO schema_migrations VALUES ('reviews', '0001_reviews', 'e0efa9d2aa87c44b698da41e8f29fe20234f64e2f81ce61582d1939a7a961d59');
INSERT INTO schema_migrations VALUES ('signatures', '0001_signatures', '9f943698860c33e8aafb96b8f92d40f6b7245b98f9aa5aab61c954f11d01ec8e');
INSERT INTO search_entries VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b34d-779e-a396-b92165966f94', '''kcuvlrtzp47334889'' ''kcuvlrtzp85037be3'' ''kcuvlrtzpa5852fa8'' ''kcuvlrtzpc2d64309'' ''kcuvlrtzpe09e49d5'' ''kcuvlrtzpe4386e51'' ''kcuvlrtztlease'' ''kcuvlrtztmailed'' ''kcuvlrtzwa'' ''kcuvlrtzwfor'' ''kcuvlrtzwlasts'' ''kcuvlrtzwlease'' ''kcuvlrtzwmailed'' ''kcuvlrtzwyear''');
INSERT INTO search_entries VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b4bb-721d-a07a-16f7ddcb7cc2', '''kcuvlrtzp03c46d98'' ''kcuvlrtzp84685258'' ''kcuvlrtzp85037be3'' ''kcuvlrtzpa5852fa8'' ''kcuvlrtzpc2d64309'' ''kcuvlrtzpe09e49d5'' ''kcuvlrtztlease'' ''kcuvlrtztvoided'' ''kcuvlrtzwa'' ''kcuvlrtzwfor'' ''kcuvlrtzwlasts'' ''kcuvlrtzwlease'' ''kcuvlrtzwvoided'' ''kcuvlrtzwyear''');
INSERT INTO search_entries VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b60c-7153-9db7-55705c64e7f7', '''kcuvlrtzp195cfed6'' ''kcuvlrtzp1c75c5ba'' ''kcuvlrtzp85037be3'' ''kcuvlrtzpa5852fa8'' ''kcuvlrtzpc2d64309'' ''kcuvlrtzpe09e49d5'' ''kcuvlrtztlease'' ''kcuvlrtztqueued'' ''kcuvlrtzwa'' ''kcuvlrtzwfor'' ''kcuvlrtzwlasts'' ''kcuvlrtzwlease'' ''kcuvlrtzwqueued'' ''kcuvlrtzwyear''');
INSERT INTO search_pages VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b359-739d-b677-75b1be49eeaa', 1, 'Mailed lease lasts for a year.');
INSERT INTO search_pages VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b4c4-7495-8e77-e0faa96adcf4', 1, 'Voided lease lasts for a year.');
INSERT INTO search_pages VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b613-7101-b89e-c3d7f7beccbf', 1, 'Queued lease lasts for a year.');
INSERT INTO server_secrets VALUES ('seal', 'HzZ2iWiit6h5wX7BJriAA0RPB4xdHPVRKml-75Ywfew');
INSERT INTO signers VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b3ed-71e2-983f-9c304c18fd86', '2026-12-31 07:53:12.398926+00', '2026-12-31 07:53:12.476852+00', '01a2cb16-b3e4-77f8-800b-b98543eee355', '01a2cb16-b374-7421-bdec-33b7ccc53f67', 1, 'Dana Reyes', 'dana reyes', 'dana@throwaway.example', 'dana@throwaway.example', 'pending', '2026-12-31 07:53:12.476852+00', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO signers VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b663-77fa-8881-042acb63274f', '2026-12-31 07:53:13.044955+00', '2026-12-31 07:53:13.044955+00', '01a2cb16-b65f-7412-aeaa-9ebc55c2907a', '01a2cb16-b624-7003-b7cf-a7b237e4222d', 1, 'Emil Novak', 'emil novak', 'emil@throwaway.example', 'emil@throwaway.example', 'pending', NULL, NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO signers VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b551-706f-a04a-11310a3b46d5', '2026-12-31 07:53:12.759185+00', '2026-12-31 07:53:13.104867+00', '01a2cb16-b545-73f4-9cea-1203b6ff9aaf', '01a2cb16-b4df-77b7-bbaf-84b0dc12f977', 1, 'Farah Aziz', 'farah aziz', 'farah@throwaway.example', 'farah@throwaway.example', 'skipped', '2026-12-31 07:53:12.829409+00', NULL, NULL, NULL, NULL, NULL, NULL);
INSERT INTO uploads VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b304-71f7-b498-8cf88049a219', '2026-12-31 07:53:12.195439+00', '2026-12-31 07:53:12.268736+00', 'b2ca8222-bf0e-43fc-9216-e403bd96e152', 'contract.pdf', '01a2cb16-b2f8-7468-a74d-c4544e11b68d', 605, '4e33fbdc8fca91c4114d13a997161a39a9967afe3945517965bb074bb9f5191c', true);
INSERT INTO uploads VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b487-73c9-af85-15801a353201', '2026-12-31 07:53:12.577722+00', '2026-12-31 07:53:12.631643+00', 'b2ca8222-bf0e-43fc-9216-e403bd96e152', 'contract.pdf', '01a2cb16-b480-71e0-a4aa-4478e4daaeaa', 605, '915ef35e288ba7632cc8782e08ba5d3b16c69323f492c1b5a711ae0ef99a7dc8', true);
INSERT INTO uploads VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b5e8-73fd-afe9-7e4474ca026d', '2026-12-31 07:53:12.935374+00', '2026-12-31 07:53:12.971855+00', 'b2ca8222-bf0e-43fc-9216-e403bd96e152', 'contract.pdf', '01a2cb16-b5df-708d-a884-9080ba072a59', 605, '4c7cb18a5e0ec39c71d824c669e6742ff782e37c280710d74d9b296bdf62e5d3', true);
INSERT INTO uploads VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b6b1-7175-9537-4ce6ca2d86cc', '2026-12-31 07:53:13.134805+00', '2026-12-31 07:53:13.134805+00', 'b2ca8222-bf0e-43fc-9216-e403bd96e152', 'late.txt', NULL, NULL, NULL, false);
INSERT INTO uploads VALUES ('01a2cb16-af4f-71ac-ad87-d576166feb45', '01a2cb16-b6c5-7456-92e7-3c5d9c388ccc', '2026-12-31 07:53:13.156301+00', '2026-12-31 07:53:13.156301+00', 'b2ca8222-bf0e-43fc-9216-e403bd96e152', 'early.txt', '01a2cb16-b6bf-773d-bf3b-ff4e89d56e8c', 14, 'de2b53fdcfad1ef83ce7d8a7dab36b5f516b014ac749ca9c91652cc02db233d8', false);
INSERT INTO users VALUES ('b2ca8222-bf0e-43fc-9216-e403bd96e152', 'ada@throwaway.example', 'Ada Okafor', false, '2026-12-31 07:53:10.900191+00');
ALTER TABLE ONLY approval_steps
    ADD CONSTRAINT approval_steps_pkey PRIMARY KEY (area_id, id);
ALTER TABLE ONLY approvals
    ADD CONSTRAINT approvals_pkey PRIMARY KEY (area_id, id);
ALTER TABLE ONLY areas
    ADD CONSTRAINT areas_pkey PRIMARY KEY (id);
ALTER TABLE ONLY audit_events
    ADD CONSTRAINT audit_events_pkey PRIMARY KEY (area_id, id);
ALTER TABLE ONLY audit_records
    ADD CONSTRAINT audit_records_pkey PRIMARY KEY (area_id, id);
ALTER TABLE ONLY card_participants
    ADD CONSTRAINT card_participants_pkey PRIMARY KEY (area_id, id);
ALTER TABLE ONLY cards
    ADD CONSTRAINT cards_pkey PRIMARY KEY (area_id, id);
ALTER TABLE ONLY comments
    ADD CONSTRAINT comments_pkey PRIMARY KEY (area_id, id);
ALTER TABLE ONLY contacts
    ADD CONSTRAINT contacts_pkey PRIMARY KEY (area_id, id);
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
ALTER TABLE ONLY idempotency_records
    ADD CONSTRAINT idempotency_records_pkey PRIMARY KEY (key_digest);
ALTER TABLE ONLY identities
    ADD CONSTRAINT identities_pkey PRIMARY KEY (issuer, subject);
ALTER TABLE ONLY installation
    ADD CONSTRAINT installation_pkey PRIMARY KEY (name);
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
ALTER TABLE ONLY oauth_passwords
    ADD CONSTRAINT oauth_passwords_pkey PRIMARY KEY (user_id);
ALTER TABLE ONLY oauth_secrets
    ADD CONSTRAINT oauth_secrets_pkey PRIMARY KEY (name);
ALTER TABLE ONLY oauth_sessions
    ADD CONSTRAINT oauth_sessions_pkey PRIMARY KEY (cookie_hash);
ALTER TABLE ONLY oauth_spent_tokens
    ADD CONSTRAINT oauth_spent_tokens_pkey PRIMARY KEY (grant_id, hash);
ALTER TABLE ONLY oauth_throttles
    ADD CONSTRAINT oauth_throttles_pkey PRIMARY KEY (name);
ALTER TABLE ONLY review_comments
    ADD CONSTRAINT review_comments_pkey PRIMARY KEY (area_id, id);
ALTER TABLE ONLY reviews
    ADD CONSTRAINT reviews_pkey PRIMARY KEY (area_id, id);
ALTER TABLE ONLY schema_migrations
    ADD CONSTRAINT schema_migrations_pkey PRIMARY KEY (owner, name);
ALTER TABLE ONLY search_entries
    ADD CONSTRAINT search_entries_pkey PRIMARY KEY (area_id, subject);
ALTER TABLE ONLY search_pages
    ADD CONSTRAINT search_pages_pkey PRIMARY KEY (area_id, text_id, page);
ALTER TABLE ONLY server_secrets
    ADD CONSTRAINT server_secrets_pkey PRIMARY KEY (name);
ALTER TABLE ONLY signers
    ADD CONSTRAINT signers_pkey PRIMARY KEY (area_id, id);
ALTER TABLE ONLY spent_confirmations
    ADD CONSTRAINT spent_confirmations_pkey PRIMARY KEY (nonce);
ALTER TABLE ONLY stages
    ADD CONSTRAINT stages_pkey PRIMARY KEY (area_id, id);
ALTER TABLE ONLY submissions
    ADD CONSTRAINT submissions_pkey PRIMARY KEY (area_id, id);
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
CREATE INDEX approvals_card_id_idx ON approvals USING btree (area_id, card_id, id);
CREATE INDEX approvals_status_idx ON approvals USING btree (area_id, status, id);
CREATE INDEX audit_events_actor_id_idx ON audit_events USING btree (area_id, actor_id, id);
CREATE INDEX audit_events_created_at_idx ON audit_events USING btree (area_id, created_at, id);
CREATE INDEX audit_events_tool_idx ON audit_events USING btree (area_id, tool_fold, id);
CREATE INDEX audit_records_event_id_idx ON audit_records USING btree (area_id, event_id, id);
CREATE INDEX audit_records_record_id_idx ON audit_records USING btree (area_id, record_id, id);
CREATE INDEX card_participants_card_id_idx ON card_participants USING btree (area_id, card_id, id);
CREATE UNIQUE INDEX card_participants_key ON card_participants USING btree (area_id, user_id, card_id);
CREATE INDEX cards_assignee_id_idx ON cards USING btree (area_id, assignee_id, id);
CREATE INDEX cards_counterparty_id_idx ON cards USING btree (area_id, counterparty_id, id);
CREATE INDEX cards_due_date_idx ON cards USING btree (area_id, due_date, id);
CREATE INDEX cards_end_date_idx ON cards USING btree (area_id, end_date, id);
CREATE INDEX cards_inbox_idx ON cards USING btree (area_id, assignee_id, stage_entered_at, id);
CREATE INDEX cards_notice_date_idx ON cards USING btree (area_id, notice_date, id);
CREATE INDEX cards_stage_id_idx ON cards USING btree (area_id, stage_id, id);
CREATE INDEX cards_title_idx ON cards USING btree (area_id, title_fold, id);
CREATE INDEX cards_workflow_id_idx ON cards USING btree (area_id, workflow_id, id);
CREATE INDEX comments_card_id_idx ON comments USING btree (area_id, card_id, id);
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
CREATE INDEX identities_user_id_idx ON identities USING btree (user_id);
CREATE INDEX jobs_due_idx ON jobs USING btree (run_at) WHERE (failed_at IS NULL);
CREATE UNIQUE INDEX kept_files_version_id_key ON kept_files USING btree (area_id, version_id);
CREATE INDEX links_subject_idx ON links USING btree (area_id, subject);
CREATE INDEX members_of_user_idx ON members USING btree (user_id, status);
CREATE UNIQUE INDEX members_user_id_key ON members USING btree (area_id, user_id);
CREATE INDEX oauth_clients_expiry ON oauth_clients USING btree (expires_at);
CREATE INDEX oauth_grants_user ON oauth_grants USING btree (user_id);
CREATE INDEX review_comments_review_id_idx ON review_comments USING btree (area_id, review_id, id);
CREATE INDEX reviews_document_id_idx ON reviews USING btree (area_id, document_id, id);
CREATE INDEX reviews_open_idx ON reviews USING btree (area_id, reviewer_id, status, id);
CREATE INDEX reviews_reviewer_id_idx ON reviews USING btree (area_id, reviewer_id, id);
CREATE INDEX reviews_version_id_idx ON reviews USING btree (area_id, version_id, id);
CREATE INDEX search_entries_tokens_idx ON search_entries USING gin (tokens) WITH (fastupdate=off);
CREATE INDEX signers_contact_id_idx ON signers USING btree (area_id, contact_id, id);
CREATE INDEX signers_envelope_id_idx ON signers USING btree (area_id, envelope_id, id);
CREATE INDEX stages_workflow_id_idx ON stages USING btree (area_id, workflow_id, id);
CREATE INDEX submissions_card_id_idx ON submissions USING btree (area_id, card_id, id);
CREATE INDEX submissions_form_id_idx ON submissions USING btree (area_id, form_id, id);
CREATE INDEX submissions_submitter_id_idx ON submissions USING btree (area_id, submitter_id, id);
CREATE UNIQUE INDEX workflows_name_key ON workflows USING btree (area_id, name_fold);
ALTER TABLE ONLY approval_steps
    ADD CONSTRAINT approval_steps_approver_id_fkey FOREIGN KEY (approver_id) REFERENCES users(id);
ALTER TABLE ONLY approval_steps
    ADD CONSTRAINT approval_steps_area_id_approval_id_fkey FOREIGN KEY (area_id, approval_id) REFERENCES approvals(area_id, id);
ALTER TABLE ONLY approval_steps
    ADD CONSTRAINT approval_steps_area_id_fkey FOREIGN KEY (area_id) REFERENCES areas(id);
ALTER TABLE ONLY approvals
    ADD CONSTRAINT approvals_area_id_card_id_fkey FOREIGN KEY (area_id, card_id) REFERENCES cards(area_id, id);
ALTER TABLE ONLY approvals
    ADD CONSTRAINT approvals_area_id_fkey FOREIGN KEY (area_id) REFERENCES areas(id);
ALTER TABLE ONLY approvals
    ADD CONSTRAINT approvals_requester_id_fkey FOREIGN KEY (requester_id) REFERENCES users(id);
ALTER TABLE ONLY audit_events
    ADD CONSTRAINT audit_events_actor_id_fkey FOREIGN KEY (actor_id) REFERENCES users(id);
ALTER TABLE ONLY audit_records
    ADD CONSTRAINT audit_records_area_id_event_id_fkey FOREIGN KEY (area_id, event_id) REFERENCES audit_events(area_id, id) ON DELETE CASCADE;
ALTER TABLE ONLY card_participants
    ADD CONSTRAINT card_participants_area_id_card_id_fkey FOREIGN KEY (area_id, card_id) REFERENCES cards(area_id, id);
ALTER TABLE ONLY card_participants
    ADD CONSTRAINT card_participants_area_id_fkey FOREIGN KEY (area_id) REFERENCES areas(id);
ALTER TABLE ONLY card_participants
    ADD CONSTRAINT card_participants_user_id_fkey FOREIGN KEY (user_id) REFERENCES users(id);
ALTER TABLE ONLY cards
    ADD CONSTRAINT cards_area_id_counterparty_id_fkey FOREIGN KEY (area_id, counterparty_id) REFERENCES contacts(area_id, id);
ALTER TABLE ONLY cards
    ADD CONSTRAINT cards_area_id_fkey FOREIGN KEY (area_id) REFERENCES areas(id);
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
ALTER TABLE ONLY identities
    ADD CONSTRAINT identities_user_id_fkey FOREIGN KEY (user_id) REFERENCES users(id);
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
ALTER TABLE ONLY oauth_passwords
    ADD CONSTRAINT oauth_passwords_user_id_fkey FOREIGN KEY (user_id) REFERENCES users(id) ON DELETE CASCADE;
ALTER TABLE ONLY oauth_sessions
    ADD CONSTRAINT oauth_sessions_user_id_fkey FOREIGN KEY (user_id) REFERENCES users(id) ON DELETE CASCADE;
ALTER TABLE ONLY oauth_spent_tokens
    ADD CONSTRAINT oauth_spent_tokens_grant_id_fkey FOREIGN KEY (grant_id) REFERENCES oauth_grants(id) ON DELETE CASCADE;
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
ALTER TABLE ONLY search_entries
    ADD CONSTRAINT search_entries_area_id_fkey FOREIGN KEY (area_id) REFERENCES areas(id);
ALTER TABLE ONLY search_pages
    ADD CONSTRAINT search_pages_area_id_fkey FOREIGN KEY (area_id) REFERENCES areas(id);
ALTER TABLE ONLY signers
    ADD CONSTRAINT signers_area_id_contact_id_fkey FOREIGN KEY (area_id, contact_id) REFERENCES contacts(area_id, id);
ALTER TABLE ONLY signers
    ADD CONSTRAINT signers_area_id_envelope_id_fkey FOREIGN KEY (area_id, envelope_id) REFERENCES envelopes(area_id, id);
ALTER TABLE ONLY signers
    ADD CONSTRAINT signers_area_id_fkey FOREIGN KEY (area_id) REFERENCES areas(id);
ALTER TABLE ONLY stages
    ADD CONSTRAINT stages_area_id_fkey FOREIGN KEY (area_id) REFERENCES areas(id);
ALTER TABLE ONLY stages
    ADD CONSTRAINT stages_area_id_workflow_id_fkey FOREIGN KEY (area_id, workflow_id) REFERENCES workflows(area_id, id);
ALTER TABLE ONLY submissions
    ADD CONSTRAINT submissions_area_id_card_id_fkey FOREIGN KEY (area_id, card_id) REFERENCES cards(area_id, id);
ALTER TABLE ONLY submissions
    ADD CONSTRAINT submissions_area_id_fkey FOREIGN KEY (area_id) REFERENCES areas(id);
ALTER TABLE ONLY submissions
    ADD CONSTRAINT submissions_area_id_form_id_fkey FOREIGN KEY (area_id, form_id) REFERENCES forms(area_id, id);
ALTER TABLE ONLY submissions
    ADD CONSTRAINT submissions_submitter_id_fkey FOREIGN KEY (submitter_id) REFERENCES users(id);
ALTER TABLE ONLY uploads
    ADD CONSTRAINT uploads_area_id_fkey FOREIGN KEY (area_id) REFERENCES areas(id);
ALTER TABLE ONLY uploads
    ADD CONSTRAINT uploads_author_id_fkey FOREIGN KEY (author_id) REFERENCES users(id);
ALTER TABLE ONLY workflows
    ADD CONSTRAINT workflows_area_id_fkey FOREIGN KEY (area_id) REFERENCES areas(id);
ALTER TABLE approval_steps ENABLE ROW LEVEL SECURITY;
ALTER TABLE approvals ENABLE ROW LEVEL SECURITY;
CREATE POLICY area_wall ON approval_steps USING (((area_id = ( SELECT (NULLIF(current_setting('areaway.area'::text, true), ''::text))::uuid AS "nullif")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON approvals USING (((area_id = ( SELECT (NULLIF(current_setting('areaway.area'::text, true), ''::text))::uuid AS "nullif")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON audit_events USING (((area_id = ( SELECT (NULLIF(current_setting('areaway.area'::text, true), ''::text))::uuid AS "nullif")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON audit_records USING (((area_id = ( SELECT (NULLIF(current_setting('areaway.area'::text, true), ''::text))::uuid AS "nullif")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON card_participants USING (((area_id = ( SELECT (NULLIF(current_setting('areaway.area'::text, true), ''::text))::uuid AS "nullif")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON cards USING (((area_id = ( SELECT (NULLIF(current_setting('areaway.area'::text, true), ''::text))::uuid AS "nullif")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON comments USING (((area_id = ( SELECT (NULLIF(current_setting('areaway.area'::text, true), ''::text))::uuid AS "nullif")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON contacts USING (((area_id = ( SELECT (NULLIF(current_setting('areaway.area'::text, true), ''::text))::uuid AS "nullif")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON document_versions USING (((area_id = ( SELECT (NULLIF(current_setting('areaway.area'::text, true), ''::text))::uuid AS "nullif")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON documents USING (((area_id = ( SELECT (NULLIF(current_setting('areaway.area'::text, true), ''::text))::uuid AS "nullif")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON envelopes USING (((area_id = ( SELECT (NULLIF(current_setting('areaway.area'::text, true), ''::text))::uuid AS "nullif")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON extractions USING (((area_id = ( SELECT (NULLIF(current_setting('areaway.area'::text, true), ''::text))::uuid AS "nullif")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON folders USING (((area_id = ( SELECT (NULLIF(current_setting('areaway.area'::text, true), ''::text))::uuid AS "nullif")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON forms USING (((area_id = ( SELECT (NULLIF(current_setting('areaway.area'::text, true), ''::text))::uuid AS "nullif")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON kept_files USING (((area_id = ( SELECT (NULLIF(current_setting('areaway.area'::text, true), ''::text))::uuid AS "nullif")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON review_comments USING (((area_id = ( SELECT (NULLIF(current_setting('areaway.area'::text, true), ''::text))::uuid AS "nullif")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON reviews USING (((area_id = ( SELECT (NULLIF(current_setting('areaway.area'::text, true), ''::text))::uuid AS "nullif")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON search_pages USING (((area_id = ( SELECT (NULLIF(current_setting('areaway.area'::text, true), ''::text))::uuid AS "nullif")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON signers USING (((area_id = ( SELECT (NULLIF(current_setting('areaway.area'::text, true), ''::text))::uuid AS "nullif")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON stages USING (((area_id = ( SELECT (NULLIF(current_setting('areaway.area'::text, true), ''::text))::uuid AS "nullif")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON submissions USING (((area_id = ( SELECT (NULLIF(current_setting('areaway.area'::text, true), ''::text))::uuid AS "nullif")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON uploads USING (((area_id = ( SELECT (NULLIF(current_setting('areaway.area'::text, true), ''::text))::uuid AS "nullif")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
CREATE POLICY area_wall ON workflows USING (((area_id = ( SELECT (NULLIF(current_setting('areaway.area'::text, true), ''::text))::uuid AS "nullif")) OR ( SELECT (current_setting('areaway.all_areas'::text, true) = 'on'::text))));
ALTER TABLE audit_events ENABLE ROW LEVEL SECURITY;
ALTER TABLE audit_records ENABLE ROW LEVEL SECURITY;
ALTER TABLE card_participants ENABLE ROW LEVEL SECURITY;
ALTER TABLE cards ENABLE ROW LEVEL SECURITY;
ALTER TABLE comments ENABLE ROW LEVEL SECURITY;
ALTER TABLE contacts ENABLE ROW LEVEL SECURITY;
ALTER TABLE document_versions ENABLE ROW LEVEL SECURITY;
ALTER TABLE documents ENABLE ROW LEVEL SECURITY;
ALTER TABLE envelopes ENABLE ROW LEVEL SECURITY;
ALTER TABLE extractions ENABLE ROW LEVEL SECURITY;
ALTER TABLE folders ENABLE ROW LEVEL SECURITY;
ALTER TABLE forms ENABLE ROW LEVEL SECURITY;
ALTER TABLE kept_files ENABLE ROW LEVEL SECURITY;
ALTER TABLE review_comments ENABLE ROW LEVEL SECURITY;
ALTER TABLE reviews ENABLE ROW LEVEL SECURITY;
ALTER TABLE search_pages ENABLE ROW LEVEL SECURITY;
ALTER TABLE signers ENABLE ROW LEVEL SECURITY;
ALTER TABLE stages ENABLE ROW LEVEL SECURITY;
ALTER TABLE submissions ENABLE ROW LEVEL SECURITY;
ALTER TABLE uploads ENABLE ROW LEVEL SECURITY;
ALTER TABLE workflows ENABLE ROW LEVEL SECURITY;

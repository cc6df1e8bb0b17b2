CREATE TABLE "envelopes" (
    "area_id" uuid NOT NULL,
    "id" uuid NOT NULL,
    "created_at" timestamptz NOT NULL,
    "updated_at" timestamptz NOT NULL,
    "document_id" uuid NOT NULL,
    "card_id" uuid,
    "version_id" uuid NOT NULL,
    "signed_version_id" uuid,
    "status" text COLLATE "C" NOT NULL,
    "order" text COLLATE "C",
    "sender_id" uuid NOT NULL,
    "message" text COLLATE "C",
    "last_activity_at" timestamptz NOT NULL,
    "expires_at" timestamptz,
    "signed_on" date,
    "void_reason" text COLLATE "C",
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "document_id") REFERENCES "documents" (area_id, id),
    FOREIGN KEY (area_id, "card_id") REFERENCES "cards" (area_id, id),
    FOREIGN KEY (area_id, "version_id") REFERENCES "document_versions" (area_id, id),
    FOREIGN KEY (area_id, "signed_version_id") REFERENCES "document_versions" (area_id, id),
    FOREIGN KEY ("sender_id") REFERENCES "users" (id)
);
CREATE INDEX envelopes_document_id_idx ON "envelopes" (area_id, "document_id", id);
CREATE INDEX envelopes_card_id_idx ON "envelopes" (area_id, "card_id", id);
CREATE INDEX envelopes_version_id_idx ON "envelopes" (area_id, "version_id", id);
CREATE INDEX envelopes_signed_version_id_idx ON "envelopes" (area_id, "signed_version_id", id);
CREATE INDEX envelopes_status_idx ON "envelopes" (area_id, "status", id);

CREATE TABLE "signers" (
    "area_id" uuid NOT NULL,
    "id" uuid NOT NULL,
    "created_at" timestamptz NOT NULL,
    "updated_at" timestamptz NOT NULL,
    "envelope_id" uuid NOT NULL,
    "contact_id" uuid NOT NULL,
    "position" bigint NOT NULL,
    "name" text COLLATE "C" NOT NULL,
    "name_fold" text COLLATE "C" NOT NULL,
    "email" text COLLATE "C" NOT NULL,
    "email_fold" text COLLATE "C" NOT NULL,
    "status" text COLLATE "C" NOT NULL,
    "sent_at" timestamptz,
    "undeliverable" boolean,
    "reminded_at" timestamptz,
    "answered_at" timestamptz,
    "signed_name" text COLLATE "C",
    "decline_reason" text COLLATE "C",
    "ip_address" text COLLATE "C",
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "envelope_id") REFERENCES "envelopes" (area_id, id),
    FOREIGN KEY (area_id, "contact_id") REFERENCES "contacts" (area_id, id)
);
CREATE INDEX signers_envelope_id_idx ON "signers" (area_id, "envelope_id", id);
CREATE INDEX signers_contact_id_idx ON "signers" (area_id, "contact_id", id);
-- Idle envelopes.
CREATE INDEX envelopes_idle_idx ON "envelopes" (area_id, "status", "last_activity_at", id);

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
-- Idle envelopes.
CREATE INDEX envelopes_idle_idx ON "envelopes" (area_id, "status", "last_activity_at", id);

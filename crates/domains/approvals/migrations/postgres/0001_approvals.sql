CREATE TABLE "approvals" (
    "area_id" uuid NOT NULL,
    "id" uuid NOT NULL,
    "created_at" timestamptz NOT NULL,
    "updated_at" timestamptz NOT NULL,
    "card_id" uuid NOT NULL,
    "status" text COLLATE "C" NOT NULL,
    "requester_id" uuid NOT NULL,
    "note" text COLLATE "C",
    "value" bigint,
    "currency" text COLLATE "C",
    "counterparty_name" text COLLATE "C",
    "versions" json NOT NULL,
    "ended_at" timestamptz,
    "reason" text COLLATE "C",
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "card_id") REFERENCES "cards" (area_id, id),
    FOREIGN KEY ("requester_id") REFERENCES "users" (id)
);
CREATE INDEX approvals_card_id_idx ON "approvals" (area_id, "card_id", id);
CREATE INDEX approvals_status_idx ON "approvals" (area_id, "status", id);

CREATE TABLE "approval_steps" (
    "area_id" uuid NOT NULL,
    "id" uuid NOT NULL,
    "created_at" timestamptz NOT NULL,
    "updated_at" timestamptz NOT NULL,
    "approval_id" uuid NOT NULL,
    "tier" bigint NOT NULL,
    "approver_id" uuid NOT NULL,
    "status" text COLLATE "C" NOT NULL,
    "asked_at" timestamptz,
    "decided_at" timestamptz,
    "comment" text COLLATE "C",
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "approval_id") REFERENCES "approvals" (area_id, id),
    FOREIGN KEY ("approver_id") REFERENCES "users" (id)
);
CREATE INDEX approval_steps_approval_id_idx ON "approval_steps" (area_id, "approval_id", id);
CREATE INDEX approval_steps_approver_id_idx ON "approval_steps" (area_id, "approver_id", id);
-- The inbox.
CREATE INDEX approval_steps_open_idx ON "approval_steps" (area_id, "approver_id", "status", "asked_at", id);

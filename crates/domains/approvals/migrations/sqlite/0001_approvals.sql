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
-- The inbox.
CREATE INDEX approval_steps_open_idx ON "approval_steps" (area_id, "approver_id", "status", "asked_at", id);

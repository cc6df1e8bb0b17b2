ALTER TABLE "approvals" ADD COLUMN "skipped_tiers" TEXT;

ALTER TABLE "approval_steps" ADD COLUMN "stand_in_id" TEXT REFERENCES "users" (id);
ALTER TABLE "approval_steps" ADD COLUMN "decided_by_id" TEXT REFERENCES "users" (id);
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

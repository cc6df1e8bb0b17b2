ALTER TABLE "approvals" ADD COLUMN "skipped_tiers" json;

ALTER TABLE "approval_steps" ADD COLUMN "stand_in_id" uuid REFERENCES "users" (id);
ALTER TABLE "approval_steps" ADD COLUMN "decided_by_id" uuid REFERENCES "users" (id);
CREATE INDEX approval_steps_stand_in_id_idx ON "approval_steps" (area_id, "stand_in_id", id);

CREATE TABLE "stand_ins" (
    "area_id" uuid NOT NULL,
    "id" uuid NOT NULL,
    "created_at" timestamptz NOT NULL,
    "updated_at" timestamptz NOT NULL,
    "user_id" uuid NOT NULL,
    "stand_in_id" uuid NOT NULL,
    "first_day" date NOT NULL,
    "last_day" date NOT NULL,
    "ended_at" timestamptz,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY ("user_id") REFERENCES "users" (id),
    FOREIGN KEY ("stand_in_id") REFERENCES "users" (id)
);
CREATE INDEX stand_ins_user_id_idx ON "stand_ins" (area_id, "user_id", id);
CREATE INDEX stand_ins_stand_in_id_idx ON "stand_ins" (area_id, "stand_in_id", id);

CREATE TABLE "workflows" (
    "area_id" uuid NOT NULL,
    "id" uuid NOT NULL,
    "created_at" timestamptz NOT NULL,
    "updated_at" timestamptz NOT NULL,
    "name" text COLLATE "C" NOT NULL,
    "name_fold" text COLLATE "C" NOT NULL,
    "description" text COLLATE "C",
    "approval_tiers" json,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id)
);
CREATE UNIQUE INDEX workflows_name_key ON "workflows" (area_id, "name_fold");

CREATE TABLE "stages" (
    "area_id" uuid NOT NULL,
    "id" uuid NOT NULL,
    "created_at" timestamptz NOT NULL,
    "updated_at" timestamptz NOT NULL,
    "workflow_id" uuid NOT NULL,
    "name" text COLLATE "C" NOT NULL,
    "name_fold" text COLLATE "C" NOT NULL,
    "position" bigint NOT NULL,
    "next" json,
    "requires" json NOT NULL,
    "closed" boolean NOT NULL,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "workflow_id") REFERENCES "workflows" (area_id, id)
);
CREATE INDEX stages_workflow_id_idx ON "stages" (area_id, "workflow_id", id);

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

CREATE TABLE "forms" (
    "area_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "name_fold" TEXT NOT NULL,
    "description" TEXT,
    "description_fold" TEXT,
    "workflow_id" TEXT NOT NULL,
    "assignee_id" TEXT,
    "questions" TEXT NOT NULL,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "workflow_id") REFERENCES "workflows" (area_id, id),
    FOREIGN KEY ("assignee_id") REFERENCES "users" (id)
) STRICT;
CREATE UNIQUE INDEX forms_name_key ON "forms" (area_id, "name_fold");
CREATE INDEX forms_workflow_id_idx ON "forms" (area_id, "workflow_id", id);

CREATE TABLE "submissions" (
    "area_id" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "form_id" TEXT,
    "form_name" TEXT NOT NULL,
    "form_name_fold" TEXT NOT NULL,
    "card_id" TEXT NOT NULL,
    "submitter_id" TEXT NOT NULL,
    "answers" TEXT NOT NULL,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "form_id") REFERENCES "forms" (area_id, id),
    FOREIGN KEY (area_id, "card_id") REFERENCES "cards" (area_id, id),
    FOREIGN KEY ("submitter_id") REFERENCES "users" (id)
) STRICT;
CREATE INDEX submissions_form_id_idx ON "submissions" (area_id, "form_id", id);
CREATE INDEX submissions_card_id_idx ON "submissions" (area_id, "card_id", id);
CREATE INDEX submissions_submitter_id_idx ON "submissions" (area_id, "submitter_id", id);

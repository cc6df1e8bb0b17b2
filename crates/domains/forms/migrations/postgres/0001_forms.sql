CREATE TABLE "forms" (
    "area_id" uuid NOT NULL,
    "id" uuid NOT NULL,
    "created_at" timestamptz NOT NULL,
    "updated_at" timestamptz NOT NULL,
    "name" text COLLATE "C" NOT NULL,
    "name_fold" text COLLATE "C" NOT NULL,
    "description" text COLLATE "C",
    "description_fold" text COLLATE "C",
    "workflow_id" uuid NOT NULL,
    "assignee_id" uuid,
    "questions" json NOT NULL,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "workflow_id") REFERENCES "workflows" (area_id, id),
    FOREIGN KEY ("assignee_id") REFERENCES "users" (id)
);
CREATE UNIQUE INDEX forms_name_key ON "forms" (area_id, "name_fold");
CREATE INDEX forms_workflow_id_idx ON "forms" (area_id, "workflow_id", id);

CREATE TABLE "submissions" (
    "area_id" uuid NOT NULL,
    "id" uuid NOT NULL,
    "created_at" timestamptz NOT NULL,
    "updated_at" timestamptz NOT NULL,
    "form_id" uuid,
    "form_name" text COLLATE "C" NOT NULL,
    "form_name_fold" text COLLATE "C" NOT NULL,
    "card_id" uuid NOT NULL,
    "submitter_id" uuid NOT NULL,
    "answers" json NOT NULL,
    PRIMARY KEY (area_id, id),
    FOREIGN KEY ("area_id") REFERENCES "areas" (id),
    FOREIGN KEY (area_id, "form_id") REFERENCES "forms" (area_id, id),
    FOREIGN KEY (area_id, "card_id") REFERENCES "cards" (area_id, id),
    FOREIGN KEY ("submitter_id") REFERENCES "users" (id)
);
CREATE INDEX submissions_form_id_idx ON "submissions" (area_id, "form_id", id);
CREATE INDEX submissions_card_id_idx ON "submissions" (area_id, "card_id", id);
CREATE INDEX submissions_submitter_id_idx ON "submissions" (area_id, "submitter_id", id);

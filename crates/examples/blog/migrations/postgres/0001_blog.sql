CREATE TABLE "categories" (
    "id" uuid NOT NULL,
    "created_at" timestamptz NOT NULL,
    "updated_at" timestamptz NOT NULL,
    "name" text COLLATE "C" NOT NULL,
    "name_fold" text COLLATE "C" NOT NULL,
    "parent_id" uuid,
    PRIMARY KEY (id),
    FOREIGN KEY ("parent_id") REFERENCES "categories" (id)
);
CREATE UNIQUE INDEX categories_name_key ON "categories" ("name_fold", COALESCE("parent_id", '00000000-0000-0000-0000-000000000000'));
CREATE INDEX categories_parent_id_idx ON "categories" ("parent_id", id);

CREATE TABLE "blog_users" (
    "id" uuid NOT NULL,
    "created_at" timestamptz NOT NULL,
    "updated_at" timestamptz NOT NULL,
    "name" text COLLATE "C" NOT NULL,
    "name_fold" text COLLATE "C" NOT NULL,
    "email" text COLLATE "C" NOT NULL,
    "email_fold" text COLLATE "C" NOT NULL,
    PRIMARY KEY (id)
);
CREATE UNIQUE INDEX blog_users_email_key ON "blog_users" ("email_fold");

CREATE TABLE "posts" (
    "id" uuid NOT NULL,
    "created_at" timestamptz NOT NULL,
    "updated_at" timestamptz NOT NULL,
    "title" text COLLATE "C" NOT NULL,
    "title_fold" text COLLATE "C" NOT NULL,
    "slug" text COLLATE "C" NOT NULL,
    "slug_fold" text COLLATE "C" NOT NULL,
    "content" text COLLATE "C",
    "content_fold" text COLLATE "C",
    "status" text COLLATE "C" NOT NULL,
    "published_at" timestamptz,
    "author_id" uuid,
    "internal_notes" text COLLATE "C",
    "internal_notes_fold" text COLLATE "C",
    PRIMARY KEY (id),
    FOREIGN KEY ("author_id") REFERENCES "blog_users" (id)
);
CREATE UNIQUE INDEX posts_slug_key ON "posts" ("slug_fold");
CREATE INDEX posts_author_id_idx ON "posts" ("author_id", id);

CREATE TABLE "comments" (
    "id" uuid NOT NULL,
    "created_at" timestamptz NOT NULL,
    "updated_at" timestamptz NOT NULL,
    "text" text COLLATE "C" NOT NULL,
    "text_fold" text COLLATE "C" NOT NULL,
    "approved" boolean NOT NULL,
    "post_id" uuid NOT NULL,
    PRIMARY KEY (id),
    FOREIGN KEY ("post_id") REFERENCES "posts" (id)
);
CREATE INDEX comments_post_id_idx ON "comments" ("post_id", id);

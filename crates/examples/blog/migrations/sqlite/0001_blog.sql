CREATE TABLE "categories" (
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "name_fold" TEXT NOT NULL,
    "parent_id" TEXT,
    PRIMARY KEY (id),
    FOREIGN KEY ("parent_id") REFERENCES "categories" (id)
) STRICT;
CREATE UNIQUE INDEX categories_name_key ON "categories" ("name_fold", COALESCE("parent_id", '00000000-0000-0000-0000-000000000000'));
CREATE INDEX categories_parent_id_idx ON "categories" ("parent_id", id);

CREATE TABLE "blog_users" (
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "name_fold" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "email_fold" TEXT NOT NULL,
    PRIMARY KEY (id)
) STRICT;
CREATE UNIQUE INDEX blog_users_email_key ON "blog_users" ("email_fold");

CREATE TABLE "posts" (
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "title" TEXT NOT NULL,
    "title_fold" TEXT NOT NULL,
    "slug" TEXT NOT NULL,
    "slug_fold" TEXT NOT NULL,
    "content" TEXT,
    "content_fold" TEXT,
    "status" TEXT NOT NULL,
    "published_at" INTEGER,
    "author_id" TEXT,
    "internal_notes" TEXT,
    "internal_notes_fold" TEXT,
    PRIMARY KEY (id),
    FOREIGN KEY ("author_id") REFERENCES "blog_users" (id)
) STRICT;
CREATE UNIQUE INDEX posts_slug_key ON "posts" ("slug_fold");
CREATE INDEX posts_author_id_idx ON "posts" ("author_id", id);

CREATE TABLE "comments" (
    "id" TEXT NOT NULL,
    "created_at" INTEGER NOT NULL,
    "updated_at" INTEGER NOT NULL,
    "text" TEXT NOT NULL,
    "text_fold" TEXT NOT NULL,
    "approved" INTEGER NOT NULL,
    "post_id" TEXT NOT NULL,
    PRIMARY KEY (id),
    FOREIGN KEY ("post_id") REFERENCES "posts" (id)
) STRICT;
CREATE INDEX comments_post_id_idx ON "comments" ("post_id", id);

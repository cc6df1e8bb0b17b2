//! Each ordinary change to a list is drafted, and then run on tables that have rows in two areas.

use areaway_store::draft::{Draft, Intent, draft};
use areaway_store::tree::Write;
use areaway_store::{
    Column, Content, FromRow, Index, Kind, Migration, Migrations, Reach, Store, Table, Value, sql,
};
use areaway_testkit::TestDatabase;
use uuid::Uuid;

static CORE: Migrations = Migrations {
    name: "core",
    after: &[],
    steps: &[Migration {
        name: "0001",
        sqlite: "CREATE TABLE areas (id TEXT PRIMARY KEY); CREATE TABLE users (id TEXT PRIMARY KEY)",
        postgres: "CREATE TABLE areas (id uuid PRIMARY KEY); CREATE TABLE users (id uuid PRIMARY KEY)",
    }],
    unwalled: &[],
};

/// A domain with suppliers, orders and the orders' lines, and a database that it has filled.
struct Shop {
    tables: Vec<Table>,
    steps: Vec<Migration>,
    store: Store,
    _database: TestDatabase,
}

fn list(name: &str, fields: impl IntoIterator<Item = Column>) -> Table {
    let mut columns = vec![
        Column::new("id", Kind::Uuid),
        Column::new("created_at", Kind::Timestamp),
        Column::new("updated_at", Kind::Timestamp),
    ];
    columns.extend(fields);
    Table { name: name.into(), in_area: true, columns, revision: 0 }
}

fn text(name: &str) -> Column {
    Column { folded: true, ..Column::new(name, Kind::Text) }
}

fn optional(column: Column) -> Column {
    Column { nullable: true, ..column }
}

fn relation(name: &str, target: &str) -> Column {
    let references = Some((target.into(), true));
    Column { references, index: Index::Plain, ..Column::new(name, Kind::Uuid) }
}

fn choices(names: &[&str]) -> Content {
    Content::Choice(names.iter().map(|name| name.to_string()).collect())
}

fn renaming(place: &str, new: &str) -> Intent {
    Intent { renames: [(place.into(), new.into())].into(), ..Intent::default() }
}

fn dropping(place: &str) -> Intent {
    Intent { drops: [place.into()].into(), ..Intent::default() }
}

fn filling(place: &str, value: Option<&str>) -> Intent {
    Intent { fills: [(place.into(), value.map(Value::from))].into(), ..Intent::default() }
}

impl Shop {
    async fn open() -> Self {
        let database = TestDatabase::create().await;
        let store = Store::open(database.url(), 2).await.unwrap();
        let mut shop =
            Self { tables: Self::first_tables(), steps: Vec::new(), store, _database: database };
        shop.migrate(Intent::default()).await;

        let [_, orders, lines] = &*Self::first_tables().leak() else { unreachable!() };
        for (title, notes, status) in [("Äpfel", Some("GRÜN"), "open"), ("Bolts", None, "held")] {
            let area = Uuid::now_v7();
            let mut tx = shop.store.write(Reach::Area(area)).await.unwrap();
            tx.execute(sql!("INSERT INTO areas VALUES ($1)", area)).await.unwrap();
            let now = Value::from(jiff::Timestamp::UNIX_EPOCH);
            let row = |id: Uuid, fields: &[Value]| {
                [&[id.into(), now.clone(), now.clone()], fields].concat()
            };
            let order = Uuid::now_v7();
            let fields = [title.into(), notes.into(), "STRAßE".into(), 5.into(), status.into()];
            tx.write(Write::Insert(orders, &row(order, &fields))).await.unwrap();
            tx.write(Write::Insert(lines, &row(Uuid::now_v7(), &[order.into()]))).await.unwrap();
            tx.commit().await.unwrap();
        }
        shop
    }

    fn first_tables() -> Vec<Table> {
        let order_fields = [
            Column { index: Index::Plain, ..text("title") },
            optional(text("notes")),
            Column::new("address", Kind::Text),
            Column::new("fee", Kind::Int),
            Column { content: choices(&["open", "held"]), ..Column::new("status", Kind::Text) },
        ];
        vec![
            list("suppliers", []),
            list("orders", order_fields),
            list("lines", [relation("order_id", "orders")]),
        ]
    }

    fn orders(&mut self) -> &mut Vec<Column> {
        &mut self.tables[1].columns
    }

    fn field(&mut self, name: &str) -> &mut Column {
        self.orders().iter_mut().find(|column| column.name == name).unwrap()
    }

    fn owners(&self) -> [&'static Migrations; 2] {
        let steps = self.steps.clone().leak();
        [
            &CORE,
            Box::leak(Box::new(Migrations {
                name: "shop",
                after: &["core"],
                steps,
                unwalled: &[],
            })),
        ]
    }

    fn declared(&self) -> Vec<(&str, &Table)> {
        self.tables.iter().map(|table| ("shop", table)).collect()
    }

    async fn draft(&self, intent: Intent) -> areaway_store::Result<Draft> {
        let owners = self.owners();
        draft(&owners, owners[1], &self.declared(), &intent).await
    }

    async fn questions(&self) -> String {
        let Draft::Unclear(questions) = self.draft(Intent::default()).await.unwrap() else {
            panic!("nothing was asked");
        };
        questions.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
    }

    async fn differences(&self) -> Vec<String> {
        let mut tx = self.store.read(Reach::AllAreas).await.unwrap();
        let differences = tx.differences(&self.owners(), &self.declared()).await.unwrap();
        differences.into_iter().map(|difference| difference.sentence).collect()
    }

    async fn run(&mut self, sqlite: String, postgres: String) -> areaway_store::Result<()> {
        let name = format!("{:04}", self.steps.len() + 1).leak();
        self.steps.push(Migration { name, sqlite: sqlite.leak(), postgres: postgres.leak() });
        let outcome = self.store.migrate(&self.owners()).await;
        if outcome.is_err() {
            self.steps.pop();
        }
        outcome
    }

    /// Drafts, lets `edit` be the author who reviews each script, and runs the migration.
    async fn try_edited(
        &mut self,
        intent: Intent,
        edit: impl Fn(String) -> String,
    ) -> areaway_store::Result<()> {
        assert!(!self.differences().await.is_empty(), "the sweep would not notice this change");
        let drafted = self.draft(intent).await.unwrap();
        let Draft::Ready { sqlite, postgres, .. } = drafted else { panic!("{drafted:?}") };
        self.run(edit(sqlite), edit(postgres)).await?;
        assert_eq!(self.differences().await, [""; 0]);
        Ok(())
    }

    async fn migrate(&mut self, intent: Intent) {
        self.try_edited(intent, |script| script).await.unwrap();
    }

    async fn rows<R: FromRow>(&self, select: &str) -> Vec<R> {
        let mut tx = self.store.read(Reach::AllAreas).await.unwrap();
        tx.all(sql!(select)).await.unwrap()
    }

    /// A column of each order, as text.
    async fn values(&self, column: &str) -> Vec<String> {
        let select =
            format!("SELECT coalesce(CAST({column} AS text), '-') FROM orders ORDER BY id");
        self.rows::<(String,)>(&select).await.into_iter().map(|(value,)| value).collect()
    }

    async fn refuses(&self, statement: &str) -> bool {
        let mut tx = self.store.write(Reach::AllAreas).await.unwrap();
        tx.execute(sql!(statement)).await.is_err()
    }
}

#[tokio::test]
async fn a_new_field_is_empty_or_has_its_default_or_is_asked_about() {
    let mut shop = Shop::open().await;
    shop.orders().push(optional(Column::new("due", Kind::Date)));
    shop.orders().push(Column { default: Some("O'Neill".into()), ..text("buyer") });
    shop.orders().push(Column { default: Some(true.into()), ..Column::new("urgent", Kind::Bool) });
    shop.orders().push(text("centre"));
    insta::assert_snapshot!(shop.questions().await, @"
    `orders.centre` is required, and stored records may have no value for it.
        --fill orders.centre=VALUE  gives them that value
        --no-fill orders.centre     fails while there are any; a marked place lets your SQL fill them
    ");

    shop.migrate(filling("orders.centre", Some("Süd"))).await;

    assert_eq!(shop.values("due").await, ["-", "-"]);
    assert_eq!(shop.values("buyer || buyer_fold").await, ["O'Neillo'neill"; 2]);
    assert_eq!(shop.values("centre || centre_fold").await, ["Südsüd"; 2]);
    assert_eq!(shop.rows::<(bool,)>("SELECT urgent FROM orders").await, [(true,); 2]);
}

#[tokio::test]
async fn a_field_that_is_gone_is_renamed_or_dropped_as_the_author_says() {
    let mut shop = Shop::open().await;
    shop.field("notes").name = "remarks".into();
    insta::assert_snapshot!(shop.questions().await, @"
    No field has the column `orders.notes` any more.
        --rename orders.notes=remarks  keeps its values
        --drop orders.notes            deletes its values permanently
    ");
    shop.migrate(renaming("orders.notes", "remarks")).await;
    assert_eq!(shop.values("remarks || remarks_fold").await, ["GRÜNgrün", "-"]);

    // This one has an index.
    shop.field("title").name = "subject".into();
    shop.migrate(renaming("orders.title", "subject")).await;
    assert_eq!(shop.values("subject").await, ["Äpfel", "Bolts"]);

    shop.orders().retain(|column| column.name != "subject");
    shop.migrate(dropping("orders.subject")).await;
    assert_eq!(shop.values("remarks").await, ["GRÜN", "-"]);
}

#[tokio::test]
async fn an_answer_that_fits_nothing_is_refused() {
    let mut shop = Shop::open().await;
    assert!(matches!(shop.draft(Intent::default()).await.unwrap(), Draft::Nothing));
    shop.orders().push(optional(text("remarks")));
    for (intent, why) in [
        (dropping("orders.notes"), "`--drop orders.notes` is about nothing that has changed"),
        (renaming("orders.nots", "remarks"), "`--rename orders.nots` is about nothing"),
        (renaming("orders.notes", "title"), "no newly declared column"),
    ] {
        let refusal = shop.draft(intent).await.unwrap_err().to_string();
        assert!(refusal.contains(why), "{refusal}");
    }
}

#[tokio::test]
async fn an_optional_field_becomes_required_and_optional_again() {
    let mut shop = Shop::open().await;
    shop.field("notes").nullable = false;
    assert!(shop.questions().await.starts_with("`orders.notes` is required"));

    let unfilled = shop.try_edited(filling("orders.notes", None), |script| script).await;
    assert!(unfilled.unwrap_err().to_string().to_lowercase().contains("null"));
    assert_eq!(shop.values("notes").await, ["GRÜN", "-"]);

    shop.migrate(filling("orders.notes", Some("None"))).await;
    assert_eq!(shop.values("notes || notes_fold").await, ["GRÜNgrün", "Nonenone"]);
    assert!(shop.refuses("UPDATE orders SET notes = NULL").await);

    shop.field("notes").nullable = true;
    shop.migrate(Intent::default()).await;
    assert!(!shop.refuses("UPDATE orders SET notes = NULL, notes_fold = NULL").await);
}

#[tokio::test]
async fn a_relation_gets_its_key_and_a_rebuild_keeps_what_was_made_by_hand() {
    let mut shop = Shop::open().await;
    let by_hand = |id: &str| {
        format!(
            "CREATE TABLE stamps (area_id {id}, order_id {id},
                 FOREIGN KEY (area_id, order_id) REFERENCES orders (area_id, id) ON DELETE CASCADE);
             INSERT INTO stamps SELECT area_id, id FROM orders;
             CREATE UNIQUE INDEX one_fee ON orders (area_id, fee, status);"
        )
    };
    shop.run(by_hand("TEXT"), by_hand("uuid")).await.unwrap();

    shop.orders().push(optional(relation("supplier_id", "suppliers")));
    shop.migrate(Intent::default()).await;

    assert_eq!(shop.values("title").await, ["Äpfel", "Bolts"]);
    assert!(shop.refuses("UPDATE orders SET supplier_id = id").await);
    assert!(shop.refuses("DELETE FROM orders").await, "their lines still point to them");
    assert_eq!(shop.rows::<(i64,)>("SELECT count(*) FROM stamps").await, [(2,)]);
    let tables = shop.store.read(Reach::NoArea).await.unwrap().describe().await.unwrap();
    assert!(tables["orders"].indexes.iter().any(|index| index.name == "one_fee"));
    assert_eq!(tables["orders"].secured, shop.store.is_postgres());

    // It is a plain id from now on, and then it goes.
    shop.field("supplier_id").references = None;
    shop.migrate(Intent::default()).await;
    assert!(!shop.refuses("UPDATE orders SET supplier_id = id").await);
    shop.tables[2].columns.pop();
    shop.migrate(dropping("lines.order_id")).await;
    assert!(!shop.refuses("DELETE FROM orders").await);
}

#[tokio::test]
async fn a_migration_that_breaks_a_key_changes_nothing() {
    let mut shop = Shop::open().await;
    let refusal = shop.run("DELETE FROM orders".into(), "DELETE FROM orders".into()).await;
    assert!(refusal.unwrap_err().to_string().contains("foreign key"));
    assert_eq!(shop.values("title").await, ["Äpfel", "Bolts"]);
}

#[tokio::test]
async fn indexes_and_folded_copies_come_and_go() {
    let mut shop = Shop::open().await;
    shop.field("title").index = Index::None;
    shop.field("notes").folded = false;
    *shop.field("address") = Column { index: Index::Unique(None), ..text("address") };
    insta::assert_snapshot!(shop.differences().await.join("\n"), @"
    column `orders.address_fold` is missing
    column `orders.notes_fold` is not declared
    index `orders_address_key` is missing
    index `orders_title_idx` is not declared
    ");

    shop.migrate(Intent::default()).await;
    assert_eq!(shop.values("address_fold").await, ["strasse"; 2]);
    assert_eq!(shop.values("notes").await, ["GRÜN", "-"]);

    shop.field("address").index = Index::Unique(Some("fee".into()));
    assert_eq!(shop.differences().await, ["index `orders_address_key` is not as declared"]);
    shop.migrate(Intent::default()).await;
}

#[tokio::test]
async fn choices_are_added_and_a_removed_one_needs_a_successor() {
    let mut shop = Shop::open().await;
    shop.field("status").content = choices(&["open", "held", "paid"]);
    shop.migrate(Intent::default()).await;

    shop.field("status").content = choices(&["open", "onHold", "paid"]);
    insta::assert_snapshot!(shop.questions().await, @"
    `orders.status` no longer has the choice `held`.
        --rename orders.status.held=open|onHold|paid  gives its records that choice
    ");
    shop.migrate(renaming("orders.status.held", "onHold")).await;
    assert_eq!(shop.values("status").await, ["open", "onHold"]);

    *shop.field("status") = text("status");
    shop.migrate(Intent::default()).await;
    assert_eq!(shop.values("status || status_fold").await, ["openopen", "onHoldonhold"]);
}

#[tokio::test]
async fn a_column_that_was_added_by_hand_gets_its_choices_recorded() {
    let mut shop = Shop::open().await;
    let add = "ALTER TABLE orders ADD size text";
    shop.run(add.into(), format!("{add} COLLATE \"C\"")).await.unwrap();
    let size = Column { content: choices(&["small", "large"]), ..Column::new("size", Kind::Text) };
    shop.orders().push(optional(size));

    let drafted = shop.draft(Intent::default()).await.unwrap();
    let Draft::Ready { sqlite, postgres, .. } = drafted else { panic!("{drafted:?}") };
    shop.run(sqlite, postgres).await.unwrap();

    shop.field("size").content = choices(&["small"]);
    assert!(shop.questions().await.contains("no longer has the choice `large`"));
}

#[tokio::test]
async fn a_whole_number_becomes_a_decimal_and_any_other_conversion_is_the_author_s() {
    let mut shop = Shop::open().await;
    shop.field("fee").content = Content::Decimal;
    shop.migrate(Intent::default()).await;
    assert_eq!(shop.values("fee").await, ["50000"; 2]);

    *shop.field("fee") = optional(text("fee"));
    insta::assert_snapshot!(shop.questions().await, @"
    `orders.fee` holds integer, and is to hold text.
        --drop orders.fee  deletes its values, after a marked place where your SQL can convert them
    ");
    let convert = "copy them here.\nUPDATE orders SET fee = 'Ü' || (fee_old / 10000);";
    let edit = |script: String| script.replace("copy them here.", convert);
    shop.try_edited(dropping("orders.fee"), edit).await.unwrap();
    assert_eq!(shop.values("fee || fee_fold").await, ["Ü5ü5"; 2]);
}

#[tokio::test]
async fn a_relation_to_another_list_does_not_keep_its_ids() {
    let mut shop = Shop::open().await;
    shop.tables[2].columns[3] = optional(relation("order_id", "suppliers"));
    assert!(shop.questions().await.contains("holds id in orders, and is to hold id in suppliers"));
    shop.migrate(dropping("lines.order_id")).await;
    assert_eq!(shop.rows::<(Option<Uuid>,)>("SELECT order_id FROM lines").await, [(None,); 2]);
}

#[tokio::test]
async fn lists_are_renamed_removed_and_added() {
    let mut shop = Shop::open().await;
    shop.tables[1].name = "purchases".into();
    shop.tables[2].columns[3].references = Some(("purchases".into(), true));
    assert!(shop.questions().await.contains("--rename orders=purchases  keeps its records"));
    shop.migrate(renaming("orders", "purchases")).await;
    assert_eq!(shop.rows::<(i64,)>("SELECT count(*) FROM purchases").await, [(2,)]);
    assert!(shop.refuses("DELETE FROM purchases").await);

    shop.tables.pop();
    // Each of these points to the other.
    shop.tables.push(list("hens", [optional(relation("egg_id", "eggs"))]));
    shop.tables.push(list("eggs", [relation("hen_id", "hens")]));
    shop.migrate(dropping("lines")).await;
    assert!(!shop.refuses("DELETE FROM purchases").await);
}

/// The table that the derive declares for a `Many`.
fn join_table(name: &str, owner: &str, target: &str) -> Table {
    let key = |list: &str| relation(&format!("{list}_id"), &format!("{list}s"));
    let once_each = Index::Unique(Some(format!("{owner}_id")));
    list(name, [key(owner), Column { index: once_each, ..key(target) }])
}

#[tokio::test]
async fn a_join_table_keeps_its_links_when_its_field_or_its_target_is_renamed() {
    let mut shop = Shop::open().await;
    shop.tables.push(join_table("order_extras", "order", "line"));
    shop.migrate(Intent::default()).await;
    let link = "INSERT INTO order_extras (area_id, id, created_at, updated_at, order_id, line_id)
                SELECT area_id, id, created_at, updated_at, order_id, id FROM lines";
    shop.run(link.into(), link.into()).await.unwrap();

    shop.tables[2].name = "parts".into();
    shop.tables[3] = join_table("order_spares", "order", "part");
    let renames =
        [("lines", "parts"), ("order_extras", "order_spares"), ("order_spares.line_id", "part_id")];
    let renames = renames.map(|(place, new)| (place.into(), new.into())).into();
    shop.migrate(Intent { renames, ..Intent::default() }).await;

    let links = "SELECT count(*) FROM order_spares JOIN parts ON parts.id = part_id";
    assert_eq!(shop.rows::<(i64,)>(links).await, [(2,)]);
    assert!(shop.refuses("DELETE FROM parts").await);

    shop.tables.pop();
    assert!(shop.questions().await.contains("--drop order_spares"));
    shop.migrate(dropping("order_spares")).await;
}

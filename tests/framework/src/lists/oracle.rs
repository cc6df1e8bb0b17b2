//! Random filters, answered by the database and by a plain evaluator.

use std::cmp::Ordering;

use areaway_testkit::{Value, json};
use fastrand::Rng;

use crate::fixture::{World, column, create};

const TEXTS: [&str; 10] = ["a", "A", "ab", "aB%", "a_b", "b\\", "Éa", "éA", "z", "日本"];
const SCALARS: [&str; 7] = ["label", "note", "rank", "price", "due", "seenAt", "colour"];

/// What one caller can see, with each relation as a list of rows.
struct Data {
    teams: Vec<Value>,
    items: Vec<Value>,
    parts: Vec<Value>,
}

fn value(rng: &mut Rng, field: &str) -> Value {
    match field {
        "rank" => json!(rng.i64(-2..3)),
        "price" => json!(rng.choice(["-1.50", "0", "2", "10", "10.25"])),
        "due" => json!(format!("2026-0{}-1{}", rng.u8(1..3), rng.u8(0..3))),
        "seenAt" => json!(format!("2026-01-0{}T0{}:00:00Z", rng.u8(1..3), rng.u8(0..3))),
        "colour" => json!(rng.choice(["red", "darkBlue"])),
        _ => json!(rng.choice(TEXTS)),
    }
}

fn filter(rng: &mut Rng, list: &str, depth: u8) -> Value {
    let relations: &[_] = match list {
        "item" => &[("team", "team"), ("parts", "part")],
        "team" => &[("items", "item")],
        _ => &[("item", "item")],
    };
    match rng.u8(if depth == 0 { 4..5 } else { 0..7 }) {
        0 | 1 => {
            let parts: Value = (0..rng.u8(0..4)).map(|_| filter(rng, list, depth - 1)).collect();
            json!({ (rng.choice(["AND", "OR", "NOT"]).unwrap()): parts })
        }
        2 | 3 => {
            let (name, other) = rng.choice(relations).unwrap();
            let quantifier = rng.choice(["some", "every", "none"]).unwrap();
            json!({ *name: { quantifier: filter(rng, other, depth - 1) } })
        }
        _ => {
            let field = if list == "item" { rng.choice(SCALARS).unwrap() } else { "name" };
            let all = [
                "equals",
                "not",
                "in",
                "notIn",
                "lt",
                "lte",
                "gt",
                "gte",
                "contains",
                "startsWith",
                "endsWith",
            ];
            let usable = match field {
                "colour" => 4,
                "label" | "note" | "name" => all.len(),
                _ => 8,
            };
            let operator = all[rng.usize(..usable)];
            let operand = match operator {
                "in" | "notIn" => (0..rng.u8(0..4)).map(|_| value(rng, field)).collect(),
                "equals" | "not" if rng.u8(..4) == 0 => Value::Null,
                _ => value(rng, field),
            };
            json!({ field: { operator: operand } })
        }
    }
}

fn order(field: &str, a: &Value, b: &Value) -> Ordering {
    let text = |value: &Value| value.as_str().unwrap().to_lowercase();
    match field {
        "rank" => a.as_i64().cmp(&b.as_i64()),
        "price" => text(a).parse::<f64>().unwrap().total_cmp(&text(b).parse().unwrap()),
        _ => text(a).cmp(&text(b)),
    }
}

fn holds(field: &str, actual: &Value, operator: &str, operand: &Value) -> bool {
    let text = |value: &Value| value.as_str().unwrap().to_lowercase();
    let same = |other: &Value| match (actual, other) {
        (Value::String(_), Value::String(_)) => text(actual) == text(other),
        _ => actual == other,
    };
    match operator {
        "equals" => same(operand),
        "not" => !same(operand),
        "in" => operand.as_array().unwrap().iter().any(same),
        "notIn" => !operand.as_array().unwrap().iter().any(same),
        _ if actual.is_null() => false,
        "lt" => order(field, actual, operand).is_lt(),
        "lte" => order(field, actual, operand).is_le(),
        "gt" => order(field, actual, operand).is_gt(),
        "gte" => order(field, actual, operand).is_ge(),
        "contains" => text(actual).contains(&text(operand)),
        "startsWith" => text(actual).starts_with(&text(operand)),
        _ => text(actual).ends_with(&text(operand)),
    }
}

impl Data {
    fn matches(&self, row: &Value, filter: &Value) -> bool {
        let (key, inner) = filter.as_object().unwrap().iter().next().unwrap();
        if let Some(parts) = inner.as_array() {
            let count = parts.iter().filter(|part| self.matches(row, part)).count();
            return match key.as_str() {
                "AND" => count == parts.len(),
                "OR" => count > 0,
                _ => count == 0,
            };
        }
        let (word, operand) = inner.as_object().unwrap().iter().next().unwrap();
        let (others, theirs, own) = match key.as_str() {
            "team" => (&self.teams, "id", "teamId"),
            "item" => (&self.items, "id", "itemId"),
            "items" => (&self.items, "teamId", "id"),
            "parts" => (&self.parts, "itemId", "id"),
            field => return holds(field, &row[field], word, operand),
        };
        let related = others.iter().filter(|other| other[theirs] == row[own]);
        let mut answers = related.map(|other| self.matches(other, operand));
        match word.as_str() {
            "some" => answers.any(|yes| yes),
            "every" => answers.all(|yes| yes),
            _ => !answers.any(|yes| yes),
        }
    }
}

#[tokio::test]
async fn case_13_random_filters_agree_with_a_plain_evaluator() {
    let World { ada, bo, .. } = World::new().await;
    let mut rng = Rng::with_seed(13);
    // Kept here as written, and not read back, so that the server's reading is not trusted.
    let mut data = Data { teams: Vec::new(), items: Vec::new(), parts: Vec::new() };
    let add = async |list, mut row: Value, hidden: bool, into: &mut Vec<Value>| {
        row["id"] = create(&ada, list, row.clone()).await;
        into.extend((!hidden).then(|| row.clone()));
        row["id"].clone()
    };
    let mut teams = vec![Value::Null];
    for (name, covert) in [("a", false), ("aB%", false), ("Éa", false), ("z", true)] {
        teams.push(
            add("team", json!({ "name": name, "covert": covert }), covert, &mut data.teams).await,
        );
    }
    for _ in 0..30 {
        let private = rng.u8(..5) == 0;
        let mut row = json!({ "private": private, "teamId": rng.choice(&teams) });
        for field in SCALARS {
            row[field] = if field == "label" || rng.u8(..4) > 0 {
                value(&mut rng, field)
            } else {
                Value::Null
            };
        }
        let item = add("item", row, private, &mut data.items).await;
        for name in rng.choose_multiple(["a", "a_b", "éA", "z"], 2) {
            let withdrawn = rng.u8(..3) == 0;
            let row = json!({ "itemId": item, "name": name, "withdrawn": withdrawn });
            add("part", row, private || withdrawn, &mut data.parts).await;
        }
    }

    let mut telling = 0;
    for _ in 0..300 {
        let filter = filter(&mut rng, "item", 3);
        let expected: Vec<_> = data
            .items
            .iter()
            .filter(|row| data.matches(row, &filter))
            .map(|row| &row["id"])
            .collect();
        let query = json!({ "where": filter, "take": 100, "fields": {} });
        assert_eq!(column(&bo, "item", "id", query).await, json!(expected), "{filter}");
        telling += usize::from(!expected.is_empty() && expected.len() < data.items.len());
    }
    assert!(telling > 150, "only {telling} filters told the rows apart");
}

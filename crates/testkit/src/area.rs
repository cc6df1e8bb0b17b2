use areaway_core::Role;
use uuid::Uuid;

use crate::{Client, TestApp};

/// An area with an admin.
#[derive(Clone)]
pub struct TestArea {
    id: Uuid,
    app: TestApp,
    admin: Client,
}

impl TestArea {
    pub(crate) async fn create(app: &TestApp, name: &str) -> Self {
        let admin = app.user(&format!("{name} Admin")).await;
        let id = app.directory().create_area(name, admin.user_id()).await.expect("create_area");
        Self { id, app: app.clone(), admin }
    }

    /// Its `areaId`.
    pub fn id(&self) -> Uuid {
        self.id
    }

    /// Its first admin.
    pub fn admin(&self) -> Client {
        self.admin.in_area(self)
    }

    /// Adds a new user as a member.
    pub async fn join(&self, name: &str, role: Role) -> Client {
        self.add(&self.app.user(name).await, role).await
    }

    /// Adds someone who exists as a member, and gives them back as a client of this area.
    pub async fn add(&self, person: &Client, role: Role) -> Client {
        self.app.directory().add_member(self.id, person.user_id(), role).await.expect("add_member");
        person.in_area(self)
    }
}

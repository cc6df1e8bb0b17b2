//! `backup` and `restore`, on the data of release 0.1.0's demo.

use std::path::PathBuf;

use crate::program::Installation;

/// An installation with data, and a backup of it.
async fn backed_up() -> (Installation, String) {
    let it = Installation::new().await;
    it.fill_as_released().await;
    let folder = it.path("backup").display().to_string();
    assert!(it.run(&format!("backup {folder}")).starts_with("Backed up the database and 11 files"));
    (it, folder)
}

fn first_file(files: PathBuf) -> PathBuf {
    let entries = |folder: PathBuf| folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    entries(entries(files).find(|path| path.is_dir()).unwrap()).next().unwrap()
}

#[tokio::test]
async fn a_backup_from_before_an_upgrade_restores_as_it_was_and_then_migrates() {
    let (original, backup) = backed_up().await;
    let restored = Installation::new().await;

    restored.run(&format!("restore --keep-access {backup}"));

    let counts = original.counts().await;
    assert!(counts["contacts"] > 0 && counts["audit_events"] > 0);
    assert_eq!(restored.counts().await, counts);
    assert!(restored.run("doctor").contains("every file that a record names is there (11)"));

    // In that release, a token works for as long as its signing key exists.
    let key = "INSERT INTO oauth_keys SELECT 'old', '', created_at, created_at FROM users LIMIT 1";
    restored.execute(key).await;
    restored.run("after-restore");
    let ended = restored.counts().await;
    assert_eq!(ended["oauth_keys"], 0);
    assert_eq!(ended["schema_migrations"], counts["schema_migrations"]);
    restored.run("migrate");
    assert!(restored.run("user list").contains("ada@acme.example"));
}

#[tokio::test]
async fn no_token_from_before_a_restore_works_after_it() {
    // The same URL for both servers, so that nothing but the restore can end a token.
    let serve = |it: &Installation| {
        let mut server = it.start("serve --public-url http://localhost");
        server.url = format!("http://{}/api/mcp", server.listen);
        server
    };
    let original = Installation::new().await;
    let server = serve(&original);
    original.run("area create Acme --admin ada@acme.example");
    original.run("scim token");
    let token = original.run("token --user ada@acme.example");
    assert!(server.call(&token, "auth_whoami").await.is_ok());
    original.run("backup copy");
    let restored = Installation::new().await;

    let said = restored.run(&format!("restore {}", original.path("copy").display()));

    assert!(said.contains("repeat what was done after the backup"), "{said}");
    assert_eq!(restored.counts().await["scim_tokens"], 0);
    let server = serve(&restored);
    assert_eq!(server.call(&token, "auth_whoami").await, Err(401));
    let token = restored.run("token --user ada@acme.example");
    let areas = server.call(&token, "area_list").await.unwrap();
    assert_eq!(areas["items"][0]["name"], "Acme");
    assert!(restored.run("audit verify").contains("is intact"));
}

#[tokio::test]
async fn nothing_is_replaced_and_no_damaged_backup_is_loaded() {
    let (original, backup) = backed_up().await;
    assert!(original.fail(&format!("backup {backup}")).contains("never replaces anything"));
    assert!(original.fail(&format!("restore {backup}")).contains("never replaces anything"));

    let empty = Installation::new().await;
    let restore = || empty.fail(&format!("restore {backup}"));
    let file = first_file(original.path("backup/files"));
    std::fs::write(&file, "cut short").unwrap();
    assert!(restore().contains("the backup is damaged"));
    std::fs::remove_file(&file).unwrap();
    assert!(restore().contains("the backup is incomplete"));
    std::fs::remove_file(original.path("backup/manifest.json")).unwrap();
    assert!(restore().contains("not a finished backup"));

    assert_eq!(std::fs::read_dir(empty.path("")).unwrap().count(), 0);
    assert!(empty.counts().await.is_empty());
}

#[tokio::test]
async fn doctor_backup_and_restore_name_a_file_that_is_missing() {
    let it = Installation::new().await;
    it.fill_as_released().await;
    let file = first_file(it.path(".areaway/files"));
    std::fs::remove_file(&file).unwrap();

    let name = file.file_name().unwrap().to_str().unwrap();
    let restored = Installation::new().await;
    let restore = format!("restore --keep-access {}", it.path("copy").display());
    for said in [it.findings("doctor"), it.fail("backup copy"), restored.fail(&restore)] {
        assert!(said.contains("1 file that a record names is missing"), "{said}");
        assert!(said.contains(name), "{said}");
    }
    assert_eq!(restored.counts().await, it.counts().await);
}

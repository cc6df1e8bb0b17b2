use crate::program::{Installation, Running, complaint, output};

#[tokio::test]
async fn a_flag_wins_then_a_variable_then_the_file() {
    let it = Installation::new().await;
    std::fs::write(it.path("areaway.toml"), "base_path = '/file'").unwrap();
    assert!(it.start("serve").url.ends_with("/file"));
    for (words, winner) in [("serve", "/variable"), ("serve --base-path /flag", "/flag")] {
        let server = Running::start(it.command(words).env("AREAWAY_BASE_PATH", "/variable"));
        assert!(server.url.ends_with(winner), "{}", server.url);
    }

    std::fs::write(it.path("other.toml"), "lists.contact.delete = false").unwrap();
    let listed = |tools: String| tools.contains("list_contact_delete");
    assert!(!listed(it.run("tools --config other.toml")));
    let mut overridden = it.command("tools --config other.toml");
    assert!(listed(output(overridden.env("AREAWAY_LISTS__CONTACT__DELETE", "true"))));
}

#[tokio::test]
async fn database_url_is_read_and_its_password_is_never_shown() {
    let it = Installation::new().await;
    let with = |words, url: &str| {
        let mut command = it.command(words);
        command.env_remove("AREAWAY_DATABASE_URL").env("DATABASE_URL", url);
        command
    };
    output(&mut with("user add ada@acme.example", it.database_url()));
    assert!(it.run(&format!("user list --database-url {}", it.database_url())).contains("ada@"));
    assert!(!it.path(".areaway/areaway.db").exists());

    let closed = tokio::net::TcpSocket::new_v4().unwrap();
    closed.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let down = format!("postgres://app:hunter2@{}/app", closed.local_addr().unwrap());
    for (url, cause) in [(&*down, "unavailable"), ("mysql://app:hunter2@localhost", "postgres://")]
    {
        let said = complaint(&mut with("serve", url));
        assert!(said.contains(cause) && !said.contains("hunter2"), "{said}");
    }
    assert!(!output(it.command("--help").env("AREAWAY_DATABASE_URL", down)).contains("hunter2"));
}

#[tokio::test]
async fn a_wrong_file_stops_the_start_and_names_the_key() {
    let it = Installation::new().await;
    for (toml, cause) in [
        ("rate_limits = 5", "`rate_limits`; the nearest is `rate_limit`"),
        ("rate_limit = 'fast'", "`rate_limit`"),
        ("[limits]\nrequest_size = 5", "`request_size`"),
        ("[provider]\naudience = 'x'", "`audience`"),
        ("[http]\nconcurrent_requests = 0", "`http.concurrent_requests`"),
        ("[http]\nallowed_origins = ['*']", "`http.allowed_origins`"),
        ("[lists.contacts]\nhidden = true", "contacts"),
        ("\ndatabase_url = 'postgres://app:hunter2@db", "line 2"),
    ] {
        std::fs::write(it.path("areaway.toml"), toml).unwrap();
        let said = it.fail("serve");
        assert!(said.contains(cause) && !said.contains("hunter2"), "{toml}: {said}");
    }
}

#[tokio::test]
async fn a_wrong_flag_stops_the_start_and_says_what_is_wanted() {
    let it = Installation::new().await;
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    for (flags, cause) in [
        ("--config missing.toml", "cannot read missing.toml"),
        ("--public-url http://mcp.example.com", "https://"),
        ("--public-url https://mcp.example.com/api/mcp", "--base-path"),
        ("--issuer http://id.example.com", "https://"),
        ("--base-path /{x}", "base path"),
        ("--base-path /account", "base path"),
        ("--listen 3000", "HOST:PORT"),
        (&format!("--listen {}", taken.local_addr().unwrap()), "in use"),
    ] {
        let said = it.fail(&format!("serve {flags}"));
        assert!(said.contains(cause), "{flags}: {said}");
    }
}

#[tokio::test]
async fn digits_stay_text_an_empty_variable_is_unset_and_no_secret_is_repeated() {
    let it = Installation::new().await;
    let mut tools = it.command("tools");
    for name in ["CONFIG", "RATE_LIMIT", "GATEWAY", "LOG_FORMAT", "SELF_SERVICE_AREAS"] {
        tools.env(format!("AREAWAY_{name}"), "");
    }
    for name in ["CLIENT_ID", "CLIENT_SECRET"] {
        tools.env(format!("AREAWAY_SIGN_IN__COMPANY__{name}"), "98765432101234");
    }
    assert!(output(&mut tools).contains("auth_whoami"));
    for key in ["sign_in.company.client_secret", "public_url", "mail.password"] {
        std::fs::write(it.path("areaway.toml"), format!("{key} = 98765432101234")).unwrap();
        let said = it.fail("serve");
        let name = key.rsplit('.').next().unwrap();
        assert!(said.contains(name) && said.contains("in quotes"), "{said}");
        assert!(!said.contains("98765"), "{said}");
    }
}

#[tokio::test]
async fn a_secret_is_read_from_the_file_that_a_variable_names() {
    let it = Installation::new().await;
    std::fs::write(it.path("url"), format!("{}\n", it.database_url())).unwrap();
    let with = |words, variables: &[(&str, &str)]| {
        let mut command = it.command(words);
        command.env_remove("AREAWAY_DATABASE_URL").envs(variables.iter().copied());
        command
    };
    output(&mut with("user add ada@acme.example", &[("AREAWAY_DATABASE_URL_FILE", "url")]));
    assert!(output(&mut with("user list", &[("DATABASE_URL_FILE", "url")])).contains("ada@"));
    assert!(!it.path(".areaway/areaway.db").exists());

    let both = [("AREAWAY_MAIL__PASSWORD", "hunter2"), ("AREAWAY_MAIL__PASSWORD_FILE", "url")];
    assert!(complaint(&mut with("serve", &both)).contains("AREAWAY_MAIL__PASSWORD_FILE, not both"));
    let said = complaint(&mut with("serve", &[("AREAWAY_MAIL__PASSWORD_FILE", "hunter2")]));
    assert!(said.contains("`password_file`: the file cannot be read"), "{said}");
    assert!(!said.contains("hunter2"), "{said}");
}

use std::path::PathBuf;

use clap::builder::BoolishValueParser;
use clap::{Arg, Args};
use serde::Serialize;

use crate::logging::LogFormat;

/// The settings that the command line can give. Each field is named as its key in the file.
#[derive(Args, Clone, Default, Serialize)]
#[command(next_help_heading = "Settings", about = None, long_about = None)]
pub struct Flags {
    /// The configuration file [default: areaway.toml, if it exists]
    #[arg(long, global = true, env = "AREAWAY_CONFIG", value_name = "FILE")]
    #[serde(skip)]
    pub(crate) config: Option<PathBuf>,

    /// The address to listen on [default: 127.0.0.1:3000]
    #[arg(long, global = true, env = "AREAWAY_LISTEN", value_name = "HOST:PORT")]
    listen: Option<String>,

    /// The origin at which clients reach the server [default: from --listen]
    #[arg(long, global = true, env = "AREAWAY_PUBLIC_URL", value_name = "URL")]
    public_url: Option<String>,

    /// The MCP endpoint's path [default: /api/mcp]
    #[arg(long, global = true, env = "AREAWAY_BASE_PATH", value_name = "PATH")]
    base_path: Option<String>,

    /// The directory for local data [default: .areaway; for the demo, .areaway-demo]
    #[arg(long, global = true, env = "AREAWAY_DATA_DIR", value_name = "DIR")]
    data_dir: Option<String>,

    /// sqlite://FILE or postgres://… [default: DATABASE_URL, or SQLite in the data directory]
    #[arg(long, global = true, env = "AREAWAY_DATABASE_URL", value_name = "URL")]
    #[arg(hide_env_values = true)]
    database_url: Option<String>,

    /// An external provider that issues the tokens [default: the built-in provider]
    #[arg(long, global = true, env = "AREAWAY_ISSUER", value_name = "URL")]
    issuer: Option<String>,

    /// Complete the whole sign-in on the public URL, for development through a tunnel
    #[arg(long, env = "AREAWAY_GATEWAY", switch = ())]
    gateway: Option<bool>,

    /// Let anyone who is signed in create an area [default: off; on in the demo]
    #[arg(long, env = "AREAWAY_SELF_SERVICE_AREAS", switch = ())]
    self_service_areas: Option<bool>,

    /// Calls a second for each user, with bursts of four times that; 0 is off [default: 50]
    #[arg(long, global = true, env = "AREAWAY_RATE_LIMIT", value_name = "N")]
    rate_limit: Option<u32>,

    /// The form of log lines [default: text]
    #[arg(long, global = true, env = "AREAWAY_LOG_FORMAT", value_name = "FORM")]
    log_format: Option<LogFormat>,

    /// Serve Prometheus metrics at /metrics on this address [default: off]
    #[arg(long, global = true, env = "AREAWAY_METRICS_LISTEN", value_name = "HOST:PORT")]
    metrics_listen: Option<String>,

    /// Send traces to this collector; needs the `otlp` feature [default: off]
    #[arg(long, global = true, env = "AREAWAY_OTLP_ENDPOINT", value_name = "URL")]
    #[arg(hide_env_values = true)]
    otlp_endpoint: Option<String>,
}

trait Switch {
    /// `--name` turns it on, and `--name=false` overrides a file that did.
    fn switch(self, _: ()) -> Self;
}

impl Switch for Arg {
    fn switch(self, (): ()) -> Self {
        let optional = self.num_args(0..=1).require_equals(true).default_missing_value("true");
        let parsed = optional.value_parser(BoolishValueParser::new()).hide_possible_values(true);
        parsed.global(true).value_name("BOOL")
    }
}

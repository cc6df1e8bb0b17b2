use std::process::ExitCode;

use clap::{Arg, CommandFactory, FromArgMatches};

use crate::commands::{Command, CommandLine};
use crate::demo::Story;
use crate::otlp::Exporter;
use crate::output::print;
use crate::product::Product;
use crate::{Demo, Result, logging};

/// A command-line program that serves every linked domain.
pub struct App {
    product: Product,
    story: Option<Story>,
    demo_server: Option<DemoServer>,
}

struct DemoServer {
    name: &'static str,
    serve: fn() -> Result<()>,
}

impl App {
    /// `name` is the command's name, and the server's name as clients show it.
    pub fn new(name: &'static str) -> Self {
        Self { product: Product { name, ..Product::default() }, story: None, demo_server: None }
    }

    /// Sets the version that `--version` and clients see. The default is Areaway's own.
    pub fn version(mut self, version: &'static str) -> Self {
        self.product.version = version;
        self
    }

    /// Adds the `demo` command. `story` seeds the data, once for each data folder.
    pub fn demo<F>(mut self, story: impl FnOnce(Demo) -> F + 'static) -> Self
    where
        F: Future<Output = Result<()>> + 'static,
    {
        self.story = Some(Box::new(|demo| Box::pin(story(demo))));
        self
    }

    /// Has the demo put an MCP server behind the gate, as `[servers.NAME]`. `serve` speaks MCP on
    /// standard input and output, in a child process of this same program.
    pub fn demo_server(mut self, name: &'static str, serve: fn() -> Result<()>) -> Self {
        self.demo_server = Some(DemoServer { name, serve });
        self
    }

    /// Reads the command line and runs the command. Return the result from `main`.
    pub fn run(self) -> ExitCode {
        let matches = CommandLine::command()
            .name(self.product.name)
            .version(self.product.version)
            .mut_subcommand("demo", |demo| demo.hide(self.story.is_none()))
            .mut_args(unset_if_empty)
            .get_matches();
        let line = CommandLine::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
        match self.execute(line) {
            Ok(()) => ExitCode::SUCCESS,
            Err(error) => {
                eprintln!("error: {error:#}");
                ExitCode::FAILURE
            }
        }
    }

    fn execute(self, line: CommandLine) -> Result<()> {
        if let (Command::DemoServer, Some(server)) = (&line.command, &self.demo_server) {
            return (server.serve)();
        }
        let config = line.config(self.demo_server.map(|server| server.name))?;
        let endpoint = config.otlp_endpoint.as_deref().filter(|_| line.command.serves());
        let exporter = endpoint.map(|url| Exporter::start(url, self.product)).transpose()?;
        let _last_lines =
            logging::start(config.log_format, line.command.log_filter(), exporter.as_ref())?;
        let runtime = tokio::runtime::Runtime::new()?;
        let output = runtime.block_on(line.command.run(self.product, config, self.story));
        // Whatever still runs has had its time to drain.
        runtime.shutdown_timeout(std::time::Duration::from_secs(1));
        if let Some(exporter) = exporter {
            exporter.finish();
        }
        print(&output?)
    }
}

/// Compose files and CI pass on a variable that nobody has set as an empty one.
fn unset_if_empty(flag: Arg) -> Arg {
    match flag.get_env().and_then(std::env::var_os) {
        Some(value) if value.is_empty() => flag.env(None),
        _ => flag,
    }
}

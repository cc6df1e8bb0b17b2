use crate::TestApp;

/// A mail that the server wrote to `outbox/`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SentMail {
    /// Its headers, one a line. Text beyond ASCII stays encoded.
    pub head: String,
    /// Its text.
    pub text: String,
}

impl SentMail {
    /// One header's value, or nothing.
    pub fn header(&self, name: &str) -> &str {
        let value = |line| str::strip_prefix(line, name)?.strip_prefix(": ");
        self.head.lines().find_map(value).unwrap_or_default()
    }

    /// The first link that stands on a line of its own.
    pub fn link(&self) -> &str {
        let link = self.text.lines().find(|line| line.starts_with("http"));
        link.unwrap_or_else(|| panic!("this mail has no link: {}", self.text))
    }
}

impl TestApp {
    /// Runs the jobs that are due, and gives every mail to this address so far, oldest first.
    pub async fn mail_to(&self, address: &str) -> Vec<SentMail> {
        self.run_jobs().await;
        let files = std::fs::read_dir(self.data_dir().join("outbox")).into_iter().flatten();
        let mut paths: Vec<_> = files.map(|file| file.expect("a listing").path()).collect();
        paths.retain(|path| path.extension().is_some_and(|it| it == "eml"));
        paths.sort();
        let mails = paths.iter().map(|path| {
            let whole = std::fs::read_to_string(path).expect("a mail").replace("\r\n", "\n");
            let (head, text) = whole.split_once("\n\n").expect("a head and a text");
            SentMail { head: head.replace("\n ", " "), text: text.into() }
        });
        mails.filter(|mail| mail.header("To").split(['<', '>']).any(|it| it == address)).collect()
    }
}

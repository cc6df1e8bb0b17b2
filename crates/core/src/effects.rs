//! What a call does beyond the rows that it was asked to change, in sentences.

/// A cascade can have thousands of effects, and a result has a size limit.
const MAX_LISTED: usize = 40;

/// The effects of one attempt, in order and each once.
#[derive(Default)]
pub(crate) struct Effects {
    listed: Vec<String>,
    unlisted: usize,
}

impl Effects {
    pub(crate) fn add(&mut self, sentence: String) {
        if self.listed.contains(&sentence) {
            return;
        }
        if self.listed.len() < MAX_LISTED {
            self.listed.push(sentence);
        } else {
            self.unlisted += 1;
        }
    }

    pub(crate) fn sentences(&self) -> Vec<String> {
        let mut sentences = self.listed.clone();
        if self.unlisted > 0 {
            sentences.push(format!("There are {} more effects.", self.unlisted));
        }
        sentences
    }
}

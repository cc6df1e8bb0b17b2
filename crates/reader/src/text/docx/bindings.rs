//! Data that content controls are bound to. Word shows it in place of the control's own text, and
//! programs that fill in templates often change only the data.

use roxmltree::Document;

use super::xml::Element;

pub(super) struct Bindings<'a>(pub(super) &'a [Document<'a>]);

impl Bindings<'_> {
    /// What a control for plain text shows, if it is bound to data that is there.
    pub(super) fn value(&self, control: Element) -> Option<String> {
        let properties = control.child("sdtPr").filter(|it| it.child("text").is_some())?;
        let path = properties.child("dataBinding")?.attribute("xpath")?;
        let mut found = self.0.iter().filter_map(|part| follow(Element::root(part), path));
        // With two, it would take the parts' own ids to tell which is meant.
        let only = found.next().filter(|_| found.next().is_none())?;
        Some(only.text()).filter(|text| !text.trim().is_empty())
    }
}

/// Follows a path as Word writes them: `/ns0:contract[1]/ns0:fee[2]`.
fn follow<'a>(root: Element<'a>, path: &str) -> Option<Element<'a>> {
    let mut steps = path.strip_prefix('/')?.split('/').map(|step| {
        let step = step.rsplit(':').next().unwrap_or(step);
        let (name, position) = step.trim_end_matches(']').split_once('[').unwrap_or((step, "1"));
        Some((name, position.parse::<usize>().ok()?.checked_sub(1)?))
    });
    steps.next()?.filter(|(name, _)| *name == root.name())?;
    steps.try_fold(root, |parent, step| {
        let (name, index) = step?;
        parent.children().filter(|child| child.name() == name).nth(index)
    })
}

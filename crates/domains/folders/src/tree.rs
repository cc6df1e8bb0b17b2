use areaway_core::fold;
use areaway_lists::prelude::*;

use crate::Folder;
use crate::folder::ancestry;

const MAX_FOLDERS: usize = 200;

#[input]
struct Root {
    /// Show only what lies in this folder.
    folder_id: Option<Id<Folder>>,
}

#[output]
struct Tree {
    items: Vec<Branch>,
    has_more: bool,
}

#[output]
struct Branch {
    id: Id<Folder>,
    name: String,
    parent_id: Option<Id<Folder>>,
    /// The names from the top level down to this folder.
    path: Vec<String>,
}

/// Shows the folders, each followed by those in it, with their paths. It does not show what is
/// filed in them. Past 200 folders the deepest are left out and hasMore is true: ask again for one
/// folderId, or page with `list_folder_query`.
#[tool(title = "Show folder tree", role = Viewer, list = Folder,
       read_only = true, destructive = false, idempotent = true, open_world = false)]
async fn folder_tree(area: &mut Area<Read>, input: Root) -> Result<Tree> {
    let root = ancestry(area, input.folder_id).await?;
    let root: Vec<_> = root.into_iter().map(|folder| folder.into_inner().name).collect();
    let mut tree = Tree { items: Vec::new(), has_more: false };
    let mut level = Some(Folder::PARENT.is(input.folder_id));
    while let Some(filter) = level {
        let room = (MAX_FOLDERS - tree.items.len()) as u32;
        let page = area.query(filter).order_by(Folder::NAME.asc()).page(room).await?;
        tree.has_more = page.has_more;
        level = (!page.has_more && !page.items.is_empty())
            .then(|| Folder::PARENT.is_in(page.items.iter().map(|folder| folder.id)));
        for folder in page.items {
            let (id, Folder { name, parent }) = (folder.id, folder.into_inner());
            let above = tree.items.iter().find(|branch| Some(branch.id) == parent);
            let mut path = above.map_or(&root, |branch| &branch.path).clone();
            path.push(name.clone());
            tree.items.push(Branch { id, name, parent_id: parent, path });
        }
    }
    tree.items.sort_by_cached_key(|it| it.path.iter().map(|name| fold(name)).collect::<Vec<_>>());
    Ok(tree)
}

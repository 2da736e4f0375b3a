//! The manual's commands, files and links. `tests/src/manual.rs` has its Rust.

mod page;
mod reader;

use self::page::{Page, repository};
use self::reader::Reader;

fn assert_none(faults: impl IntoIterator<Item = String>) {
    let faults: Vec<_> = faults.into_iter().collect();
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn every_command_works_and_prints_what_its_page_shows() {
    let pages = Page::all().into_iter().filter(|page| !page.is_for_a_binding());
    assert_none(pages.filter_map(|page| Reader::new(false).follow(&page).err()));
}

#[test]
#[ignore = "builds three games, and needs Make and Ninja"]
fn the_guides_lead_to_games_that_run() {
    let mut reader = Reader::new(true);
    let pages = ["guide-2d", "guide-3d", "guide-code", "pipelines"];
    let pages = pages.map(|name| Page::read(&format!("docs/{name}.md")));
    assert_none(pages.iter().filter_map(|page| reader.follow(page).err()));
}

#[test]
fn every_page_with_rust_is_among_the_doctests() {
    let doctests = Page::read("tests/src/manual.rs").text;
    let has_rust = |page: &Page| page.blocks().iter().any(|block| block.language == "rust");
    let pages = Page::all().into_iter().filter(|page| has_rust(page) && !page.is_for_a_binding());
    assert_none(pages.map(|page| page.name).filter(|name| !doctests.contains(name)));
}

#[test]
fn every_link_leads_somewhere() {
    let is_sound = |page: &Page, link: &str| {
        let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
        let own = repository().join(&page.name);
        let path = if file.is_empty() { own } else { own.with_file_name(file) };
        path.exists()
            && (anchor.is_empty() || Page::read(path.to_str().unwrap()).has_anchor(anchor))
    };
    assert_none(Page::all().iter().flat_map(|page| {
        let broken = page.links().filter(move |link| !is_sound(page, link));
        broken.map(|link| format!("{}: {link}", page.name))
    }));
}

#[test]
fn the_index_lists_every_page() {
    let index = Page::read("docs/README.md");
    let is_listed = |name: &str| name == "README.md" || index.links().any(|link| link == name);
    let names = Page::all().into_iter().map(|page| page.name);
    assert_none(names.filter(|name| name.strip_prefix("docs/").is_some_and(|it| !is_listed(it))));
}

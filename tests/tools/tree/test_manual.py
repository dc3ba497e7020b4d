"""The manual's links lead somewhere, and the files that it names exist."""

import re
import unittest

from common import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
PATH = r"`((?:asm|bench|c_glue|docs|examples|packaging|tests|tools)/[^` ]*)`"


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.exists() and (not anchor or anchor in anchors(target))


def found(pattern, pages):
    return [(page, match) for page in pages for match in re.findall(pattern, prose(page))]


class Manual(unittest.TestCase):
    def test_each_link_leads_to_a_file_and_a_heading(self):
        links = found(r"\]\((?!https?:)([^)]+)\)", PAGES)
        self.assertTrue(links)
        self.assertEqual([pair for pair in links if not leads_somewhere(*pair)], [])

    def test_each_path_in_backquotes_exists(self):
        # The change log also names files that have gone.
        paths = found(PATH, [page for page in PAGES if page.name != "CHANGELOG.md"])
        self.assertTrue(paths)
        self.assertEqual([(page, path) for page, path in paths if not any(ROOT.glob(path))], [])

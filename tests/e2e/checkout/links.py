"""Checks that the manual's links lead to what is installed with it.

Usage: links.py CHECKOUT
"""

import re
import sys
from pathlib import Path


def prose(page: Path) -> str:
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)$", prose(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
            for heading in headings}


def leads_somewhere(page: Path, link: str, installed: set[Path]) -> bool:
    file, _, anchor = link.partition("#")
    target = (page.parent / file).resolve() if file else page
    return target in installed and (not anchor or anchor in anchors(target))


def main() -> int:
    root = Path(sys.argv[1]).resolve()
    installed = {root / "README.md", root / "CHANGELOG.md"}
    installed.update((root / "docs").rglob("*"))
    links = [(page, link)
             for page in sorted(installed) if page.suffix == ".md"
             for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page))]
    broken = [(page, link) for page, link in links
              if not leads_somewhere(page, link, installed)]
    for page, link in broken:
        print(f"{page.relative_to(root)}: {link} leads nowhere once installed")
    return 1 if broken or not links else 0


if __name__ == "__main__":
    sys.exit(main())

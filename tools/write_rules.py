"""Write docs/rules.md from the rule data."""

from pathlib import Path

from tentacles_nb.course.reference.rulebook import markdown

if __name__ == "__main__":
    page = Path(__file__).resolve().parents[1] / "docs" / "rules.md"
    page.write_text(markdown(), encoding="utf-8", newline="\n")

"""The workshop's tables. The browser edits their cells, which are read as a CSV file's are."""

import json
import re

from markupsafe import Markup

from tentacles_nb.core import fields
from tentacles_nb.core.errors import CardError
from tentacles_nb.files.cards import CardFile
from tentacles_nb.files.formats import formats_of
from tentacles_nb.screens.html import h
from tentacles_nb.studio.designing.drafts import Draft


def opened(file: CardFile) -> Draft:
    """A file with bad cells is opened as it is, if the tables can show what is wrong."""
    rules = file.rules()
    try:
        return Draft.of_cards(file.cards(), rules)
    except CardError as refusal:
        try:
            draft = Draft.of(file.spec.name, *file.cells(), rules)
        except CardError:
            raise refusal from None
        try:
            draft.cards()
        except CardError:
            return draft
        raise


def editor(text: str, first: Draft, fault: CardError | None, storage_key: str) -> Markup:
    """`text` is the draft's. The browser stores it, if it is given a key to store it under."""
    tables = [
        table._asdict()
        | {
            "columns": [column._asdict() for column in table.written],
            "headings": {word: c.replaces or [c.name] for word, c in table.spellings.items()},
        }
        for table in formats_of(first.game).tables
    ]
    return h(
        "tn-editor",
        tables=json.dumps(tables),
        first=first.text,
        draft=text,
        fault=json.dumps({"words": str(fault), **_place(first.game, fault)} if fault else {}),
        storage_key=storage_key,
        data_own=True,
    )


def _place(game: str, fault: CardError) -> dict[str, object]:
    for table in formats_of(game).tables:
        if found := re.match(rf"{table.title}, row (\d+)", str(fault)):
            named = table.columns[0] if fault.field == "name" else None
            column = named or table.spellings.get(fields.fold(fault.field))
            return {"table": table.key, "row": int(found[1]) - 1, "column": column and column.name}
    return {}


def still(draft: Draft) -> Markup:
    """The first table, for a reader with no Jupyter kernel."""
    table = formats_of(draft.game).tables[0]
    names = [column.name for column in table.written]
    body = [h("tr", [h("td", cells.get(n)) for n in names]) for cells in draft.rows[table.key]]
    return h("table", h("tr", [h("th", name) for name in names]), body)

"""A table that comes with a question, as in an exercise or a puzzle, and the replies to it."""

from typing import NamedTuple

from markupsafe import Markup

from tentacles_nb.boards.bar import bar
from tentacles_nb.boards.presenter import Presenter
from tentacles_nb.screens.html import h

COLUMN = "boards/column.css"


class Reply(NamedTuple):
    headline: str
    text: str
    tone: str = "note"  # As a remark's.
    rule: str | None = None


def with_column(top: object, table: object, *rest: object, cls: str = "") -> Markup:
    """`top` and the `rest` are a column beside the table, or else stand above and below it."""
    parts = h("div", top), h("div", table), h("div", rest)
    return h("div", parts, cls=f"tn-play tn-column {cls}")


class Asking(Presenter):
    """The table's own bar keeps to the game. What is said of the question stands with its tools."""

    assets: tuple[str, ...] = (COLUMN,)
    style = "tn-asked"

    def question(self) -> object:
        raise NotImplementedError

    def answers(self) -> object:
        """Those to choose from, if the answer isn't a move."""
        return None

    def reply(self) -> Reply | None:
        raise NotImplementedError

    def attempt_name(self) -> str:
        """Names this go at this question. The question is brought into view for a new one."""
        raise NotImplementedError

    def around(self, table: Markup) -> Markup:
        reply = self.reply()
        news = reply and f"{reply.headline} {reply.text}"
        said = reply and self.say(*reply), h("div", self.tools(), cls="tn-tools")
        return self.laid_out(
            h("div", table, self.below(), cls="tn-table"),
            h("div", said, cls="tn-reply", data_reveal=news),
        )

    def laid_out(self, table: Markup, reply: Markup | None) -> Markup:
        question = h("div", self.question(), cls="tn-task", data_reveal=self.attempt_name())
        return with_column(
            question, table, h("div", self.answers()), reply, self.beside(), cls=self.style
        )

    def message(self) -> Markup:
        """Under a question the bar may be out of view, and a refusal must be seen."""
        if not (remark := self.remark):
            return super().message()
        return self.say(self.prompt(), *remark, data_reveal=remark.text)

    def table_talk(self, prompt: str) -> Markup:
        """The table's bar with no remark, or none at all if it has nothing to say."""
        news = "" if self.view.is_over else self.design.news(self.view, self._overlay())
        return bar(prompt, news) if prompt or news else Markup()

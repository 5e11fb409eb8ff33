"""Ways to save a file, and card sets at the edges of what is valid."""

import codecs
import random
import re

from tentacles_nb.files import read_cards

# A set's name and a combo's are shown as they were typed, so their case does count.
_TITLE = re.compile(r'(Tête-à-tête|After You, Please|"name": "[A-Z][^"]*")|.')
RESAVED = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 BE": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "Windows": lambda text: text.encode("cp1252"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "upper case": lambda text: _TITLE.sub(
        lambda found: found[1] or found[0].upper(), text
    ).encode(),
    "stray spaces": lambda text: text.replace("\n", " \t\n  ").encode(),
    "empty lines": lambda text: ("\n\n" + text.replace("\n", "\n\n")).encode(),
    "code fence": lambda text: f"```text\n{text}```\n".encode(),
}
MARKUP = "<img/src=x/onerror=alert(1)>&amp;\"'"
_CELL = MARKUP.replace('"', '""')
_ODD = {
    "reef": {
        "all wild": "likes,pearls,count\nwild,0,30",
        "rich": f'set name,"{_CELL}"\nlikes,pearls,count\nrgby,99,500\nrgb,98,499\ny,0,1',
    },
    "consentacle": {
        "one blank card": "card,count\nWait,5\nextension,cost\ndesire,role",
        "markup": f"""set name,"{_CELL}"
card,human,alien,icon,build,share,create,take,more
"{_CELL}",9,0,eye,99,99,99,99,99
=1+1,0,4,hand,1,2,3,4,5
Go,3,3,mouth,,2,2,,
{"Long name " * 8},1,1,,,,,2,
Unused,0,0,,,,,,
combo,first card,second card,first does,second does,oops
"{_CELL}","{_CELL}",=1+1,take 99,,yes
Twice,Go,Go,build 1,create 9 take 2,
extension,roles,cost,on icon,you,partner,ability,cards,price,per turn
"{_CELL}",both,0,,,,show,5,0,2
Boost,both,0,mouth,build 9,more 9,,,,
desire,role,reward,when,at least,combo
"{_CELL}",human,99,combo,0,"{_CELL}"
Calm,alien,0,end-level,0,
""",
    },
}
_ODD["consentacle"]["many"] = "card,count,build,share,create,take\n" + "".join(
    f"c{n},1,{n % 4},{n % 3},{n % 5},{n % 2}\n" for n in range(60)
)
ODD_SETS = {
    f"{game}: {name}": read_cards(text, game=game)
    for game, sets in _ODD.items()
    for name, text in sets.items()
}


def random_game(game, moves, seed=0):
    """The game after that many random moves, or at its end."""
    rng = random.Random(seed)
    while game.to_act and game.moves_made < moves:
        player = rng.choice(game.to_act)
        game = game.play(
            player, rng.choice([m for m in game.legal_moves(player) if m.kind != "no"])
        )
    return game

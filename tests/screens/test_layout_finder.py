"""The finder of layout faults, on faults that are planted for it."""

from support.layout import faults, faults_at_every_size

WORDS = "Four tentacles make friends on the reef"
FINGER = "min-width:44px;height:44px"
PLANTED = [
    ("cut", f'<p style="height:20px;width:90px;overflow:hidden">{WORDS}</p>'),
    ("cut", f'<p style="width:90px;overflow:clip;text-overflow:ellipsis"><nobr>{WORDS}</nobr></p>'),
    ("cut", f'<p style="margin-left:-60px">{WORDS}</p>'),
    ("cut", f'<select style="width:90px;height:44px"><option>{WORDS}</select>'),
    ("spills", f'<p style="height:20px;width:90px;background:pink">{WORDS}</p>'),
    ("overlap", f'<p style="height:0;margin:0">{WORDS}</p><div>Pearls</div>'),
    ("broken word", '<p style="width:40px;overflow-wrap:anywhere">Starfish</p>'),
    ("tiny", f'<p style="font-size:9px">{WORDS}</p>'),
    ("scrolls inside", '<div style="height:40px;overflow:auto"><p style="height:90px"></p></div>'),
    ("scrolls inside", '<div style="width:40px;overflow:auto"><hr style="width:90px"></div>'),
    ("scrolls sideways", '<hr style="width:120vw">'),
    ("small control", '<button style="width:90px;height:40px">Go</button>'),
    ("small control", '<p><a href="#">A link alone</a></p>'),
    ("small control", '<label><input type="checkbox">Tick</label>'),
]
SOUND = f"""
    <p>{WORDS}, with <a href="#">a link in a sentence</a>.</p>
    <p style="line-height:1;width:90px;overflow:hidden"><b>Tight</b> lines <i>of text</i> here</p>
    <p style="width:90px;overflow-wrap:anywhere">Wolfeschlegelsteinhausenberg</p>
    <p style="position:absolute;top:0;width:1px;overflow:hidden;clip-path:inset(50%)">{WORDS}</p>
    <p data-floats style="position:absolute;top:0;background:white">A guide</p>
    <p hidden><button>Go</button></p>
    <details><summary style="{FINGER}">More</summary><button>Go</button></details>
    <label style="display:block;{FINGER}"><input type="checkbox">Tick</label>
    <button style="position:relative;{FINGER}"><b style="position:absolute;top:-9px">3</b></button>
"""


def test_each_planted_fault_is_found_and_a_sound_page_has_none(page):
    for kind, html in PLANTED:
        page.set_content(f"<!DOCTYPE html>{html}")
        assert {fault.split(":")[0] for fault in faults(page)} == {kind}, html
    page.set_content(f"<!DOCTYPE html>{SOUND}")
    assert faults_at_every_size(page) == []


def test_a_fault_of_one_size_or_of_large_type_is_found_and_placed(page):
    page.set_content(
        """<!DOCTYPE html><style>@media (min-width: 1000px) { button { height: 30px } }</style>
        <style>:where(button) { width: 50px; height: 50px }</style><button>Go</button>
        <p style="width:100px;overflow:hidden;text-indent:5.2rem">B"""
    )
    assert sorted(faults_at_every_size(page)) == [
        'cut: "B" by p (short phone, large type)',
        'small control: button "Go" is 50 by 30 (laptop, large type)',
    ]

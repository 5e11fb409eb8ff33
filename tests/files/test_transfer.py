"""Files go to and from the browser by a click, under Voilà."""

from playwright.sync_api import expect

import tentacles_nb as tn

PAGE = """
import ipywidgets, tentacles_nb as tn
from tentacles_nb.boards import transfer
held = [tn.reef.new_game(seed=3)]
ipywidgets.VBox([
    transfer.download_record(lambda: held[-1]),
    transfer.upload_record("reef", lambda record: held.append(record.game)),
])
"""


def test_a_record_travels_only_on_a_click_and_bad_ones_change_nothing(scratch, page, tmp_path):
    frames = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(str(f))))
    scratch(page, PAGE)

    def downloaded():
        with page.expect_download() as download:
            page.get_by_role("button", name="Download the game").click()
        assert download.value.suggested_filename == "reef-friends.json"
        return tn.load(download.value.path())

    def upload(data, said):
        file = {"name": "<b>game.json", "mimeType": "text/plain", "buffer": data}
        page.locator("input[type=file]").set_input_files(file)
        expect(page.get_by_role("status").filter(has_text=said)).to_be_visible()

    expect(page.get_by_role("button", name="Download the game")).to_be_visible()
    assert not any("trade_face_up" in frame for frame in frames)
    assert downloaded() == tn.reef.new_game(seed=3)
    assert any("trade_face_up" in frame for frame in frames)

    other = tn.reef.new_game(seed=4).play(0, "pass")
    tn.save(other, tmp_path / "other.json")
    upload((tmp_path / "other.json").read_bytes(), "Opened <b>game.json.")
    upload(b"", "The file is empty.")
    upload(b" " * 11_000_000, "larger than the limit of 10 MB")
    assert downloaded() == other

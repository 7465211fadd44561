"""Hunts with no server: the routes that a browser answers by itself."""

import json
from pathlib import Path

from tests.support.hunts import edit, field_notes, series_gpx, trail_gpx

FIXTURES = Path(__file__).parents[2] / "fixtures"


def test_a_hunt_from_its_start_to_its_deletion(local):
    token = local.post("/ui/hunts", {"title": "Lakeside", "touching": False}).json()["token"]
    finds = local.put("/ui/hunts/caches", series_gpx(found=["GC9001"]), token).json()["finds"]
    edits = [{"id": "a" * 8, "entry": finds[0]}] * 2 + [edit("hit", "E5", "destroyer", "A=3²")]
    view = local.post("/ui/hunts/sync", {"edits": edits}, token).json()
    assert [entry["cell"] for entry in view["entries"]] == ["A2", "E5"]
    assert (view["targets"]["destroyer"]["progress"], "D4" in view["odds"]) == ("A=9", False)
    assert local.post("/ui/hunts/sync", {"version": view["version"]}, token).status == 204
    assert local.post("/ui/hunts/sync", {"edits": [edit("miss", "Z1")]}, token).status == 400
    notes = local.post("/ui/hunts/finds", field_notes("GC9099"), token).json()
    assert [find["cell"] for find in notes["finds"]] == ["J10"]
    trails = local.post("/ui/hunts/trails", trail_gpx(), token).json()["trails"]
    options = {"start": "E5", "count": 3, "trails": trails}
    assert len(local.post("/ui/hunts/outing", options, token).json()["stops"]) == 3
    assert local.delete("/ui/hunts", token=token).status == 204
    assert (local.store, local.post("/ui/hunts/sync", {}, token).status) == ({}, 404)


def test_the_stored_format_opens_and_a_newer_one_is_refused(local):
    stored = (FIXTURES / "hunt-device-1.json").read_text(encoding="utf-8")
    local.store["hunt:kept"] = stored
    view = local.post("/ui/hunts/sync", {}, "kept").json()
    assert view["header"][-2:] == ["Touching: no", "Edition patrol boat: 2"]
    assert (view["entries"][0]["card"], view["caches"]["A1"]["status"]) == ("A=3", "disabled")
    local.store["hunt:kept"] = json.dumps(json.loads(stored) | {"version": 2})
    assert local.post("/ui/hunts/sync", {}, "kept").json()["error"]["code"] == "newer_format"

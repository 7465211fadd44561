"""What the engine lets another phone do."""

import re
import time

import pytest

from paperfleet.coach import actions as coach
from paperfleet.routing.catalogue import routes_of
from paperfleet.site.engine.guests import Guest
from tests.support.pseudo import TAG, accented


def new_game(local, **more):
    made = local.post("/api/games", {"name": "Red", **more}).json()
    return made["code"], made["token"]


def finished_game(local):
    code, token = new_game(local, bots=["cadet"], bot_pause=0)
    local.put(f"/api/games/{code}/fleet", {"ships": "random"}, token)
    view = local.post(f"/api/games/{code}/start", token=token).json()
    for _ in range(2):
        called = {cell for past in view["rounds"] for cell in past["shots"]}
        shot = next(f"A{column}" for column in range(1, 13) if f"A{column}" not in called)
        salvo = {"round": view["next_round"], "shots": [shot]}
        assert local.post(f"/api/games/{code}/rounds", salvo, token).status < 300
        local.post(f"/ui/games/{code}/bot-turn")
        view = local.get(f"/api/games/{code}").json()
    local.post(f"/api/games/{code}/resign", token=token)
    return code, token


def test_a_guest_reaches_nothing_beyond_its_room_even_with_the_token(local):
    (room, _), (other, token) = new_game(local), new_game(local)
    before, answered = dict(local.store), set()
    for route in routes_of("site"):
        asked = [
            local.request(route.method, path, token=token, guest=Guest(room, route.path, "id"))
            for code in (other, "ACDEFH")
            for path in [re.sub(r"{\w+}", "1", route.path.replace("{code}", code))]
        ]
        assert asked[0].content == asked[1].content, route.path
        assert other.encode() not in asked[0].content
        if asked[0].status not in (403, 404):
            answered.add(route.path)
    assert answered == {"/api/games/{code}/room", "/api/rules", "/ui/qr", "/ui/companion/pdf"}
    assert local.store == before


def test_a_guest_follows_its_room_to_a_rematch_but_moves_no_bot(local):
    room, token = finished_game(local)
    guest = Guest(room, "peer")
    code = local.post(f"/api/games/{room}/rematch", token=token, guest=guest).json()["code"]
    assert local.get(f"/api/games/{code}", guest=guest).json()["room"] == room
    assert local.post(f"/ui/games/{code}/bot-turn", guest=guest).status == 403
    local.delete(f"/api/games/{room}", token=token)
    assert local.get(f"/api/games/{room}/room", guest=guest).json()["games"] == [code]


@pytest.mark.parametrize("is_by_guest", [False, True])
def test_a_guest_is_told_a_deleted_room_from_a_deleted_game_and_nothing_stays(local, is_by_guest):
    room, token = finished_game(local)
    guest = Guest(room, "peer")
    again = local.post(f"/api/games/{room}/rematch", token=token, guest=Guest(room, "peer", "id"))

    def refusals_after_deleting(code):
        deleter = Guest(room, "peer", code) if is_by_guest else None
        assert local.delete(f"/api/games/{code}", token=token, guest=deleter).status == 204
        answers = [local.get(f"/api/games/{code}{route}", guest=guest) for route in ("", "/room")]
        return [each.json()["error"]["code"] for each in answers if each.status == 404]

    assert refusals_after_deleting(room) == ["unknown_game"]
    assert refusals_after_deleting(again.json()["code"]) == ["unknown_room"] * 2
    assert local.store == {}


def test_a_request_that_is_sent_again_acts_once_even_after_a_reload(local):
    room, _ = new_game(local)
    game = f"/api/games/{room}"

    def twice(request, method, path, body=b"", token=None):
        first = local.request(method, game + path, body, token, guest=Guest(room, "a", request))
        stored, local.router = dict(local.store), type(local)().router
        again = local.request(method, game + path, body, token, guest=Guest(room, "b", request))
        assert (again.status, again.content, local.store) == (first.status, first.content, stored)
        assert first.status < 300
        return first

    token = twice("join", "POST", "/players", {"name": "Blue"}).json()["token"]
    view = twice("say", "POST", "/remarks", {"text": "Ahoy"}, token).json()
    assert len(view["remarks"]) == 1
    twice("leave", "DELETE", f"/seats/{view['you']['seat']}", token=token)


def test_a_guest_has_a_servers_limits_and_the_host_has_none(local):
    room, token = new_game(local)

    def statuses(guest):
        path, body = f"/api/games/{room}/remarks", {"text": "Ahoy"}
        return {local.post(path, body, token, guest=guest).status for _ in range(11)}

    assert (statuses(None), statuses(Guest(room, "peer"))) == ({201}, {201, 429})


def test_a_guests_review_goes_step_by_step_and_is_shared(local, monkeypatch):
    monkeypatch.setattr(coach, "REVIEW_STEP_SECONDS", 0)
    room, _ = finished_game(local)
    path = f"/ui/games/{room}/review"
    steps = [local.get(path, guest=Guest(room, "a", resumed=n > 0)).status for n in range(4)]
    assert steps == [202, 202, 202, 200]
    assert local.get(path, guest=Guest(room, "b")).json() == local.get(path).json()


def test_many_reviews_at_once_all_finish(local, monkeypatch):
    monkeypatch.setattr(coach, "REVIEW_STEP_SECONDS", 0)
    rooms = [finished_game(local)[0] for _ in range(6)]
    for _ in range(4):
        steps = {local.get(f"/ui/games/{r}/review", guest=Guest(r, r)).status for r in rooms}
    assert steps == {200}


def test_a_seat_that_another_tab_heard_from_is_not_missed(local, monkeypatch):
    room, red = new_game(local)
    blue = local.post(f"/api/games/{room}/players", {"name": "Blue"}).json()["token"]
    path, began = f"/ui/games/{room}/presence", time.time()
    for beat in range(1, 6):
        monkeypatch.setattr(time, "time", lambda beat=beat: began + beat * 30)
        local.get(f"{path}?unattended", token=blue)
        assert local.get(path, token=red).json()["absent"] == []


@pytest.mark.parametrize(("gap", "absent"), [(30, [2]), (86_400, [])])
def test_a_guest_is_missed_only_while_the_host_is_awake(local, monkeypatch, gap, absent):
    room, token = new_game(local)
    local.post(f"/api/games/{room}/players", {"name": "Blue"})
    began = time.time()
    for beat in range(1, 6):
        monkeypatch.setattr(time, "time", lambda beat=beat: began + beat * gap)
        answer = local.get(f"/ui/games/{room}/presence", token=token).json()
    assert answer["absent"] == absent


@pytest.mark.parametrize("language", ["xx", "../en", "\ud800"])
def test_a_language_that_the_host_lacks_is_answered_in_english(local, language):
    room, _ = new_game(local)
    guest = Guest(room, "peer")
    assert local.get(f"/api/games/{room}", language=language, guest=guest).status == 200
    refusal = local.get("/api/games/ACDEFH", language=language, guest=guest).json()
    assert "the host's phone" in refusal["error"]["message"]


def test_a_guest_is_answered_in_its_own_language(local, pseudo_known):
    room, _ = new_game(local)
    refusal = local.get("/api/games/ACDEFH", language=TAG, guest=Guest(room, "peer")).json()
    assert refusal["error"]["message"] == accented("That game isn't on the host's phone any more.")

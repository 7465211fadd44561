"""Who may have a hint or a review. The shared server has one worker to start, not one a test."""

from paperfleet import read_notes
from paperfleet.coach.hints import hint
from paperfleet.coach.routes import REVIEW_LIMIT
from tests.support.records import NOTES
from tests.support.table import Party, ok, refusal


def ask(party, path, who=None, **query):
    url = f"/ui/games/{party.code}{path}"
    return party.http.get(url, headers=party.headers(who), params=query)


def test_among_people_hints_are_off_until_the_host_turns_them_on(server):
    party = Party.start(server.http)
    assert refusal(ask(party, "/hint", "Blue")) == (403, "forbidden")
    assert refusal(ask(party, "/places", "Blue")) == (403, "forbidden")
    ok(party.call("PATCH", "", "Red", hints=True))
    assert len(ok(ask(party, "/hint", "Blue"))["salvo"]) == 7
    assert refusal(ask(party, "/hint")) == (401, "no_token")


def test_against_bots_hints_are_there_on_request(server):
    party = Party.start(server.http, ["Red"], rules="classic", bots=["cadet"])
    assert ok(ask(party, "/hint", "Red"))["salvo"] == ["F6"]


def test_a_hint_follows_from_the_askers_own_notes(server):
    party = Party.start(server.http, ["Red", "Blue", "Green"], hints=True)
    for _ in range(4):
        party.play_round()
    view = read_notes(party.call("GET", "/record", "Blue").text, me="Blue")
    assert ok(ask(party, "/hint", "Blue")) == hint(view).as_json()
    assert ok(ask(party, "/hint", "Blue", opponent="green")) == hint(view, "Green").as_json()
    assert refusal(ask(party, "/hint", "Blue", opponent="Mauve")) == (400, "unknown_player")


def test_there_is_no_hint_before_the_start_or_after_the_end(server):
    assert refusal(ask(Party.gather(server.http, hints=True), "/hint", "Red"))[1] == "not_started"
    party = Party.start(server.http, hints=True)
    ok(party.call("POST", "/resign", "Blue"))
    assert refusal(ask(party, "/hint", "Red")) == (409, "game_over")


def test_the_review_waits_for_the_end_and_then_is_for_everyone(server):
    party = Party.start(server.http, hints=True)
    party.play_round()
    for path in "/review", "/review/1":
        assert refusal(ask(party, path, "Red")) == (409, "not_finished")
    ok(party.call("POST", "/resign", "Blue"))
    (played,) = ok(ask(party, "/review"))["rounds"]
    assert ok(ask(party, "/review/1", advice="strongest"))["salvo"] == played["strongest_salvo"]
    likeliest = ok(ask(party, "/review/1"))
    assert likeliest["salvo"] == played["best_salvo"]
    assert played["best_salvo"][0] in likeliest["reason"]
    assert ok(ask(party, "/review/1", salvo=",".join(played["shots"])))["lost"] == played["lost"]
    assert refusal(ask(party, "/review/1", salvo="Z99")) == (400, "off_grid")
    assert refusal(ask(party, "/review/2")) == (404, "unknown_round")


def test_any_record_gets_the_same_answers_with_and_without_a_server(server, local):
    def post(path, record):
        hosted = server.http.post(f"/ui/records{path}", content=record)
        on_device = local.post(f"/ui/records{path}", record)
        assert (hosted.status_code, hosted.json()) == (on_device.status, on_device.json())
        return hosted.json()

    notes = NOTES.replace("\n", "\r\n").encode("utf-16")
    assert list(post("/replay", notes)["view"]["fleets"]) == ["Red", "Blue"]
    assert post("/review", notes)["players"]["Blue"]["key_rounds"] == [2]
    assert post("/review/2", notes)["steps"]
    assert post("/review/2?salvo=E9,E12", notes)["accuracy"] > 0
    assert post("/review", notes[:-2] + "\nRound 3: Z99".encode("utf-16-le"))["error"]["line"] == 15


def test_reviews_are_rate_limited(make_client):
    party = Party.start(make_client(rate_limits=True))
    ok(party.call("POST", "/resign", "Blue"))
    limiter = party.http.app.state.services.limiter
    for _ in range(REVIEW_LIMIT.most):
        party.http.portal.call(limiter.spend, REVIEW_LIMIT, "testclient")
    assert refusal(ask(party, "/review")) == (429, "rate_limited")

import asyncio
import time

import pytest
from sqlalchemy import text

from paperfleet.alerts import keys, sending, service
from paperfleet.alerts.store import Device
from paperfleet.rooms import automatic_turns, presence
from paperfleet.rooms.table import DAY
from tests.support.command import paperfleet
from tests.support.programs import wait_for
from tests.support.push import encode
from tests.support.table import Party, ok, refusal


@pytest.fixture
def serve(make_client, push, monkeypatch):
    for name in "SWEEP_SECONDS", "FIRST_RETRY_SECONDS", "_OTHER_SERVERS_SECONDS":
        monkeypatch.setattr(service, name, 0.02)
    return lambda database=None: make_client(database, push_services=(push.url,))


def subscribe(party, push, who, device=None):
    ok(party.call("PUT", "/alerts", who, **push.subscription(device or who)))


def rows(party, query):
    database = party.http.app.state.services.database
    return party.http.portal.call(database.read, lambda c: c.execute(text(query)).all())


def assert_nothing_more(party, push):
    wait_for(lambda: not rows(party, "SELECT 1 FROM alert_queue"))
    assert push.is_idle()


def reached(party, who):
    return ok(party.http.get(f"/ui/games/{party.code}/alerts", headers=party.headers(who)))["seats"]


def begin(party):
    for name in party.tokens:
        ok(party.call("PUT", "/fleet", name, **ok(party.call("GET", "/fleet/random", name))))
    ok(party.call("POST", "/start", "Red"))


@pytest.fixture
def skip_days(monkeypatch):
    now = time.time
    return lambda days: monkeypatch.setattr(time, "time", lambda: now() + days * DAY)


def test_the_start_a_turn_the_end_and_the_next_game(serve, push, database_url):
    party = Party.gather(serve(database_url))
    for _ in range(2):
        subscribe(party, push, "Blue")
    assert (reached(party, "Red"), reached(party, "Blue")) == ([2], [2])
    begin(party)
    start = push.next()
    party.play_round()
    turn = push.next()
    ok(party.call("POST", "/resign", "Red"))
    assert [start.title, turn.title, push.next().title] == [
        "The game has begun",
        "Your turn",
        "You win!",
    ]
    assert turn.words == {
        "title": "Your turn",
        "body": "Blue, in your game with Red.",
        "lang": "en",
        "tag": start.tag,
        "path": f"/g/{party.code}",
    }
    for header in "Topic", "Authorization":
        assert turn.headers[header] == start.headers[header]
    assert int(turn.headers["TTL"]) > 3600
    assert turn.claims["aud"] == push.url
    assert turn.key == ok(party.http.get("/api/alerts"))["public_key"]

    begin(rematch := party.rematch("Red"))
    assert push.next().path == f"/g/{rematch.code}"
    for game in rematch, party:
        ok(game.call("DELETE", "", "Red"))
    assert not rows(party, "SELECT 1 FROM alert_devices")


@pytest.mark.parametrize("sits_out", [False, True])
def test_the_host_is_told_to_call_a_pencil_players_shots(serve, push, sits_out):
    party = Party.gather(serve())
    ok(party.call("POST", "/pencil-players", "Red", name="Gran"))
    for path, who in ("/fleet", "Red"), ("/fleet", "Blue"), ("/seats/3/fleet", "Red"):
        ok(party.call("PUT", path, who, ships="random"))
    if sits_out:
        ok(party.call("POST", "/seats/1/sit-out", "Red"))
    ok(party.call("POST", "/start", "Red"))
    if not sits_out:
        party.play_round()
    for name in party.tokens:
        subscribe(party, push, name)
    party.play_round()
    alert = push.next()
    assert (alert.to, alert.title) == ("Red", "Call Gran’s shots")
    assert_nothing_more(party, push)


@pytest.mark.parametrize(("same_person", "seats"), [(True, [2]), (False, [])])
def test_alerts_follow_a_new_name_only_for_the_same_person(serve, push, same_person, seats):
    first = Party.start(serve())
    ok(first.call("POST", "/resign", "Red"))
    party = first.rematch("Red")
    subscribe(party, push, "Blue")
    ok(party.call("PATCH", "/seats/2", "Blue", name="Green", same_person=same_person))
    assert reached(party, "Red") == seats
    assert len(rows(party, "SELECT 1 FROM alert_devices")) == len(seats)


def test_two_servers_share_one_key_and_send_an_alert_once(serve, push, postgres):
    database = postgres.new_database()
    first, second = serve(database), serve(database)
    assert ok(first.get("/api/alerts")) == ok(second.get("/api/alerts"))
    party = Party.start(first)
    subscribe(party, push, "Blue")
    wait_for(lambda: second.app.state.alerts._rooms)
    Party(second, party.code, party.tokens).play_round()
    assert push.next().title == "Your turn"
    assert_nothing_more(party, push)


def test_what_a_push_service_may_answer(serve, push):
    party = Party.start(serve())
    subscribe(party, push, "Blue")
    for answers, devices_left in ([503, 429, 201], [2]), ([307], [2]), ([410], []):
        push.answers = list(answers)
        party.play_round()
        assert [push.next().to for _ in answers] == ["Blue"] * len(answers)
        assert_nothing_more(party, push)
        assert reached(party, "Blue") == devices_left
        party.play_round()


def test_a_service_that_hangs_holds_up_no_move_and_no_other_player(serve, push):
    party = Party.start(serve())
    for who in party.tokens:
        subscribe(party, push, who)
    push.awake.clear()
    for who in "Blue", "Red":
        party.play_round()
        assert push.next().to == who


@pytest.mark.parametrize("ending", ["DELETE /alerts", "POST /seats/2/link"])
def test_they_end_when_asked_and_with_the_link(serve, push, ending):
    party = Party.start(serve())
    subscribe(party, push, "Blue")
    ok(party.call(*ending.split(), "Blue" if "alerts" in ending else "Red"))
    assert not rows(party, "SELECT 1 FROM alert_devices")
    party.play_round()
    assert_nothing_more(party, push)


def test_they_end_with_a_link_that_the_operator_replaces(serve, push, tmp_path):
    party = Party.start(serve(database := tmp_path / "games.db"))
    subscribe(party, push, "Blue")
    assert not paperfleet("admin", "link", party.code, "Blue", "--database", database).returncode
    assert not rows(party, "SELECT 1 FROM alert_devices")


def test_a_page_that_polls_in_view_needs_none_until_it_stops(serve, push, monkeypatch):
    party = Party.start(serve())
    subscribe(party, push, "Blue")
    monkeypatch.setattr(presence, "_BETWEEN_POLLS_SECONDS", 60)
    ok(party.call("GET", "?in-view=1", "Blue"))
    party.play_round()
    ok(party.call("GET", "?in-view=2", "Blue"))
    assert_nothing_more(party, push)
    monkeypatch.setattr(service, "PAGE_PATIENCE_SECONDS", 0)
    for _ in range(2):
        party.play_round()
    assert push.next().title == "Your turn"


def test_a_stream_needs_none_unless_its_page_has_gone_silent(serve, push, monkeypatch):
    party = Party.start(client := serve())
    subscribe(party, push, "Blue")
    services = client.app.state.services
    table = client.portal.call(services.games.get, party.code)
    client.portal.call(services.streams.open, table, table.seat(2), "here")
    party.play_round()
    assert_nothing_more(party, push)
    monkeypatch.setattr(service, "PAGE_PATIENCE_SECONDS", 0)
    ok(client.get(f"/ui/games/{party.code}/presence", headers=party.headers("Blue")))
    for _ in range(2):
        party.play_round()
    assert push.next().title == "Your turn"


def test_reminders_and_word_that_someone_is_late(serve, push, skip_days):
    party = Party.start(serve(), days_per_turn=1)
    party.play_round()
    for who in party.tokens:
        subscribe(party, push, who)
    for days, to, title in [
        (1.1, "Blue", "It is still your turn"),
        (2.1, "Red", "Blue is late"),
        (3.1, "Blue", "It is still your turn"),
    ]:
        skip_days(days)
        alert = push.next()
        assert (alert.to, alert.title) == (to, title)
    assert_nothing_more(party, push)


@pytest.mark.slow
def test_a_deadline_is_warned_of_and_told_of(serve, push, skip_days, monkeypatch):
    monkeypatch.setattr(automatic_turns, "DEADLINE_GRACE_AT_START", 0)
    party = Party.start(serve(), days_per_turn=1, deadline=True, bot_pause=5)
    party.play_round()
    subscribe(party, push, "Blue")
    skip_days(2 / 3)
    assert push.next().title == "Fire within 8 hours, or a bot takes your seat"
    skip_days(1)
    assert push.next().title == "A bot has taken your seat"


def test_a_bad_subscription_is_refused_and_a_seat_keeps_its_latest_devices(serve, push):
    party = Party.start(serve())
    good = push.subscription("Blue")
    off_the_curve = good["keys"] | {"p256dh": encode(b"\4" + bytes(64))}
    for change, code in [
        ({"endpoint": good["endpoint"].replace("http:", "https:")}, "bad_endpoint"),
        ({"keys": off_the_curve}, "unreadable"),
        ({"keys": good["keys"] | {"auth": "short"}}, "unreadable"),
    ]:
        assert refusal(party.call("PUT", "/alerts", "Blue", **good | change))[1] == code
    assert reached(party, "Red") == []
    for number in range(1, 8):
        subscribe(party, push, "Red", number)
    kept = rows(party, "SELECT endpoint FROM alert_devices")
    assert sorted(endpoint[-1] for [endpoint] in kept) == list("34567")
    assert reached(party, "Blue") == []


def test_an_alert_outlives_a_killed_server(start_server, push):
    server = start_server("--push-service", push.url)
    party = Party.start(server.http)
    subscribe(party, push, "Blue")
    key = ok(server.http.get("/api/alerts"))["public_key"]
    push.answers = [503]
    party.play_round()
    server.kill()
    server.start()
    assert [push.next().key for _ in range(2)] == [key, key]


def test_asking_from_an_earlier_games_page_keeps_the_present_games_reminders(
    serve, push, skip_days
):
    party = Party.start(serve(), days_per_turn=1)
    ok(party.call("POST", "/resign", "Red"))
    begin(rematch := party.rematch("Red"))
    who = ok(rematch.call("GET", "", "Red"))["turn"]
    for game in rematch, party:
        subscribe(game, push, who)
    assert rows(party, "SELECT code FROM alert_queue") == [(rematch.code,)] * 2
    skip_days(1.1)
    assert push.next().title == "It is still your turn"


def test_an_alert_is_kept_no_longer_than_google_allows(serve, push):
    party = Party.start(serve(), days_per_turn=60)
    subscribe(party, push, "Blue")
    party.play_round()
    assert int(push.next().headers["TTL"]) == 28 * DAY


def test_a_move_made_as_the_server_starts_is_told_of(serve, push):
    party = Party.start(client := serve())
    subscribe(party, push, "Blue")
    services = client.app.state.services
    services.games.effects.clear()
    service.AlertService(services)  # which has yet to read who has alerts
    party.play_round()
    assert push.next().title == "Your turn"


def test_apple_is_given_no_topic():
    """Nothing is sent."""
    device = Device("a" * 32, "ROOM", 1, "", "https://web.push.apple.com/a", "", "", "en", 0)
    headers = sending.headers_for(device, 60, keys.new_private_key(), "https://games.example.org")
    assert set(headers) == {"Authorization", "Content-Encoding", "TTL", "Urgency"}


def test_an_alert_that_is_found_before_its_move_is_announced_is_not_lost(serve, push, monkeypatch):
    party = Party.start(client := serve())
    subscribe(party, push, "Blue")
    commits = client.app.state.services.games._commits
    save = commits.save

    async def save_and_linger(rows):
        await save(rows)
        await asyncio.sleep(10 * service.SWEEP_SECONDS)

    monkeypatch.setattr(commits, "save", save_and_linger)
    party.play_round()
    wait_for(lambda: not rows(party, "SELECT 1 FROM alert_queue"))
    assert not push.is_idle()
    assert push.next().title == "Your turn"

import re

from playwright.sync_api import expect

from tests.support.browser import assert_accessible, insecure
from tests.support.mailroom import reply_to, text_of
from tests.support.post import GRAN, RED, link_of
from tests.support.programs import wait_for
from tests.support.table import Party, ok


def test_invite_accept_confirm_and_stop(mail_servers, start_server, open_page):
    server = start_server(env=mail_servers.environment)
    inbox = mail_servers.received["gran.in.a.browser@example.net"]

    def letter_with(words):
        return wait_for(lambda: next((each for each in inbox if words in text_of(each)), None))

    def link_in(letter):
        path, secret = link_of(letter)
        return f"{server.url}{path}#{secret['Authorization'].split()[1]}"

    party = Party.gather(server.http, ["Red"])
    host = open_page(server.url + party.link("Red"))
    host.get_by_role("button", name="Invite by e-mail").click()
    dialog = host.get_by_role("dialog")
    dialog.get_by_label("Their name").fill("Gram")
    dialog.get_by_label("Their e-mail address").fill("gran.in.a.browser@example.net")
    dialog.get_by_label("Their language").select_option(label="Français")
    dialog.get_by_role("button", name="Send the invitation").click()
    expect(dialog).to_contain_text("Invited. Waiting for a yes")
    invitation = link_in(letter_with("Bataille navale par e-mail"))
    assert_accessible(host)

    dialog.get_by_role("button", name="Correct").click()
    correction = host.get_by_role("dialog", name="Correct the invitation")
    correction.get_by_label("Their name").fill("Gran")
    expect(correction.get_by_label("Their language")).to_have_value("fr")
    correction.get_by_label("Their language").select_option("en")
    correction.get_by_role("button", name="Save").click()
    expect(host.get_by_role("button", name="Correct: Gran")).to_be_visible()

    guest = open_page(invitation)
    accept = guest.get_by_role("button", name="Accept and play")
    expect(accept).to_be_visible()
    assert_accessible(guest)
    assert len(party.view()["players"]) == 1
    accept.click()
    expect(guest).to_have_url(re.compile(f"/g/{party.code}"))
    expect(dialog).to_contain_text("Plays by e-mail.")

    mail_servers.deliver(reply_to(letter_with("Place your ships"), GRAN))
    letter_with("Your ships are placed")
    ok(party.call("PUT", "/fleet", "Red", ships=RED))
    ok(party.call("POST", "/start", "Red"))
    ok(party.fire("Red", "H1"))
    mail_servers.deliver(reply_to(letter_with("Your turn"), "I think E1 and E2"))
    guest.goto(link_in(letter_with("Check your shots")))
    expect(guest.get_by_text("E1, E2")).to_be_visible()
    assert_accessible(guest)
    assert len(party.view()["rounds"]) == 1
    guest.get_by_role("button", name="Confirm").click()
    expect(guest.get_by_text("Your shots were fired in round 2: E1, E2.")).to_be_visible()
    guest.reload()
    expect(guest.get_by_role("heading", name="Nothing waits to be confirmed")).to_be_visible()
    expect(guest.get_by_text("Those shots were fired already")).to_be_visible()

    guest.goto(insecure(invitation.replace("/mail/accept", "/mail/stop")))
    guest.get_by_role("button", name="Stop all mail").click()
    expect(guest.get_by_role("heading", name="The mail has stopped")).to_be_visible()
    host.get_by_role("button", name="Menu").click()
    host.get_by_role("button", name="Play by e-mail").click()
    expect(host.get_by_role("dialog", name="Play by e-mail")).to_contain_text("Stopped the mail.")


def test_the_host_is_asked_before_starting_with_an_invitation_unanswered(server, open_page):
    party = Party.gather(server.http, ["Red"], bots=["cadet"])
    invitation = {"name": "Gran", "address": "slow.gran@example.net"}
    path = f"/ui/games/{party.code}/mail/invitations"
    ok(server.http.post(path, json=invitation, headers=party.headers("Red")))
    host = open_page(server.url + party.link("Red"))
    # This server has no mailbox, so its page offers no mail.
    expect(host.get_by_text("No mail is being sent").first).to_be_attached()
    expect(host.get_by_text("Invite by e-mail")).to_be_hidden()
    host.get_by_role("button", name="Start").click()
    expect(host.get_by_role("dialog")).to_contain_text(re.compile("Start without .?Gran.?\\?"))
    assert party.view()["status"] == "lobby"
    host.get_by_role("button", name="Start anyway").click()
    wait_for(lambda: party.view()["status"] == "playing")

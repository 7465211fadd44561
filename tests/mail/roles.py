"""Who may call the routes of mail."""

from tests.rooms import roles as rooms
from tests.rooms.roles import HOST, PLAYERS, THEIR_OWN, UI
from tests.support.post import Post, link_of
from tests.support.table import ok

INVITEE = {"invitee"}

GUARDED = {
    f"GET {UI}/mail": (PLAYERS, None),
    f"POST {UI}/mail/own": (PLAYERS, {"address": "me@example.net"}),
    f"PUT {UI}/mail/language": (PLAYERS, None),
    f"DELETE {UI}/mail/{{person}}": (THEIR_OWN | HOST, None),
    f"POST {UI}/mail/{{person}}/again": (THEIR_OWN | HOST, None),
    f"PUT {UI}/mail/{{person}}": (HOST, {"name": "Gold", "address": "gold@example.net"}),
    f"POST {UI}/mail/invitations": (HOST, {"name": "Gold", "address": "gold@example.net"}),
    "GET /ui/mail/letter": (INVITEE, None),
    "POST /ui/mail/accept": (INVITEE, None),
    "POST /ui/mail/confirm": (INVITEE, None),
    "POST /ui/mail/stop": (INVITEE, None),
}
OPEN = {"GET /mail/accept", "GET /mail/confirm", "GET /mail/stop"}
SERVER_ONLY = True


def set_up(world):
    post = Post(world.client, party=world.once(rooms.set_up))
    address = f"blue-{post.party.code.lower()}@example.net"
    ok(post.call("POST", "/own", "Blue", address=address))
    [blue], _ = post.people(), post.letters()
    ok(post.invite(address=f"gran-{post.party.code}@example.net"))
    world.places["person"] = blue["id"]
    world.tokens["invitee"] = link_of(post.letter())[1]["Authorization"].removeprefix("Bearer ")
    world.secrets.append(address)

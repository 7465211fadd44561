"""Games on real paper: sheets to print, seals, and the companion. Nothing here is stored."""

from paperfleet.web.paper import companion, rules, seal, sheets
from paperfleet.web.routing import make_router

router = make_router()
for _part in (rules, sheets, seal, companion):
    router.include_router(_part.router)

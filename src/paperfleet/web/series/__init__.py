"""The /series pages, for the owner of a geocaching series and for those who hunt it."""

from paperfleet.web.routing import make_router
from paperfleet.web.series import hosting, pages, tools

router = make_router()
for part in tools, hosting, pages:
    router.include_router(part.router)

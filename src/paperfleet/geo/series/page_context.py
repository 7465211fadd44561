"""What the owner's pages are drawn with, by a server or ahead of time."""

from typing import Any

from paperfleet.geo.series.model import GPS_MARGIN, LEAST_APART, MAX_TITLE

NEW_PAGE: dict[str, Any] = {"max_title": MAX_TITLE}
PLAN_PAGE: dict[str, Any] = {"max_title": MAX_TITLE, "least": LEAST_APART, "margin": GPS_MARGIN}

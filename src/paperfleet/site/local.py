"""The pages that belong to no feature."""

from paperfleet.routing.local_routes import Routes

routes = Routes()
routes.page("/", "home.html")
routes.page("/rules", "rules.html")
routes.page("/device", "device.html")

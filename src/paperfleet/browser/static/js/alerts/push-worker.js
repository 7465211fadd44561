/** Showing an alert, and opening its seat. A server adds this to its service worker's script. */

{
  /** @type {any} */
  const scope = self;

  /** `subscription.js` keeps each seat's link. @param {Notification} alert */
  const openSeat = async ({ tag, data: path }) => {
    const link = await caches.match(`/${tag}`, { cacheName: "alert-links" });
    const seat = path + new URL((await link?.text()) ?? "", location.href).hash;
    /** @type {any[]} */
    const windows = await scope.clients.matchAll({ type: "window" });
    const open = windows.find(({ url }) => url === location.origin + path);
    try {
      await (await open.focus()).navigate(seat);
    } catch {
      await scope.clients.openWindow(seat);
    }
  };

  /** Safari doesn't replace an alert that has the same tag. @param {Record<string, string>} words */
  const show = async ({ title, body, lang, tag, path }) => {
    for (const last of await scope.registration.getNotifications({ tag }).catch(() => []))
      last.close();
    const options = { body, lang, tag, data: path, renotify: true, icon: "/favicon.ico" };
    await scope.registration.showNotification(title, options);
  };

  scope.addEventListener("push", (/** @type {any} */ event) => {
    event.waitUntil(show(event.data.json()));
  });

  scope.addEventListener("notificationclick", (/** @type {any} */ event) => {
    event.notification.close();
    event.waitUntil(openSeat(event.notification));
  });
}

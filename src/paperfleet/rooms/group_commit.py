"""Group commit: the changes that arrive during one sync to disk share the next."""

import asyncio
from contextvars import Context
from functools import partial

from paperfleet.errors import PaperfleetError
from paperfleet.rooms.store import Rows, save
from paperfleet.server.store.database import Database

_Waiting = list[tuple[Rows, "asyncio.Future[None]"]]


class GroupCommit:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: _Waiting = []
        self._flusher: asyncio.Task[None] | None = None

    def save(self, change: Rows) -> "asyncio.Future[None]":
        """Done once the change is on disk. Send one change to a room at a time."""
        saved = asyncio.get_running_loop().create_future()
        self._waiting.append((change, saved))
        if self._flusher is None or self._flusher.done():
            # It commits for many requests, so it must not run as the first one's caller.
            self._flusher = asyncio.create_task(self._flush(), context=Context())
        return saved

    async def _flush(self) -> None:
        while self._waiting:
            group, self._waiting = self._waiting, []
            await self._commit(group)

    async def _commit(self, group: _Waiting) -> None:
        failure: Exception | None = None
        try:
            await self._database.write(partial(save, commits=[change for change, _ in group]))
        except Exception as error:
            outage = isinstance(error, PaperfleetError) and error.code == "unavailable"
            if len(group) > 1 and not outage:  # one game's fault must not fail the others
                for entry in group:
                    await self._commit([entry])
                return
            failure = error
        for _, saved in group:
            if saved.cancelled():
                continue
            if failure:
                saved.set_exception(failure)
            else:
                saved.set_result(None)

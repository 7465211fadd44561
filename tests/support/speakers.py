"""A person who reads a page in a real language. Words are found through its catalogue."""

import re
from functools import cache

from playwright.sync_api import expect

from paperfleet.i18n import in_language, pgettext, translate
from paperfleet.i18n.catalogues import ENGLISH, read_po, tag_of
from tests.support import game_page
from tests.support.pseudo import PAGE_TEXT

_NOT_SHOWN = re.compile(r"\{\w+\}|<[^>]+>|\[\w+\||\S+://\S+|\S+:\d{4,5}\S*")


def _words(text):
    """But not a room's code, which is in capitals and could spell anything."""
    found = re.findall(r"\w{2,}", _NOT_SHOWN.sub(" ", text))
    return {word.lower() for word in found if word.isalpha() and not word.isupper()}


@cache
def english_words(language):
    """Those of the messages that no translation has. Another test counts missing translations."""
    english, own = set(), set()
    for message in read_po(language):
        given, translated = (
            it if isinstance(it, str) else " ".join(it) for it in (message.id, message.string)
        )
        english |= _words(given)
        own |= _words(translated.strip() or given)
    return english - own


class Speaker:
    def __init__(self, page, language):
        self.page, self.language = page, language

    def say(self, message, **blanks):
        """A message that has one context in the pages needn't name it."""
        known = [] if self.language == ENGLISH else read_po(self.language)
        contexts = [
            one.context
            for one in known
            if one.id == message and any(file.startswith("browser/") for file, _ in one.locations)
        ]
        with in_language(self.language):
            if len(contexts) == 1 and contexts[0]:
                return pgettext(contexts[0], message, **blanks)
            return translate(message, **blanks)

    def button(self, name, **blanks):
        return game_page.button(self.page, self.say(name, **blanks))

    def text(self, message, **blanks):
        return self.page.get_by_text(self.say(message, **blanks))

    def field(self, label):
        return self.page.get_by_label(self.say(label))

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def expect_heading(self, message, **blanks):
        game_page.expect_heading(self.page, self.say(message, **blanks))

    def type_fleet(self, fleet):
        self.press("Type")
        for field, ends in enumerate(fleet.values()):
            self.page.get_by_role("dialog").get_by_role("textbox").nth(field).fill(ends)
        self.press("Place them")

    def join(self, name, fleet):
        self.field("Your name").fill(name)
        self.button("Join the game").dblclick()
        self.type_fleet(fleet)
        self.press("Ready")

    def take_turn(self, cells):
        """With all of their shots."""
        self.expect_heading("Your turn")
        game_page.tap(self.page, cells)
        self.press("Fire")

    def switch_to(self, own_name, language):
        """With the switch in the masthead, or in a menu that is open."""
        self.press("Language")
        game_page.press(self.page, own_name)
        self.expect_language(language)

    def expect_language(self, language):
        expect(self.page.locator("html")).to_have_attribute("lang", tag_of(language))
        self.language = language

    def assert_no_english(self, data=""):
        """Hidden text and labels too. `data` has the test's own words, such as names."""
        self.expect_language(self.language)
        if self.language != ENGLISH:
            english = english_words(self.language) - _words(data)
            lines = self.page.evaluate(PAGE_TEXT).splitlines()
            shown = {line: found for line in lines if (found := _words(line) & english)}
            assert not shown, shown

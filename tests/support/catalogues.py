"""What the real catalogues hold."""

from paperfleet.i18n.catalogues import ENGLISH, read_po


def characters_of(*languages):
    messages = (one for tag in languages if tag != ENGLISH for one in read_po(tag) if one.id)
    return sorted({char for one in messages for char in "".join(one.string)} - {"\n"})

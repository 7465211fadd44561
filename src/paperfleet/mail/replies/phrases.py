"""The words that make a list of cells a salvo, or cast doubt on it."""

import re

from paperfleet.mail.replies.quotes import GAP


def _any_of(*alternatives: str) -> re.Pattern[str]:
    return re.compile(rf"(?i)(?<![\w'])(?:{'|'.join(alternatives)})(?![\w'])")


AND = r"and|then|also|plus|finally|lastly|und|et|y|e|en|og|och|ja|i|oraz|и|és|ve"

# Idioms that only look like second thoughts. They are taken out before any is looked for.
HARMLESS = _any_of(
    r"(?:can'?t|cannot|can hardly) wait|wait and see|hope [a-z' ]{1,24}(?:n't|not)",
    r"not (?:sure|bad|much|fair|again|long)|why not|ready or not|no (?:idea|mercy|luck|clue|more)",
    r"(?:don'?t|do not) (?:know|worry|laugh|mind|forget|print)|oh no|no hard feelings",
    r"last but not least|for a change|if you please|(?:see|hope|wonder) if|now or never",
    r"(?:i'?d|would) like|no\.?(?= ?[0-9])",
)
# In the salvo's own sentence: it is denied, one of two, an example, or about the past.
HEDGE = _any_of(
    r"not|no|never|\w+n't|dont|cannot|except|minus|without|avoid|skip|instead|or|either|if|unless",
    r"maybe|perhaps|might|should (?:i|we|be|have)|thinking (?:of|about)|considering|example|e\.g",
    r"(?:last|next|previous) (?:time|round|turn|week|go|shots|salvo)|already|earlier|tomorrow",
    r"yesterday|were|was going|fired|called|suggest(?:s|ed)|said|says|told|wrote|like",
    r"my (?:ships?|fleet|battleship|cruiser|destroyer|sub|submarine|carrier) (?:is|are|at|on)",
    r"random(?:ly)?|the rest|the one|next to|through|thru|around|between|etc|anything|row|column",
    r"nicht|keine?|statt|anstatt|oder|außer|vielleicht|pas|sauf|ou|au lieu|non|não|excepto",
    r"en vez|invece|oppure|niet|inte|ikke|eller|älä|nie|zamiast|не|или|вместо",
)
ABOUT_SHOTS = _any_of(r"these|those|following|cells|squares|shots|salvo|fire|firing|shoot")
# A fresh start within a sentence: "I didn't sleep, but here goes". No hedge reaches past it.
FRESH_START = re.compile(
    r"(?is)^(?!.*\b(?:if|unless)\b).*(?:[,;-]|\b(?:but|so|anyway|aber|mais|pero|ma|maar))\s"
    r"(?=(?:here|my (?:shots|salvo|turn)|i'll (?:try|fire|go)|i(?:'m| am) (?:going|firing)|let's"
    r"|hier|voici|aquí|ecco)\b)"
)
# Anywhere in the reply.
HOLD = _any_of(
    r"(?:don'?t|do not) (?:fire|shoot|send|play|use|count)|not (?:yet|final|my (?:shots|salvo))",
    r"hold (?:your |my )?fire|(?:just|only) a (?:draft|test|question|thought)|undecided",
    r"before (?:you fire|firing)|still (?:thinking|deciding)|noch nicht|pas encore|todavía no",
)
# After the salvo.
RETRACTION = re.compile(
    _any_of(
        r"(?:scra(?:tch|p)|cancel|ignore|disregard|forget|swap|replace|change|make|drop|remove"
        r"|delete|skip|undo|leave out) (?:that|this|it|these|those|them|my (?:last|shots|salvo)"
        r"|the (?:above|last|first|second|third|shots|salvo))",
        r"hold (?:on|off)|hang on|never ?mind|instead|second thoughts?|chang(?:e|ed|ing) my mind",
        r"oops|correction|i meant?|typo|take (?:that|it|those|them) back|kidding|joking|the rest",
        r"(?:the|that) (?:last|first) (?:one|two|shot|cell)|not (?:that|those|these|the)",
        r"more to (?:come|follow)|one more|(?:no|oh|but|please|actually) wait|don't(?=[.!]|$)",
        r"warte|doch (?:nicht|lieber)|lieber nicht|statt(?:dessen)?|korrektur|attend(?:s|ez)",
        r"plutôt|annule[rz]?|espera|mejor|en vez|aspetta|anzi|invece|wacht|toch niet",
    ).pattern
    + r"|(?:^|(?<=[.!?,(-]) ?)(?:(?:actually|wait|cancel|ignore)\b|(?:no|nein|non)(?:[,.!]|$))",
    re.MULTILINE,
)
# A sentence that mentions a cell only to talk about a shot that has landed.
REMARK = _any_of(
    r"you (?:hit|got|sank|found|missed)|(?:nice|good|great|lucky|your|that) (?:shot|hit|guess)",
    r"ouch|hurt|stung|(?:was|is) (?:a )?(?:nice|good|great|clever)",
    r"(?:was|got) (?:hit|a hit|a miss|close|lucky)|last (?:time|round|turn)",
)
# All that may share a sentence with a salvo too short to speak for itself.
FIRING_WORDS = _any_of(
    r"i|i'll|i'm|i'd|we|we'll|will|am|let's|lets|me|my|mine|the|a|this|these|it|it's|is|are|be",
    r"fire|firing|shoot|shooting|shots?|salvo|call|calling|try|trying|go|goes|going|take|pick",
    r"choose|guess|aim|aiming|play|move|turn|time|round|at|on|for|with|to|just|only|here|here's",
    r"ok|okay|so|now|then|well|right|yes|hi|hello|please|thanks|thank you|good luck|love|cheers",
    r"that|one|two|three|four|five|six|bitte|danke|ich|auf|schieße|merci|je|tire|gracias|disparo",
)
ADDING = _any_of(
    r"also|and|add|plus|too|oh|fire|shoot|shots?|try|sorry|forgot|last|mean|rather|use|please"
)

# What stands before a cell that is really a door, a road or a telephone.
LABEL = re.compile(
    _any_of(
        r"ap(?:t|artment|p|to|pt)|flat|suite|ste|unit|rooms?|rm|building|bldg|block|floor|level",
        r"desks?|office|gate|bay|lot|box|wing|hall|stand|booth|dept|pier|dock|berth|terminal|ext",
        r"mail ?stop|wohnung|whg|raum|zimmer|haus|gebäude|bâtiment|bât|bureau|piso|vitamin|route",
        r"galaxy(?: tab)?|samsung|moto(?:rola)?|nokia|lg|xperia|huawei|honor|oppo|poco|redmi|htc",
        r"realme|vivo|xiaomi|blackberry|zte|audi|bmw|tower|house|team|lab|zone|sector|entrance",
    ).pattern
    + r"[ .#:]{1,3}$"
)
SIGNATURE_BLOCK = re.compile(rf"(?m)^--$[^{GAP}]*")
POSTSCRIPT = re.compile(r"(?im)^p\.? ?p?\.?s\b")
FOOTER = _any_of(
    r"sent (?:from|with|via|using)|get outlook|von meinem|gesendet (?:von|mit)",
    r"envoyé (?:de|depuis)",
    r"enviado (?:desde|do|de)|inviato da|(?:verzonden|verstuurd) (?:vanaf|met)|skickat från",
    r"sendt fra|wysłane z|lähetetty|отправлено",
)
SIGN_OFF = _any_of(
    r"love|lots of love|(?:all the )?best|(?:best|kind|warm) (?:regards|wishes)|regards|cheers",
    r"thanks|thank you|yours|sincerely|hugs|xo(?:xo)*|xx+|(?:viele|liebe|beste) grüße|gruß|lg|vg",
    r"mit freundlichen grüßen|cordialement|bises|amitiés|saludos|un abrazo|saluti|ciao",
    r"groet(?:en|jes)",
)
SMALL_PRINT = _any_of(
    r"confidential(?:ity)?|intended (?:recipient|only|solely)|in error|privileged|virus(?:es)?",
    r"vertraulich\w*|confidenti\w+",
)
AWAY = _any_of(
    r"this is an? auto(?:matic|mated)[ -]?(?:reply|response|message)",
    r"i(?: am|'m| will be) (?:currently |now )?(?:out of (?:the )?office|away (?:from|until))",
)

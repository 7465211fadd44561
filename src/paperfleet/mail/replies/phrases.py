"""The words that make a list of cells a salvo, or cast doubt on it."""

import re


def _any_of(*alternatives: str) -> re.Pattern[str]:
    return re.compile(rf"(?i)(?<![\w'])(?:{'|'.join(alternatives)})(?![\w'])")


AND = r"and|then|also|plus|finally|lastly|und|et|y|e|en|og|och|ja|i|oraz|и|és|ve"

# Idioms that only look like second thoughts. They are taken out before any is looked for.
HARMLESS = _any_of(
    r"(?:can'?t|cannot|can hardly) wait|wait and see|(?:for )?the (?:long )?wait",
    r"not (?:sure|bad|much|fair|again|long)|why not|ready or not|no (?:idea|mercy|luck|clue)",
    r"(?:don'?t|do not) (?:know|worry|laugh|mind)|last but not least|oh no|no hard feelings",
    r"for a change|here goes nothing|if you please|(?:see|hope|wonder) if|now or never",
    r"(?:do not|don'?t) print|(?:i'?d|would) like",
)
# In the salvo's own sentence: it is denied, one of two, an example, or about the past.
HEDGE = _any_of(
    r"not|no|never|\w+n't|dont|cannot|except|but not|without|avoid|skip|instead|or|either|if",
    r"unless|maybe|perhaps|might|should|thinking (?:of|about)|considering|example|e\.g|like",
    r"(?:last|next|previous) (?:time|round|turn|week|go)|already|earlier|tomorrow|yesterday",
    r"were|fired|called|suggest(?:s|ed)|said|says|wrote|(?:was|got|been) hit|you (?:hit|shot|got)",
    r"my (?:ships?|fleet|battleship|cruiser|destroyer|sub|submarine|carrier) (?:is|are|at|on)",
    r"random(?:ly)?|the rest|the one|next to|through|thru|around|between|etc",
    r"nicht|keine?|statt|anstatt|oder|außer|vielleicht|pas|sauf|ou|au lieu|non|não|excepto",
    r"en vez|invece|oppure|niet|inte|ikke|eller|nie|zamiast|не|или|вместо",
)
# A fresh start within a sentence: "I didn't sleep, but here goes". No hedge reaches past it.
FRESH_START = re.compile(
    r"(?is)^(?!.*\b(?:if|unless)\b).*(?:[,;-]|\b(?:but|so|anyway))\s"
    r"(?=(?:here|my (?:shots|salvo|turn)|i'll (?:try|fire|go)|let's)\b)"
)
# Anywhere in the reply.
HOLD = _any_of(
    r"(?:don'?t|do not) (?:fire|shoot|send|play|use|count)|not (?:yet|final|my (?:shots|salvo))",
    r"hold (?:your |my )?fire|(?:just|only) a (?:draft|test|question|thought|guess for)",
    r"still (?:thinking|deciding)|noch nicht|pas encore|todavía no",
)
# After the salvo.
RETRACTION = re.compile(
    _any_of(
        r"wait|hold (?:on|off)|hang on|scra(?:tch|p)|cancel|ignore|disregard|never ?mind|forget",
        r"instead|second thoughts?|chang(?:e|ed|ing) (?:my mind|that|the|it)|swap|replace|oops",
        r"make (?:that|it|the)|correction|i meant?|typo|take (?:that|it|those|them) back|kidding",
        r"(?:the|that) (?:last|first) (?:one|two|shot|cell)|leave out|drop|remove|the rest",
        r"not (?:that|those|these|the)|more to (?:come|follow)|one more",
        r"warte|doch (?:nicht|lieber)|lieber nicht|statt(?:dessen)?|korrektur|attend(?:s|ez)",
        r"plutôt|annule[rz]?|espera|mejor|en vez|aspetta|anzi|invece|wacht|toch niet",
    ).pattern
    + r"|(?:^|(?<=[.!?,(-]) ?)(?:actually\b|(?:no|nein|non)(?:[,.!]|$))",
    re.MULTILINE,
)
# A sentence that mentions a cell only to talk about a shot that has landed.
REMARK = _any_of(
    r"you (?:hit|got|sank|found|missed)|(?:nice|good|great|lucky|your|that) (?:shot|hit|guess)",
    r"ouch|hurt|stung|(?:was|got) (?:hit|a hit|a miss|close|lucky)|last (?:time|round|turn)",
)
# All that may share a sentence with a salvo too short to speak for itself.
FIRING_WORDS = _any_of(
    r"i|i'll|i'm|i'd|we|we'll|will|am|let's|lets|me|my|mine|the|a|this|these|it|it's|is|are|be",
    r"fire|firing|shoot|shooting|shots?|salvo|call|calling|try|trying|go|goes|going|take|pick",
    r"choose|guess|aim|aiming|play|move|turn|time|round|at|on|for|with|to|just|only|here|here's",
    r"ok|okay|so|now|then|well|right|yes|hi|hello|please|thanks|thank you|good luck|love|cheers",
    r"that|one|two|three|four|five|six|bitte|danke|ich|auf|schieße|merci|je|tire|gracias|disparo",
)
ADDING = _any_of(r"also|and|add|plus|too|oh|fire|shoot|shots?|sorry|forgot|last|mean|rather|use")

# What stands before a cell that is really a door, a road or a telephone.
LABEL = re.compile(
    _any_of(
        r"ap(?:t|artment|p|to|pt)|flat|suite|ste|unit|rooms?|rm|building|bldg|block|floor|level",
        r"desks?|office|gate|bay|lot|box|wing|hall|stand|booth|dept|pier|dock|berth|terminal|ext",
        r"mail ?stop|wohnung|whg|raum|zimmer|haus|gebäude|bâtiment|bât|bureau|piso|vitamin|route",
        r"galaxy(?: tab)?|samsung|moto(?:rola)?|nokia|lg|xperia|huawei|honor|oppo|poco|redmi|htc",
        r"realme|vivo|xiaomi|blackberry|zte|audi|bmw",
    ).pattern
    + r"[ .#:]{1,3}$"
)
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

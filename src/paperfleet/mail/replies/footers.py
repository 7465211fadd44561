"""The line that a mail program adds: it names the program, and has no word but these.

A program writes in its own language, not the player's, so the words are not in the catalogues.
"""

import re

_PROGRAMS = (
    r"iphone|ipad|ipod|ios|mac|android|galaxy|samsung|pixel|moto|motorola|huawei|xiaomi|xperia"
    r"|blackberry|verizon|t-mobile|at&t|windows|outlook|gmail|yahoo|aol|gmx|web\.de|k-9|fairemail"
    r"|thunderbird|proton|protonmail|tuta|tutanota|spark|superhuman|em client|mailbird|bluemail"
    r"|typeapp|aqua|zoho|avast|avg|telekom|mail orange|sfr"
)
_WORDS = """
    sent written typed get from with via using on for by a an the my this all new mail email e-mail
    app device phone mobile smartphone tablet wireless 4g 5g lte secure please excuse forgive pardon
    any and or brevity typos search organize organise simplify conquer virus-free has been checked
    viruses antivirus software www com
    gesendet geschrieben getippt verschickt von vom mit für meinem meiner dem der diese nachricht
    wurde gerät mobiltelefon handy unterwegs herunterladen bitte entschuldigen sie entschuldige die
    meine kürze tippfehler telefon auf holen sich abrufen suchen organisieren erobern virenfrei
    viren geprüft
    envoyé écrit obtenir de depuis avec pour à partir mon appareil téléphone courrier courriel
    veuillez excuser ma brièveté télécharger téléchargez application provenance recherchez
    organisez maîtrisez garanti sans virus absence dans ce cet électronique été vérifié vérifiée
    par le logiciel
    enviado escrito obtener desde con para mi dispositivo teléfono móvil correo por favor disculpa
    brevedad celular obtén descargar busca organiza conquista libre este electrónico ha sido
    analizado en el
    obter do da meu o inviato ottieni dal mio per verzonden verstuurd vanaf met mijn voor
    skickat från min sendt fra wysłane z mojego lähetetty отправлено с из моего
"""
_RUN_TOGETHER = "发自我的|从我的|发送|から送信|'a|[dl]'|-?stani|-?laitteesta"
# A link to its maker names a program too. The second is the anchor below Avast's and AVG's notice.
_LINK = r"<?https?://[\w.]*\.(?:avast\.com|avg\.com|t-online\.de)\b\S*|<#[\w-]*dab4fad8-[\w-]*>"
# A model's number, which may look like a cell, follows its maker's name.
_PROGRAM = rf"(?:{_LINK}|(?<![a-z])(?:{_PROGRAMS})(?![a-z])(?: [a-z]?[0-9]{{1,3}}[a-z]?\b)?)"
_WORD = rf"\b(?:{'|'.join(sorted(_WORDS.split(), key=len, reverse=True))})\b"
_FILLING = rf"{_WORD}|{_RUN_TOGETHER}|<?https?://\S+|[ .,:!/®™-]"
# It has a line to itself, or runs on from a salvo.
_FOOTER = re.compile(
    rf"(?:^|(?<=[a-z][0-9])|(?<=[a-z][0-9]{{2}}))"
    rf"(?:(?!{_PROGRAM})(?:{_FILLING}))*+{_PROGRAM}(?:{_PROGRAM}|{_FILLING})*+$"
)
_LONGEST = 300


def without_footer(line: str, above: str) -> str:
    """Both are folded. Gmail wraps a footer that begins with a link: "Libre / de virus."."""
    if len(line) > _LONGEST:
        return line
    if re.fullmatch(_LINK, above) and re.fullmatch(f"(?:{_FILLING})*+", line):
        return ""
    return _FOOTER.sub("", line)

"""Room codes, which people read aloud, and tokens, which only links carry."""

import re
import secrets
from hashlib import sha256

# No look-alikes: no 0, O or Q; 1, I or L; 2 or Z; 5 or S; 8 or B; G or V.
CODE_ALPHABET = "ACDEFHJKMNPRTUWXY34679"
CODE_LENGTH = 6
_CODE = re.compile(f"[{CODE_ALPHABET}]{{{CODE_LENGTH},12}}")


def new_code(length: int = CODE_LENGTH) -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(length))


def tidy_code(text: str) -> str:
    """A code may be typed in any case, with spaces or dashes."""
    return text.upper().replace(" ", "").replace("-", "")


def read_code(text: str) -> str | None:
    """None if it can't be one of ours."""
    code = tidy_code(text)
    return code if _CODE.fullmatch(code) else None


def new_token() -> str:
    return secrets.token_hex(16)


def hash_token(token: str) -> str:
    """A token is 128 random bits, so a fast hash with no salt is enough."""
    return sha256(token.encode(errors="replace")).hexdigest()

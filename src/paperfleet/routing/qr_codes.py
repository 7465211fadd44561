"""A link as a picture that a phone can scan."""


def qr_code(url: str) -> str:
    import segno  # the engine fetches its pack at this point

    return segno.make_qr(url, error="m").svg_data_uri(scale=4, border=3, light="#fff")

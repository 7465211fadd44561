"""Walks, as receivers record them."""

import math
import struct
from datetime import UTC, datetime, timedelta
from itertools import pairwise

from fitdecode.utils import compute_crc

from tests.support.series import at

START = datetime(2030, 5, 2, 8, tzinfo=UTC)
FIT_EPOCH = datetime(1989, 12, 31, tzinfo=UTC)


def walk(corners, start=0, step=20):
    """Each fix and its time, at a metre a second. A corner is metres east and north of HOME."""
    points = [complex(*corners[0])]
    for one, other in pairwise(complex(*corner) for corner in corners):
        count = math.ceil(abs(other - one) / step)
        points += [one + (other - one) * (index + 1) / count for index in range(count)]
    fixes, seconds = [], start
    for before, point in pairwise([points[0], *points]):
        seconds += round(abs(point - before))
        fixes.append((at(point.real, point.imag), START + timedelta(seconds=seconds)))
    return fixes


def gpx(fixes):
    points = "".join(
        f'<trkpt lat="{lat}" lon="{lon}"><time>{time:%FT%TZ}</time></trkpt>\n'
        for (lat, lon), time in fixes
    )
    return f"<gpx><trk><trkseg>{points}</trkseg></trk></gpx>".encode()


def fit(fixes):
    """One definition of message 20, "record", with its time, latitude and longitude."""
    body = struct.pack("<BBBHB9B", 0x40, 0, 0, 20, 3, 253, 4, 0x86, 0, 4, 0x85, 1, 4, 0x85)
    body += struct.pack("<BIii", 0, 1, 0x7FFFFFFF, 0x7FFFFFFF)  # no fix yet
    for position, time in fixes:
        semicircles = (round(degrees * 2**31 / 180) for degrees in position)
        body += struct.pack("<BIii", 0, int((time - FIT_EPOCH).total_seconds()), *semicircles)
    file = struct.pack("<BBHI4sH", 14, 0x20, 2100, len(body), b".FIT", 0) + body
    return file + struct.pack("<H", compute_crc(file))

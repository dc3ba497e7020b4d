"""Enough of OpenPGP to open a message with a password: RFC 4880, and its draft on AEAD."""

import functools
import hashlib
import io
import zlib

from moray import Moray

SESSION_KEY, COMPRESSED, LITERAL, PROTECTED, AEAD = 3, 8, 11, 18, 20
TWOFISH, EAX, ITERATED = 10, 1, 3
HASHES = {2: "sha1", 8: "sha256"}


def new_format_body(file: io.BytesIO) -> bytes:
    first = file.read(1)[0]
    if first < 192:
        return file.read(first)
    if first < 224:
        return file.read((first - 192 << 8) + file.read(1)[0] + 192)
    if first == 255:
        return file.read(int.from_bytes(file.read(4)))
    return file.read(1 << (first & 31)) + new_format_body(file)


def packets(data: bytes) -> list[tuple[int, bytes]]:
    file = io.BytesIO(data)
    found = []
    while first := file.read(1):
        if first[0] & 0x40:
            found.append((first[0] & 0x3F, new_format_body(file)))
        else:
            width = first[0] & 3
            length = -1 if width == 3 else int.from_bytes(file.read(1 << width))
            found.append((first[0] >> 2 & 15, file.read(length)))
    return found


@functools.cache
def string_to_key(specifier: bytes, password: bytes) -> bytes:
    kind, algorithm, salt, coded = specifier[0], specifier[1], specifier[2:10], specifier[10]
    assert kind == ITERATED
    count = 16 + (coded & 15) << (coded >> 4) + 6
    text = ((salt + password) * (count // len(salt + password) + 1))[:count]
    return b"".join(hashlib.new(HASHES[algorithm], bytes(n) + text).digest() for n in (0, 1))[:32]


def literal_data(message: bytes) -> bytes:
    bodies = dict(packets(message))
    if COMPRESSED in bodies:
        algorithm, compressed = bodies[COMPRESSED][0], bodies[COMPRESSED][1:]
        return literal_data(zlib.decompress(compressed, wbits={1: -15, 2: 15}[algorithm]))
    name_length = bodies[LITERAL][1]
    return bodies[LITERAL][2 + name_length + 4 :]


def open_cfb(moray: Moray, message: bytes, password: bytes) -> bytes:
    bodies = dict(packets(message))
    assert list(bodies[SESSION_KEY][:2]) == [4, TWOFISH]
    key = string_to_key(bodies[SESSION_KEY][2:], password)
    plain = moray.cfb_decrypt(key, bodies[PROTECTED][1:])
    assert hashlib.sha1(plain[:-20]).digest() == plain[-20:], "the message was changed"
    return literal_data(plain[18:-22])


def open_eax(moray: Moray, message: bytes, password: bytes) -> bytes:
    """With the password of its first session-key packet."""
    wrapped = next(body for tag, body in packets(message) if tag == SESSION_KEY)
    assert list(wrapped[:3]) == [5, TWOFISH, EAX]
    key = string_to_key(wrapped[3:14], password)
    aad = bytes([0xC0 | SESSION_KEY]) + wrapped[:3]
    key = moray.eax_decrypt(key, wrapped[14:30], aad, wrapped[30:])

    body = dict(packets(message))[AEAD]
    header, iv, chunks, last_tag = body[:4], body[4:20], body[20:-16], body[-16:]

    def open_chunk(number: int, sealed: bytes, total: bytes = b"") -> bytes:
        nonce = (int.from_bytes(iv) ^ number).to_bytes(16)
        aad = bytes([0xC0 | AEAD]) + header + number.to_bytes(8) + total
        return moray.eax_decrypt(key, nonce, aad, sealed)

    size = (64 << header[3]) + 16
    starts = range(0, len(chunks), size)
    plain = b"".join(open_chunk(n, chunks[at : at + size]) for n, at in enumerate(starts))
    open_chunk(len(starts), last_tag, len(plain).to_bytes(8))
    return literal_data(plain)

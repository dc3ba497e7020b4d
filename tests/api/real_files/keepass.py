"""Enough of KeePass's KDBX 4 to find the key and the ciphertext of a database."""

import hashlib
import io
from dataclasses import dataclass

from argon2.low_level import Type, hash_secret_raw

END, MASTER_SEED, IV, KDF = 0, 4, 7, 11


@dataclass
class Database:
    key: bytes
    iv: bytes
    blocks: list[bytes]


def counted(file: io.BytesIO) -> bytes:
    return file.read(int.from_bytes(file.read(4), "little"))


def argon2(parameters: bytes, secret: bytes) -> bytes:
    file = io.BytesIO(parameters[2:])
    values = {}
    while file.read(1) != b"\0":
        name = counted(file).decode()
        values[name] = counted(file)
    rounds, memory, parallelism = (int.from_bytes(values[name], "little") for name in "IMP")
    return hash_secret_raw(secret, values["S"], rounds, memory // 1024, parallelism, 32, Type.D)


def read(contents: bytes, password: bytes) -> Database:
    file = io.BytesIO(contents[12:])
    fields = {}
    while END not in fields:
        kind = file.read(1)[0]
        fields[kind] = counted(file)
    file.read(64)  # the header's hash and HMAC
    blocks = []
    while file.read(32):  # a block's HMAC
        blocks.append(counted(file))
    composite = hashlib.sha256(hashlib.sha256(password).digest()).digest()
    key = hashlib.sha256(fields[MASTER_SEED] + argon2(fields[KDF], composite)).digest()
    return Database(key, fields[IV], blocks)

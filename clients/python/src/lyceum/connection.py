"""Makes any call of the API, given its request."""

import copy
import hashlib
import importlib
import os
import time
from collections.abc import Generator, Iterator
from typing import Any

import grpc
from google.protobuf.message import Message

from lyceum.channel import open_channel, own_server
from lyceum.errors import BadInput, LyceumError, ServerFault, translate
from lyceum.v1 import artifacts_pb2
from lyceum.v1.common_pb2 import Artifact, Source

_CHUNK_BYTES = 3 << 20  # Of files, in a message of 4 MB.


class Connection:
    """Safe for several threads."""

    def __init__(self, address: str | None = None, token: str | None = None, *, tls: bool = False,
                 tls_ca: str | os.PathLike[str] | None = None, insecure: bool = False) -> None:
        """By default $LYCEUM_SERVER and $LYCEUM_TOKEN, or else the server that you run here."""
        own_address, own_token = own_server() or ("localhost:50051", "")
        address = address or os.environ.get("LYCEUM_SERVER") or own_address
        token = (token or os.environ.get("LYCEUM_TOKEN") or "").strip()
        if not token and address.replace("localhost:", "127.0.0.1:") == own_address:
            # The name may also stand for ::1, where another program could be listening.
            address, token = address if tls or tls_ca else own_address, own_token
        if not (token.isascii() and token.isprintable()):
            raise BadInput("the token holds characters that no token has", "USAGE")
        self._metadata = [("authorization", f"Bearer {token}")] if token else []
        self._channel = open_channel(address, tls, tls_ca, insecure)
        self._methods: dict[tuple[type[Message], bool], Any] = {}

    def close(self) -> None:
        self._channel.close()

    def call(self, request: Message, timeout: float | None = None) -> Any:
        """Calls the method that takes this request. It slows down to the token's rate."""
        method, request = self._method(request, False), self.with_uploads(request)
        while True:
            try:
                return method(request, timeout=timeout, metadata=self._metadata)
            except grpc.RpcError as failure:
                _sit_out(translate(failure))

    def stream(self, request: Message, timeout: float | None = None) -> Generator[Any, None, None]:
        """Yields the messages of that method's streaming twin. Closing it cancels the work."""
        method, request = self._method(request, True), self.with_uploads(request)
        while True:
            messages = method(request, timeout=timeout, metadata=self._metadata)
            try:
                for message in messages:
                    yield message
                return
            except grpc.RpcError as failure:
                _sit_out(translate(failure))
            finally:
                messages.cancel()

    def pages(self, request: Any) -> Iterator[Any]:
        """Yields each page of a list, from the one that the request names."""
        request = copy.deepcopy(request)
        while True:
            page = self.call(request)
            yield page
            request.page_token = page.next_page_token
            if not request.page_token:
                return

    def upload(self, data: bytes) -> str:
        """Stores a blob, or what the server still lacks of it, and returns its SHA-256."""
        chunk = artifacts_pb2.UploadChunkRequest(sha256=hashlib.sha256(data).hexdigest(),
                                                 size=len(data))
        while not (reply := self.call(chunk)).complete:
            chunk.offset = reply.received
            chunk.data = data[reply.received:reply.received + _CHUNK_BYTES]
        return chunk.sha256

    def download(self, artifact: Artifact) -> bytes:
        """The file that a reply names, such as a model."""
        data = bytearray()
        while chunk := self.call(artifacts_pb2.DownloadChunkRequest(sha256=artifact.sha256,
                                                                    offset=len(data))).data:
            data += chunk
        if hashlib.sha256(data).hexdigest() != artifact.sha256:
            raise ServerFault("the server's copy is damaged", "HASH_MISMATCH")
        return bytes(data)

    def with_uploads(self, request: Message) -> Message:
        """The request with hashes in place of its large files, so that it fits in one message."""
        if request.ByteSize() <= _CHUNK_BYTES:
            return request
        request = copy.deepcopy(request)
        values = [value for field, value in request.ListFields()
                  if field.message_type is Source.DESCRIPTOR]
        sources = [it for value in values
                   for it in ([value] if isinstance(value, Source) else value)]
        for source in sorted(sources, key=Source.ByteSize, reverse=True):
            if request.ByteSize() > _CHUNK_BYTES and (source.data or source.text):
                source.sha256 = self.upload(source.data or source.text.encode())
        return request

    def _method(self, request: Message, streams: bool) -> Any:
        key = type(request), streams
        if key not in self._methods:
            self._methods[key] = self._find_method(request, streams)
        return self._methods[key]

    def _find_method(self, request: Message, streams: bool) -> Any:
        described = request.DESCRIPTOR
        module = described.file.name.removesuffix(".proto").replace("/", ".") + "_pb2_grpc"
        for service in described.file.services_by_name.values():
            stub = getattr(importlib.import_module(module), f"{service.name}Stub")(self._channel)
            for each in service.methods:
                method = getattr(stub, each.name)
                if (each.input_type is described
                        and isinstance(method, grpc.UnaryStreamMultiCallable) == streams):
                    return method
        raise BadInput(f"no {'streaming ' if streams else ''}method takes a {described.name}",
                       "USAGE")


def _sit_out(error: LyceumError) -> None:
    if error.reason != "RATE_LIMITED":
        raise error from None
    time.sleep(error.retry_after or 0)

"""What the gate saw of one request that was no plain read."""

import functools
import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from swarm.gate.complaints import MAX_ANSWER_BYTES, complaint_in
from swarm.gate.intent import Intent

# On the answer, it gives the number under which the lane keeps the passage.
PASSAGE_HEADER = "x-swarm-passage"


@dataclass
class Passage:
    intent: Intent
    # The browser goes to its answer.
    is_page: bool = False
    # 0 until the app answers.
    status: int = 0
    encoding: str = ""
    may_be_json: bool = False
    answer: bytearray = field(default_factory=bytearray)

    def answered(self, status: int, headers: Mapping[str, str]) -> None:
        self.status, self.encoding = status, headers.get("content-encoding", "").replace("identity", "")
        # Many an app sends its JSON as text.
        self.may_be_json = bool(re.search("json|^text/(plain|html|javascript)", headers.get("content-type", "")))

    def read(self, chunk: bytes) -> None:
        if self.may_be_json and len(self.answer) < MAX_ANSWER_BYTES:
            self.answer += chunk

    @functools.cached_property
    def complaint(self) -> str:
        """Not masked. To be asked for once the answer is in."""
        answer, self.answer, self.may_be_json = bytes(self.answer), bytearray(), False
        return complaint_in(answer, self.encoding, self.status, self.intent.is_graphql) if answer else ""
